// What the rows and the status line say. The rail and the Sessions view each lay it out in their own way.
import type { ListedSession, SearchMatch, Session } from '@nightwalk/schema';
import { stepName } from '../run/caption.ts';
import { formatAge, formatCount, formatMoment, formatWeekday } from '../text/format.ts';
import { plain, splitPath } from '../text/plain.ts';
import { t } from '../text/strings.ts';
import { isNarrowed, startOfDay } from './filter.ts';
import type { LibraryState } from './library.ts';
import { timeOf } from './session.ts';
import type { Row, Tree } from './tree.ts';

export interface RowWords {
  label: string;
  note: string;
  /** In lines. */
  tooltip: string[];
}

export function wordsOf(row: Row, now: number): RowWords {
  switch (row.kind) {
    case 'project': {
      const { folder, inWorkspace } = row;
      const label = folder === undefined ? t.rail.noProject : projectName(folder);
      const above = plain(splitPath(folder ?? '').folder).replace(/(?<=.)[/\\]$/, '');
      return { label, note: inWorkspace ? t.rail.workspace : above, tooltip: [plain(folder ?? label), tally(row)] };
    }
    case 'day':
      return { label: dayName(row.day, now), note: formatCount(row.sessions.length), tooltip: [tally(row)] };
    case 'worktree':
      return { label: plain(row.name), note: t.rail.worktree, tooltip: [tally(row)] };
    case 'session': {
      const { session, matches } = row;
      const { age, agent, project, branch, edited } = factsOf(session, now);
      const note = joined(age, matches && project, branch, edited, agent);
      return { label: titleOf(session), note, tooltip: describeSession(session) };
    }
    case 'subagent': {
      const { label = '', steps = 0 } = row.session.digest?.subagents[row.agent - 1] ?? {};
      const name = `a${row.agent} · ${plain(label)}`;
      return { label: name, note: t.steps(steps), tooltip: [name] };
    }
    case 'link': {
      const label = t.rail.relation[row.relation](titleOf(row.session));
      return { label, note: factsOf(row.session, now).age, tooltip: describeSession(row.session) };
    }
    case 'match': {
      const { step, source, touch } = row.match;
      const label = excerptOf(row.match).join('');
      const note = joined(step && stepName(step), touch ? t.touch[touch] : t.rail.source[source]);
      return { label, note, tooltip: [note, plain(row.match.before + row.match.text + row.match.after)] };
    }
  }
}

/** In a narrow row, a longer lead would push the match out of sight. */
const LONGEST_LEAD = 14;

export function excerptOf({ before, text, after }: SearchMatch): [before: string, text: string, after: string] {
  const lead = [...plain(before)];
  const short = lead.length > LONGEST_LEAD ? `…${lead.slice(-LONGEST_LEAD).join('').replace(/^\S* /, '')}` : undefined;
  return [short ?? lead.join(''), plain(text), plain(after)];
}

export function factsOf(session: ListedSession, now: number) {
  const { running, harness, repository, gitBranch = '', digest } = session;
  const time = timeOf(session);
  return {
    age: running ? t.rail.running : time ? formatAge(now - time, t.rail.ages) : '',
    agent: t.harness[harness],
    project: projectName(repository ?? ''),
    branch: plain(gitBranch),
    edited: digest?.filesEdited ? t.rail.edited(digest.filesEdited) : '',
    checks: digest?.checks && t.rail.checks[digest.checks],
  };
}

export const titleOf = ({ title = '' }: Session) => plain(title).trim() || t.untitled;

export const projectName = (folder: string) => plain(splitPath(folder).name || folder);

/** The projects to filter by, each by its name, or by its path where two share a name. */
export function projectChoices(sessions: readonly ListedSession[]): Map<string, string> {
  const folders = [...new Set(sessions.map(({ repository }) => repository))].filter((folder) => folder !== undefined);
  const owners = new Map<string, number>();
  for (const name of folders.map(projectName)) owners.set(name, (owners.get(name) ?? 0) + 1);
  const isShared = (folder: string) => owners.get(projectName(folder)) !== 1;
  return new Map(folders.map((folder) => [folder, isShared(folder) ? plain(folder) : projectName(folder)]));
}

/** What the tree holds, and what it lacks. */
export function summaryOf({ query, found, filter }: LibraryState, { count, hidden, more }: Tree): string {
  if (!query) {
    const held = count || !(hidden || isNarrowed(filter)) ? t.rail.count(count) : t.rail.none;
    return joined(held, hidden > 0 && t.rail.hidden(hidden));
  }
  if (!found) return t.rail.searching;
  if (found.failure) return found.failure;
  const { query: asked, results } = found;
  const amount = more ? t.rail.first(count) : t.rail.count(count);
  const held =
    asked.kind === 'file' ? t.rail.touched(amount, projectName(asked.file)) : t.rail.holding(amount, plain(asked.text));
  return joined(held, Boolean(results?.unindexed) && t.rail.unindexed(results?.unindexed ?? 0));
}

function describeSession(session: ListedSession): string[] {
  const { agent, branch, edited, checks } = factsOf(session, 0);
  const time = timeOf(session);
  return [
    titleOf(session),
    joined(agent, plain(session.model ?? '')),
    joined(plain(session.cwd ?? ''), branch),
    session.running ? t.rail.running : time ? formatMoment(time) : '',
    joined(edited, checks),
  ].filter(Boolean);
}

function tally({ sessions }: { sessions: readonly ListedSession[] }): string {
  return t.rail.count(sessions.length);
}

function dayName(day: number, now: number): string {
  if (day === 0) return t.rail.noDay;
  if (day === startOfDay(now)) return t.rail.today;
  return day === startOfDay(now, 1) ? t.rail.yesterday : formatWeekday(day, now);
}

export const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' · ');
