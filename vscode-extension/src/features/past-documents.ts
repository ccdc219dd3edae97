import * as vscode from 'vscode';
import type { Feature } from '../feature.ts';
import { PastTexts } from '../history/past-texts.ts';
import { PAST_SCHEME, pastDocument } from '../history/past-uri.ts';
import { plain } from '../text.ts';

const WARNING_COLOUR = new vscode.ThemeColor('editorWarning.foreground');

/** Read-only documents of files as they were. One that is not certain says so in its tab and on its first line. */
export const pastDocuments: Feature = (services) => {
  const banner = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    after: { color: WARNING_COLOUR, fontStyle: 'italic', margin: '0 0 0 2em' },
  });

  function warn(editors: readonly vscode.TextEditor[]): void {
    for (const editor of editors) {
      const warning = warningOf(editor.document.uri);
      if (!warning) continue;
      const { range } = editor.document.lineAt(0);
      const hoverMessage = new vscode.MarkdownString().appendText(warning);
      editor.setDecorations(banner, [{ range, hoverMessage, renderOptions: { after: { contentText: warning } } }]);
    }
  }

  warn(vscode.window.visibleTextEditors);
  return [
    banner,
    vscode.window.onDidChangeVisibleTextEditors(warn),
    vscode.workspace.registerTextDocumentContentProvider(PAST_SCHEME, new PastTexts(services)),
    vscode.window.registerFileDecorationProvider({
      provideFileDecoration(uri) {
        const warning = warningOf(uri);
        return warning ? new vscode.FileDecoration('≈', warning, WARNING_COLOUR) : undefined;
      },
    }),
  ];
};

function warningOf(uri: vscode.Uri): string | undefined {
  const warning = uri.scheme === PAST_SCHEME && pastDocument(uri).warning;
  return warning ? plain(warning) : undefined;
}
