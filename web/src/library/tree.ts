import type { ListedSession, MatchStep, SearchMatch } from '@nightwalk/schema';
import { matcher } from '../run/query.ts';
import { t } from '../text/strings.ts';
import { isEmpty, passing, startOfDay } from './filter.ts';
import type { LibraryState } from './library.ts';
import { timeOf } from './session.ts';

/** A row of the sessions' tree. Children are made when asked for, so a closed group costs nothing to show. */
export type Row = { id: string; children?: () => Row[]; startsOpen?: boolean } & (
  | { kind: 'project'; folder: string | undefined; inWorkspace: boolean; sessions: readonly ListedSession[] }
  /** `day` is its local midnight, or 0 for the sessions that have no times. */
  | { kind: 'day'; day: number; sessions: readonly ListedSession[] }
  | { kind: 'worktree'; name: string; sessions: readonly ListedSession[] }
  | { kind: 'session'; session: ListedSession; matches?: readonly SearchMatch[] }
  | { kind: 'subagent'; session: ListedSession; agent: number }
  /** `session` is the other end of a fork, a copy or a continuation. */
  | { kind: 'link'; session: ListedSession; relation: 'origin' | 'sequel' }
  | { kind: 'match'; session: ListedSession; match: SearchMatch }
);

export interface Tree {
  rows: Row[];
  /** The sessions in it. */
  count: number;
  /** Those that were left out for being empty. */
  hidden: number;
  /** A search had more results than are shown. */
  more: boolean;
}

/** Where a click on a row leads. */
export interface Destination {
  session: ListedSession;
  step?: MatchStep;
  /** The subagent to show alone. */
  agent?: number;
}

const OPEN_PROJECTS = 3;
/** A project's days start open until they hold so many sessions. */
const OPEN_SESSIONS = 20;
const MOST_FOUND = 200;

/** Projects, days and sessions; or with a query, the sessions found and their matches. */
export function treeOf(state: Pick<LibraryState, 'sessions' | 'filter' | 'query' | 'found'>, now: number): Tree {
  const { sessions = [], filter, query, found } = state;
  const passed = sessions.filter(passing(filter, now));
  if (query) return searchTree(passed, query.kind === 'text' ? query.text : undefined, found);
  const shown = filter.hideEmpty ? passed.filter((session) => !isEmpty(session)) : passed;
  const kin = kinOf(sessions);
  const rows = [...groupBy(shown, ({ repository }) => repository)]
    .map(([folder, own]) => ({ folder, own, inWorkspace: own.some((session) => session.inWorkspace) }))
    .sort((a, b) => Number(b.inWorkspace) - Number(a.inWorkspace))
    .map(({ folder, own, inWorkspace }, position): Row => {
      const id = `project ${folder ?? ''}`;
      const startsOpen = inWorkspace || position < OPEN_PROJECTS || own.some(({ running }) => running);
      const children = () => dayRows(id, own, kin);
      return { kind: 'project', id, folder, inWorkspace, sessions: own, startsOpen, children };
    });
  return { rows, count: shown.length, hidden: passed.length - shown.length, more: false };
}

export function destinationOf(row: Row): Destination | undefined {
  if (row.kind === 'match') return { session: row.session, step: row.match.step };
  if (row.kind === 'subagent') return { session: row.session, agent: row.agent };
  // A session that was found opens at its first match.
  if (row.kind === 'session') return { session: row.session, step: row.matches?.[0]?.step };
  return 'session' in row ? { session: row.session } : undefined;
}

function dayRows(project: string, sessions: readonly ListedSession[], kin: Kin): Row[] {
  // They come newest first, so the calendar is asked once a day and not once a session.
  let midnight = Number.POSITIVE_INFINITY;
  const dayOf = (session: ListedSession) => {
    const time = timeOf(session);
    if (time < midnight) midnight = time && startOfDay(time);
    return midnight;
  };
  let before = 0;
  return [...groupBy(sessions, dayOf)].map(([day, own]) => {
    const id = `${project}\n${day}`;
    const startsOpen = before < OPEN_SESSIONS;
    before += own.length;
    return { kind: 'day', id, day, sessions: own, startsOpen, children: () => rowsOfDay(id, own, kin) };
  });
}

/** A worktree stands where its newest session would. */
function rowsOfDay(day: string, sessions: readonly ListedSession[], kin: Kin): Row[] {
  const worktrees = groupBy(sessions, ({ worktree }) => worktree);
  return sessions.flatMap((session): Row | [] => {
    const { worktree: name } = session;
    if (name === undefined) return sessionRow(day, session, kin);
    const own = worktrees.get(name) ?? [];
    if (own[0] !== session) return [];
    const id = `${day}\nworktree ${name}`;
    const children = () => own.map((member) => sessionRow(id, member, kin));
    return { kind: 'worktree', id, name, sessions: own, startsOpen: true, children };
  });
}

function sessionRow(parent: string, session: ListedSession, { byKey, sequels }: Kin): Row {
  const id = `${parent}\n${session.key}`;
  const origin = byKey.get(session.continues ?? '');
  const later = sequels.get(session.key) ?? [];
  const link = (other: ListedSession, relation: 'origin' | 'sequel'): Row => ({
    kind: 'link',
    id: `${id}\n${relation} ${other.key}`,
    session: other,
    relation,
  });
  const children = () => [
    ...(origin ? [link(origin, 'origin')] : []),
    ...subagentRows(id, session, 0),
    ...later.map((other) => link(other, 'sequel')),
  ];
  const hasChildren = origin || later.length || session.digest?.subagents.length;
  return { kind: 'session', id, session, children: hasChildren ? children : undefined };
}

function subagentRows(sessionId: string, session: ListedSession, launcher: number): Row[] {
  const subagents = session.digest?.subagents ?? [];
  return subagents.flatMap(({ parent }, index): Row | [] => {
    const agent = index + 1;
    if (parent !== launcher) return [];
    const launches = subagents.some((other) => other.parent === agent);
    const children = launches ? () => subagentRows(sessionId, session, agent) : undefined;
    return { kind: 'subagent', id: `${sessionId}\nagent ${agent}`, session, agent, startsOpen: true, children };
  });
}

/** What the sidecar found in the logs, and then the sessions whose row alone holds every word, such as a branch's name. */
function searchTree(listed: readonly ListedSession[], text: string | undefined, found: LibraryState['found']): Tree {
  const { sessions: inLogs = [], more = false } = found?.results ?? {};
  const known = new Set(inLogs.map(({ session }) => session.key));
  const fresh = new Map(listed.flatMap((session) => (known.has(session.key) ? [[session.key, session]] : [])));
  const holdsWords = matcher(text ?? '');
  const byName =
    text && found ? listed.filter((session) => !known.has(session.key) && holdsWords(namesOf(session))) : [];
  const all = [...inLogs, ...byName.map((session) => ({ session, matches: [] }))];
  const rows = all.slice(0, MOST_FOUND).map(({ session: asFound, matches }): Row => {
    const session = fresh.get(asFound.key) ?? asFound;
    const id = `found ${session.key}`;
    const own = matches.map((match, index): Row => ({ kind: 'match', id: `${id}\n${index}`, session, match }));
    const children = own.length ? () => own : undefined;
    return { kind: 'session', id, session, matches, startsOpen: true, children };
  });
  return { rows, count: rows.length, hidden: 0, more: more || all.length > rows.length };
}

function namesOf({ title, harness, repository, worktree, gitBranch, model }: ListedSession): string {
  const project = repository?.split(/[/\\]/).at(-1);
  return [title, t.harness[harness], project, worktree, gitBranch, model].join(' ').toLowerCase();
}

interface Kin {
  /** The sessions that others come from. */
  byKey: ReadonlyMap<string, ListedSession>;
  sequels: ReadonlyMap<string | undefined, readonly ListedSession[]>;
}

function kinOf(sessions: readonly ListedSession[]): Kin {
  const sequels = groupBy(
    sessions.filter(({ continues }) => continues),
    ({ continues }) => continues,
  );
  const origins = sessions.filter(({ key }) => sequels.has(key));
  return { sequels, byKey: new Map(origins.map((session) => [session.key, session])) };
}

/** `Map.groupBy`, which the Node of VS Code 1.100 lacks. */
function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
