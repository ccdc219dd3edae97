import type { ListedSession } from '@nightwalk/schema';
import * as vscode from 'vscode';

const SCHEME = 'nightwalk-standing';

/** Each is named by its path. The badge stands at the row's end, however narrow the view. */
const DECORATIONS: Record<string, vscode.FileDecoration> = {
  '/running': { badge: '●', tooltip: vscode.l10n.t('Running'), color: new vscode.ThemeColor('nightwalk.running') },
  '/passed': { badge: '✓', tooltip: vscode.l10n.t('Checks passed') },
  '/failed': {
    badge: '✗',
    tooltip: vscode.l10n.t('Failing check'),
    color: new vscode.ThemeColor('list.errorForeground'),
  },
};

export function standingUri({ running, digest }: ListedSession): vscode.Uri | undefined {
  const standing = running ? 'running' : digest?.checks;
  return standing && vscode.Uri.from({ scheme: SCHEME, path: `/${standing}` });
}

export function decorateStandings(): vscode.Disposable {
  return vscode.window.registerFileDecorationProvider({
    provideFileDecoration: ({ scheme, path }) => (scheme === SCHEME ? DECORATIONS[path] : undefined),
  });
}
