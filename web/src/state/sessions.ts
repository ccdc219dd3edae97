import type { ReplaySource, Session } from '@nightwalk/schema';
import { useStore as useVanillaStore } from 'zustand';
import { Library } from '../library/library.ts';
import type { SessionLink } from '../library/link.ts';
import { sourceOf } from '../library/session.ts';
import type { Destination } from '../library/tree.ts';
import { t } from '../text/strings.ts';
import { host } from './host.ts';
import { show } from './opening.ts';
import { goToStep, showAgent } from './panels.ts';
import { getState, type State, setState, tell, tellFailure, WIDE } from './store.ts';
import { whenOpen } from './when-open.ts';

export const library = new Library((method, params) => host.request(method, params));

export const useLibrary = () => useVanillaStore(library.store);

/** A session that is on show already is not loaded again. */
export function visit({ session, step, agent }: Destination) {
  if (getState().replay?.header.session?.path !== session.path || !isOnShow(session.key))
    show({ source: sourceOf(session) });
  if (step) whenOpen(() => goToStep(step, undefined));
  else if (agent !== undefined) whenOpen(() => showAgent(agent));
}

const isOnShow = (key: string) => getState().replay?.header.session?.key === key;

export async function visitLink({ session: key, step }: SessionLink) {
  const { source } = getState();
  try {
    const session = await host.request('nightwalk/ui/findSession', { key });
    if (getState().source === source) visit({ session, step });
  } catch (error) {
    if (getState().replay || getState().comparison) tellFailure(error);
    else setState({ failure: t.rail.deadLink, railOpen: WIDE.matches });
  }
}

/** What a session of the rail would be compared with: the one on show, or the first of two. */
export function comparableIn({ source, comparison }: State): ReplaySource | undefined {
  return comparison?.left ?? (source?.kind === 'map' ? undefined : source);
}

export function compareWith(session: Session) {
  const left = comparableIn(getState());
  if (!left) return;
  show({ source: { kind: 'comparison', left, right: sourceOf(session) } });
  setState({ railOpen: WIDE.matches });
}

export function copyLink(link: SessionLink) {
  host.copyLink(link).then(() => tell(t.rail.linkCopied), tellFailure);
}

/** A browser has no terminal to type it into. */
export async function copyResumeCommand(key: string) {
  try {
    const { command, folder } = await host.request('nightwalk/ui/resume', { key });
    await host.copy(command);
    tell(t.rail.commandCopied(command, folder));
  } catch (error) {
    tellFailure(error);
  }
}

/** With nothing named, the page opens the newest session, or the demo when there is none. */
export function showLatest() {
  setState({ railOpen: WIDE.matches });
  const stop = library.store.subscribe(({ sessions }) => {
    if (!sessions) return;
    stop();
    if (!getState().source && !getState().comparison)
      show({ source: sessions[0] ? sourceOf(sessions[0]) : { kind: 'demo' } });
  });
  library.open();
}

/** A new sidecar knows nothing of this page's watching. */
export function relistSessions(sidecarUp: boolean) {
  if (sidecarUp && library.state.sessions) void library.list();
}

export function findSessionsOf(file: string) {
  setState({ railOpen: true, focusWanted: 'rail' });
  library.search({ kind: 'file', file });
}
