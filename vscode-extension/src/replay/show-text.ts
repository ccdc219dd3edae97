import type { LineRange } from '@nightwalk/schema';
import * as vscode from 'vscode';

let highlight: vscode.Disposable | undefined;

/** Shows a text without taking the keyboard, with `lines` highlighted and the cursor on the first of them. */
export async function showText(uri: vscode.Uri, lines: LineRange[], viewColumn: vscode.ViewColumn): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const ranges = lines.map((range) => document.validateRange(rangeOf(range)));
  const [first] = ranges;
  const selection = first && new vscode.Range(first.start, first.start);
  const options = { viewColumn, selection, preserveFocus: true, preview: true };
  const editor = await vscode.window.showTextDocument(document, options);
  highlight?.dispose();
  if (!first) return;
  editor.revealRange(first, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  highlightUntilUsed(editor, ranges, first.start);
}

/** For decorations of whole lines. */
export function rangeOf([first, last]: LineRange): vscode.Range {
  return new vscode.Range(first - 1, 0, last - 1, 0);
}

/** A highlight, not a selection, which the user's next key would overwrite. */
function highlightUntilUsed(editor: vscode.TextEditor, ranges: vscode.Range[], cursor: vscode.Position): void {
  const decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.rangeHighlightBackground'),
    borderColor: new vscode.ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
  });
  editor.setDecorations(decoration, ranges);
  const moved = vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections }) => {
    if (textEditor === editor && !selections[0]?.active.isEqual(cursor)) highlight?.dispose();
  });
  highlight = vscode.Disposable.from(decoration, moved);
}
