import { isNarrowed } from '@nightwalk/web/library/filter';
import { joined, projectName, summaryOf } from '@nightwalk/web/library/words';
import { t } from '@nightwalk/web/strings';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { showError } from '../notify.ts';
import { decorateStandings } from '../sessions/standing.ts';
import type { SessionsTree } from '../sessions/tree.ts';
import { isOn, onDidSwitch } from '../settings.ts';
import { plain } from '../text.ts';

const MINUTE_MS = 60_000;

/** The Sessions view. Nothing is listed or indexed until it is first on show, and a hidden one does no work. */
export const sessionsView: Feature = ({ sidecar, panels, sessions }) => {
  const { library } = sessions;
  const view = vscode.window.createTreeView('nightwalk.sessions', {
    treeDataProvider: sessions,
    showCollapseAll: true,
  });
  const context = new Map<string, unknown>();
  let ageing: NodeJS.Timeout | undefined;

  function setContext(name: string, value: unknown): void {
    if (context.get(name) !== value) void vscode.commands.executeCommand('setContext', `nightwalk.${name}`, value);
    context.set(name, value);
  }

  function render(): void {
    const { sessions: listed, failure, query, filter, indexing } = library.state;
    const isDown = failure !== undefined || sidecar.health.state === 'stopped';
    setContext('listing', isDown ? 'failed' : listed && 'done');
    setContext('searching', query !== undefined);
    setContext('filtering', isNarrowed(filter));
    setContext('indexing', indexing && (indexing === 'stopped' ? 'stopped' : 'running'));
    clearTimeout(ageing);
    if (!view.visible) return;
    sessions.update();
    view.message = messageOf(sessions);
    ageing = setTimeout(render, MINUTE_MS);
  }

  function wake(): void {
    if (view.visible && sidecar.health.state === 'running') library.open();
    render();
  }

  const hideEmpty = () => library.setFilter({ hideEmpty: isOn('hideEmptySessions') });
  hideEmpty();
  const unsubscribe = library.store.subscribe(({ failure }, before) => {
    render();
    // The sidecar's own troubles are told once, by the status bar.
    if (failure && failure !== before.failure && sidecar.health.state === 'running') void showError(failure);
  });
  wake();

  return [
    view,
    decorateStandings(),
    new vscode.Disposable(() => {
      unsubscribe();
      clearTimeout(ageing);
    }),
    view.onDidChangeVisibility(wake),
    sidecar.onDidChangeHealth(wake),
    onDidSwitch(['hideEmptySessions'], hideEmpty),
    command(sidecar, 'nightwalk.refreshSessions', () => library.list()),
    command(sidecar, 'nightwalk.stopIndexing', () => library.index(false)),
    command(sidecar, 'nightwalk.startIndexing', () => library.index(true)),
    command(sidecar, '_nightwalk.moreSessions', (parent: string) => sessions.showMore(parent)),
    command(sidecar, '_nightwalk.replaySession', (row: string) => {
      const destination = sessions.destinationOf(row);
      return destination && panels.visit(destination);
    }),
  ];
};

/** The line above the rows. With none, an empty view shows its welcome text. */
function messageOf({ library: { state }, tree }: SessionsTree): string | undefined {
  const { sessions, query, filter, indexing } = state;
  if (!sessions?.length) return undefined;
  const { harness, repository, period } = filter;
  const message = joined(
    (query !== undefined || isNarrowed(filter) || tree.count === 0) && summaryOf(state, tree),
    harness && t.harness[harness],
    repository && projectName(repository),
    period && t.rail.periods[period],
    indexing && (indexing === 'stopped' ? t.rail.indexStopped : t.rail.indexing(indexing.done, indexing.total)),
  );
  return plain(message) || undefined;
}
