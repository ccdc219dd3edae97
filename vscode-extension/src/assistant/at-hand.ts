import { basename } from 'node:path';
import type { LineRange } from '@nightwalk/schema';
import type { AtHand } from '@nightwalk/web/messages';
import * as vscode from 'vscode';
import { PAST_SCHEME, pastDocument } from '../history/past-uri.ts';
import { pathOnMap } from '../paths.ts';

/** The file and the selection that a question could be about. */
export async function atHand(root: string | undefined, editor: vscode.TextEditor | undefined): Promise<AtHand> {
  if (!editor) return {};
  const { document, selection } = editor;
  const text = document.getText(selection);
  const path = await pathOnMap(root, document.uri);
  const file = path === undefined ? undefined : ({ kind: 'file', path } as const);
  if (selection.isEmpty) return { file };
  const lines = selectedLines(selection);
  return { file, selection: { kind: 'selection', path: path ?? nameOffTheMap(document.uri), lines, text } };
}

/** A folder of the user's own is none of the model's business, but a past text's path is the session's. */
function nameOffTheMap(uri: vscode.Uri): string {
  return uri.scheme === PAST_SCHEME ? pastDocument(uri).path : basename(uri.path);
}

/** A selection of whole lines ends at the start of the next, which does not count. */
export function selectedLines({ start, end }: vscode.Selection): LineRange {
  return [start.line + 1, end.character === 0 ? end.line : end.line + 1];
}

/** Selected text stays: it may well be what the question was about. */
export async function insertAtCursor(editor: vscode.TextEditor | undefined, text: string): Promise<void> {
  if (!editor) throw new Error(vscode.l10n.t('Open a file and put the cursor where the code should go.'));
  const { document, selection, viewColumn } = editor;
  const writable = document.isUntitled || vscode.workspace.fs.isWritableFileSystem(document.uri.scheme);
  const inserted = writable && (await editor.edit((edit) => edit.insert(selection.active, text)));
  if (!inserted) throw new Error(vscode.l10n.t('{0} cannot be edited.', basename(document.uri.path)));
  await vscode.window.showTextDocument(document, viewColumn);
  editor.revealRange(editor.selection);
}
