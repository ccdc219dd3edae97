import * as vscode from 'vscode';
import { SidecarDown } from './sidecar/sidecar.ts';
import { messageOf, plain } from './text.ts';

/** Shows an error whose message may quote a log or a file name. */
export async function showError(error: unknown): Promise<void> {
  const message = plain(messageOf(error));
  if (!(error instanceof SidecarDown)) return void vscode.window.showErrorMessage(message);

  const [restart, showOutput] = [vscode.l10n.t('Restart'), vscode.l10n.t('Show Output')];
  const choice = await vscode.window.showErrorMessage(message, restart, showOutput);
  if (choice === restart) await vscode.commands.executeCommand('nightwalk.restart');
  if (choice === showOutput) await vscode.commands.executeCommand('_nightwalk.showOutput');
}
