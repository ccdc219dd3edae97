import { toggled } from '@nightwalk/web/run/scope';
import * as vscode from 'vscode';
import type { Feature } from '../feature.ts';
import { pathOnMap } from '../paths.ts';
import { onReviewNews } from '../review/news.ts';
import { sessionCommand } from '../review/session-command.ts';
import { plain } from '../text.ts';

interface Rescoping {
  /** The scope after the Explorer has given one entry. */
  apply(scope: string[], path: string): string[];
  /** The scope after a question, for the palette. Nothing if the user gives up. */
  ask(scope: string[]): Promise<string[] | undefined>;
}

const ADD: Rescoping = {
  apply: (scope, path) => toggled(scope, path, false),
  async ask(scope) {
    const prompt = vscode.l10n.t('A folder, a file or a glob where you expected the agent to work.');
    const typed = await vscode.window.showInputBox({ prompt, placeHolder: 'src/billing/**', ignoreFocusOut: true });
    return typed?.trim() ? ADD.apply(scope, typed.trim()) : undefined;
  },
};

const REMOVE: Rescoping = {
  apply: (scope, path) => toggled(scope, path, true),
  async ask(scope) {
    if (!scope.length) throw new Error(vscode.l10n.t('This session has no scope.'));
    const items = scope.map((pattern) => ({ label: plain(pattern), pattern }));
    const placeHolder = vscode.l10n.t('Choose what to remove from the scope');
    const chosen = await vscode.window.showQuickPick(items, { placeHolder, canPickMany: true, ignoreFocusOut: true });
    return chosen && items.filter((item) => !chosen.includes(item)).map(({ pattern }) => pattern);
  },
};

/** Marks where the user expected the agent to work, from the Explorer or the palette. */
export const scope: Feature = (services) => {
  const rescope = (id: string, { ask, apply }: Rescoping) =>
    // The Explorer passes the entry that was clicked, and then all that are selected.
    sessionCommand(services, id, async ({ panel, replay }, clicked, selected) => {
      const entries = (Array.isArray(selected) ? selected : [clicked]).filter((entry) => entry instanceof vscode.Uri);
      const paths = await Promise.all(entries.map((entry) => patternOf(panel.root, entry)));
      const before = (await panel.relay.request('nightwalk/ui/review', { replay })).scope?.patterns ?? [];
      const patterns = paths.length ? paths.reduce(apply, before) : await ask(before);
      if (!patterns) return;
      await panel.relay.request('nightwalk/ui/setScope', { replay, patterns });
      (await panel.bringForward()).post({ type: 'showReview' });
    });

  const offerInExplorer = () =>
    vscode.commands.executeCommand('setContext', 'nightwalk.replaying', services.panels.leading !== undefined);

  return [
    rescope('nightwalk.addToScope', ADD),
    rescope('nightwalk.removeFromScope', REMOVE),
    onReviewNews(services, offerInExplorer),
  ];
};

async function patternOf(root: string | undefined, entry: vscode.Uri): Promise<string> {
  const path = await pathOnMap(root, entry);
  if (path === undefined) throw new Error(vscode.l10n.t("{0} is not in this session's repository.", entry.fsPath));
  return path || '**';
}
