import type { ListedSession, Session } from '@nightwalk/schema';
import { sourceOf } from '@nightwalk/web/library/session';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { pickSession, sessionSummary } from '../sessions/pick.ts';
import type { Sidecar } from '../sidecar/sidecar.ts';

/** Two sessions on one map. The first is a row of the Sessions view, the replay last in use, or else the user's choice. */
export const compare: Feature = ({ sidecar, panels, sessions }) => [
  command(sidecar, 'nightwalk.compareSessions', async (row: unknown) => {
    const listed = sessions.library.state.sessions ?? (await listAll(sidecar));
    const leading = panels.leading;
    const chosen = sessions.sessionOf(row);
    const first = chosen ?? leading?.session ?? (await choose(listed, vscode.l10n.t('Choose the first session')));
    if (!first) return;
    const repository = listed.find(({ key }) => key === first.key)?.repository;
    const others = listed
      .filter(({ key }) => key !== first.key)
      .sort((a, b) => Number(b.repository === repository) - Number(a.repository === repository));
    const second = await choose(others, vscode.l10n.t('Compare “{0}” with…', sessionSummary(first).label));
    if (!second) return;
    // An open replay knows where its repository is now.
    const left = !chosen && leading ? leading.source : sourceOf(first);
    panels.show({ kind: 'comparison', left, right: sourceOf(second) });
  }),
  panels.on('openReplay', async (_, { source, step }) => {
    const panel = await panels.show(source).whenOpen();
    if (step) panel.post({ type: 'goToStep', ...step });
  }),
];

async function listAll(sidecar: Sidecar): Promise<ListedSession[]> {
  const pages: ListedSession[][] = [];
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const page: { sessions: ListedSession[]; next?: number } = await sidecar.request('nightwalk/sessions', { offset });
    pages.push(page.sessions);
    offset = page.next;
  }
  return pages.flat();
}

function choose(sessions: readonly ListedSession[], placeHolder: string): Promise<Session | undefined> {
  if (sessions.length === 0) throw new Error(vscode.l10n.t('There is no session in your log folders to compare with.'));
  return pickSession(sessions, placeHolder);
}
