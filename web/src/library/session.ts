import type { ListedSession, ReplaySource, Session, SessionsChanged } from '@nightwalk/schema';

export function sourceOf({ path, id }: Session): ReplaySource {
  return { kind: 'log', path, session: id };
}

const times = new WeakMap<Session, number>();

/** When it was last active, or 0 if its log has no times. */
export function timeOf(session: Session): number {
  let time = times.get(session);
  if (time === undefined) {
    time = Date.parse(session.endedAt ?? session.startedAt ?? '') || 0;
    times.set(session, time);
  }
  return time;
}

/** Newest first. */
export function withChanges(sessions: readonly ListedSession[], { changed, removed }: SessionsChanged) {
  const outdated = new Set([...removed, ...changed.map(({ key }) => key)]);
  return sessions
    .filter(({ key }) => !outdated.has(key))
    .concat(changed)
    .sort((a, b) => timeOf(b) - timeOf(a));
}
