import * as vscode from 'vscode';
import type { Feature } from '../feature.ts';
import { showError } from '../notify.ts';
import { affectsLaunch } from '../sidecar/launch.ts';
import { type Health, SidecarDown } from '../sidecar/sidecar.ts';
import { plain } from '../text.ts';

/** Shows the sidecar's health in the status bar, and restarts it on request or when what it started with changes. */
export const health: Feature = ({ sidecar, output }) => {
  const item = vscode.window.createStatusBarItem('health', vscode.StatusBarAlignment.Right);
  item.name = 'Nightwalk';
  Object.assign(item, looks(sidecar.health));
  item.show();

  return [
    item,
    sidecar.onDidChangeHealth((health) => {
      Object.assign(item, looks(health));
      if (health.state === 'stopped') void showError(new SidecarDown(health.reason));
    }),
    vscode.commands.registerCommand('nightwalk.restart', () => sidecar.restart()),
    vscode.commands.registerCommand('_nightwalk.showOutput', () => output.show()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => sidecar.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => affectsLaunch(change) && sidecar.restart()),
  ];
};

function looks(health: Health): Pick<vscode.StatusBarItem, 'text' | 'tooltip' | 'command' | 'backgroundColor'> {
  switch (health.state) {
    case 'starting':
      return {
        text: '$(loading~spin) Nightwalk',
        tooltip: vscode.l10n.t('Nightwalk is starting.'),
        command: '_nightwalk.showOutput',
        backgroundColor: undefined,
      };
    case 'running':
      return {
        text: '$(map) Nightwalk',
        tooltip: vscode.l10n.t('Nightwalk is running as process {0}. Click to see the sessions.', String(health.pid)),
        command: 'nightwalk.sessions.focus',
        backgroundColor: undefined,
      };
    case 'stopped':
      return {
        text: vscode.l10n.t('$(error) Nightwalk stopped'),
        tooltip: vscode.l10n.t('{0} Click to restart it.', plain(health.reason)),
        command: 'nightwalk.restart',
        backgroundColor: new vscode.ThemeColor('statusBarItem.errorBackground'),
      };
  }
}
