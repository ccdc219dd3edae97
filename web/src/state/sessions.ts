import type { ListedSession, ReplaySource, SessionsPage } from '@nightwalk/schema';
import { create } from 'zustand';
import { messageOf } from '../text/plain.ts';
import { host } from './host.ts';

interface Sessions {
  /** Absent until the first page has come. */
  sessions: readonly ListedSession[] | undefined;
  failure: string | undefined;
  /** Abandons the listing that is under way. */
  listing: AbortController | undefined;
}

export const useSessions = create<Sessions>(() => ({ sessions: undefined, failure: undefined, listing: undefined }));

/** Lists the sessions anew. Each page shows as it comes. */
export async function listSessions() {
  useSessions.getState().listing?.abort();
  const listing = new AbortController();
  const { signal } = listing;
  useSessions.setState({ listing });
  let sessions: ListedSession[] = [];
  let offset: number | undefined;
  try {
    do {
      const page: SessionsPage = await host.request('nightwalk/sessions', { offset }, signal);
      sessions = sessions.concat(page.sessions);
      useSessions.setState({ sessions, failure: undefined });
      offset = page.next;
    } while (offset !== undefined);
  } catch (error) {
    if (!signal.aborted) useSessions.setState({ sessions, failure: messageOf(error) });
  }
  if (!signal.aborted) useSessions.setState({ listing: undefined });
}

export function sourceOf({ path, id }: ListedSession): ReplaySource {
  return { kind: 'log', path, session: id };
}
