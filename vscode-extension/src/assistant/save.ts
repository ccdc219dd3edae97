import { basename } from 'node:path';
import * as vscode from 'vscode';

/**
 * Shows a file and saves it. `document.save` would run the user's formatter, whose changes were in no preview and would
 * need an undo of their own; the command that leaves it out works only on the active editor.
 */
export async function saveAsItIs(uri: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
  const { document } = await vscode.window.showTextDocument(uri, { viewColumn, preview: false });
  await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  if (document.isDirty)
    throw new Error(vscode.l10n.t('{0} could not be saved. Its change is in the editor.', basename(uri.path)));
}
