import * as vscode from 'vscode';

const PAUSE_MS = 300;

/** VS Code moves marks along while the user types, so placing them anew can wait for a pause. */
export function onTypingPause(
  matters: (document: vscode.TextDocument) => boolean,
  listener: () => unknown,
): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  return vscode.Disposable.from(
    new vscode.Disposable(() => clearTimeout(timer)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!matters(document)) return;
      clearTimeout(timer);
      timer = setTimeout(listener, PAUSE_MS);
    }),
  );
}
