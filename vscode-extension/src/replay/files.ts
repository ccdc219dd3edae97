import { homedir } from 'node:os';
import { basename } from 'node:path';
import type { LineRange } from '@nightwalk/schema';
import * as vscode from 'vscode';

let highlight: vscode.Disposable | undefined;

/** Shows a file without taking the keyboard, with the cursor on the first of `lines`. */
export async function showFile(path: string, lines: LineRange | undefined, viewColumn: vscode.ViewColumn) {
  const uri = vscode.Uri.file(path);
  const options = { viewColumn, preserveFocus: true, preview: true };
  highlight?.dispose();
  // `vscode.open` also shows what is not text, such as a picture.
  if (!lines) return void (await vscode.commands.executeCommand('vscode.open', uri, options));

  const document = await vscode.workspace.openTextDocument(uri);
  const range = document.validateRange(new vscode.Range(lines[0] - 1, 0, lines[1] - 1, 0));
  const selection = new vscode.Range(range.start, range.start);
  const editor = await vscode.window.showTextDocument(document, { ...options, selection });
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  highlightUntilUsed(editor, range);
}

/** Asks where an export should go, and writes it. */
export async function saveFile(name: string, bytes: Uint8Array): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const uri = await vscode.window.showSaveDialog({ defaultUri: vscode.Uri.joinPath(folder, basename(name)) });
  if (uri) await vscode.workspace.fs.writeFile(uri, bytes);
}

/** A highlight, not a selection, which the user's next key would overwrite. */
function highlightUntilUsed(editor: vscode.TextEditor, range: vscode.Range): void {
  const decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.rangeHighlightBackground'),
    borderColor: new vscode.ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
  });
  editor.setDecorations(decoration, [range]);
  const moved = vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections }) => {
    if (textEditor === editor && !selections[0]?.active.isEqual(range.start)) highlight?.dispose();
  });
  highlight?.dispose();
  highlight = vscode.Disposable.from(decoration, moved);
}
