import { posix } from 'node:path';
import type { ReviewFile, TickState } from '@nightwalk/schema';
import { isTicked } from '@nightwalk/web/run/findings';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { coalesced } from '../queue.ts';
import type { ReplayPanel } from '../replay/panel.ts';
import { onReviewNews } from '../review/news.ts';
import { sessionCommand } from '../review/session-command.ts';
import { Walk } from '../review/walk.ts';
import { WalkBookmark } from '../review/walk-bookmark.ts';
import { shownWalkTab, type WalkTab } from '../review/walk-tabs.ts';
import { plain, shortened } from '../text.ts';

const LONGEST_REASON = 48;
const TICK_ICONS: Record<TickState, string> = { open: 'circle-large-outline', ticked: 'pass-filled', stale: 'history' };

/** The walk: each changed file in the diff view, with buttons, keys and the progress in the status bar. */
export const walking: Feature = (services) => {
  const { sidecar, panels, output, storage } = services;
  const bookmark = new WalkBookmark(storage, panels);
  const progress = vscode.window.createStatusBarItem('walk', vscode.StatusBarAlignment.Left);
  progress.name = vscode.l10n.t('Nightwalk: Walk');
  progress.command = 'nightwalk.pickWalkFile';
  const told = new WeakMap<ReplayPanel, string | undefined>();
  let shown: string | undefined;

  function walkAt(tab: WalkTab | undefined): Promise<Walk> | undefined {
    const panel = tab && panels.showing(tab.source);
    return panel?.playhead && Walk.of(panel, panel.playhead.replay);
  }

  function onTab(id: string, act: (walk: Walk, tab: WalkTab) => Promise<void>): vscode.Disposable {
    return command(sidecar, id, async () => {
      const tab = shownWalkTab();
      const walk = await walkAt(tab);
      if (!tab || !walk) throw new Error(vscode.l10n.t('Start the walk first.'));
      await act(walk, tab);
    });
  }

  /** Only of a change, since the map flies to the file. */
  function tellPages(walking: ReplayPanel | undefined, file: string | undefined): void {
    for (const panel of panels.all) {
      const path = panel === walking ? file : undefined;
      if (told.get(panel) !== path) panel.post({ type: 'walking', path });
      told.set(panel, path);
    }
  }

  const refreshIfMoved = () => shownWalkTab()?.uri.toString() !== shown && refresh();
  const refresh = coalesced(
    async () => {
      const tab = shownWalkTab();
      if (!tab && shown === undefined) return;
      shown = tab?.uri.toString();
      const coming = walkAt(tab);
      // Lists of addresses, since each editor group decides on its own buttons. A quick next key must find them there.
      void vscode.commands.executeCommand('setContext', 'nightwalk.walked', coming ? [shown] : []);
      const walk = await coming;
      const file = walk?.file(tab?.path);
      tellPages(walk?.panel, file?.path);
      bookmark.moveTo(file && tab);
      await vscode.commands.executeCommand('setContext', 'nightwalk.ticked', file && isTicked(file) ? [shown] : []);
      if (!walk || !file) return progress.hide();
      const count = vscode.l10n.t('{0} of {1} ticked', walk.ticked, walk.files.length);
      progress.text = `$(checklist) ${count} · ${shortened(reasonsOf(file), LONGEST_REASON)}`;
      progress.tooltip = `${plain(file.path)}: ${reasonsOf(file)}\n\n${vscode.l10n.t('Click to list the changed files.')}`;
      progress.accessibilityInformation = { label: `${count}. ${reasonsOf(file)}`, role: 'button' };
      progress.show();
    },
    (error) => output.warn("The walk's progress could not be shown.", error),
  );

  return [
    progress,
    onReviewNews(services, refresh),
    vscode.window.tabGroups.onDidChangeTabs(refreshIfMoved),
    vscode.window.tabGroups.onDidChangeTabGroups(refreshIfMoved),
    panels.onDidRestore((panel) =>
      bookmark.resumeIn(panel).catch((error) => output.warn('The walk could not go on.', error)),
    ),
    panels.on('walk', async (panel, { replay, path }) => (await Walk.of(panel, replay)).start(path)),
    sessionCommand(services, 'nightwalk.walk', async ({ panel, replay }) => (await Walk.of(panel, replay)).start()),
    sessionCommand(services, 'nightwalk.pickWalkFile', async ({ panel, replay }) =>
      pickFile(await (walkAt(shownWalkTab()) ?? Walk.of(panel, replay))),
    ),
    onTab('nightwalk.tickOff', (walk, tab) => walk.tickOff(tab)),
    onTab('nightwalk.untick', (walk, tab) => walk.untick(tab)),
    onTab('nightwalk.nextFile', (walk, tab) => walk.move(tab, 1)),
    onTab('nightwalk.previousFile', (walk, tab) => walk.move(tab, -1)),
  ];
};

async function pickFile(walk: Walk): Promise<void> {
  if (!walk.files.length) return walk.start();
  const items = walk.files.map((file) => ({
    iconPath: new vscode.ThemeIcon(TICK_ICONS[file.tick]),
    label: plain(posix.basename(file.path)),
    description: plain(file.path),
    detail: reasonsOf(file),
    path: file.path,
  }));
  const placeHolder = vscode.l10n.t(
    'The changed files, the riskiest first. {0} of {1} ticked',
    walk.ticked,
    items.length,
  );
  const chosen = await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true });
  if (chosen) await walk.start(chosen.path);
}

function reasonsOf({ tick, reasons }: ReviewFile): string {
  return plain((tick === 'stale' ? [vscode.l10n.t('Edited since your tick'), ...reasons] : reasons).join('; '));
}
