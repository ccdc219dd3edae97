import type { Harness, ListedSession } from '@nightwalk/schema';
import { timeOf } from './session.ts';

/** How many days before today each period starts. */
const DAYS_BACK = { today: 0, yesterday: 1, week: 6, month: 29, year: 364 };
export type Period = keyof typeof DAYS_BACK;
export const PERIODS = Object.keys(DAYS_BACK) as Period[];

export interface SessionFilter {
  harness?: Harness;
  repository?: string;
  period?: Period;
  hideEmpty: boolean;
}

/** Local midnight. A day is not always 24 hours long. */
export function startOfDay(time: number, daysBack = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysBack).getTime();
}

export function sinceOf({ period }: SessionFilter, now: number): number | undefined {
  return period && startOfDay(now, DAYS_BACK[period]);
}

/** By agent, project and date. */
export function passing(filter: SessionFilter, now: number): (session: ListedSession) => boolean {
  const { harness, repository } = filter;
  const since = sinceOf(filter, now) ?? 0;
  return (session) =>
    (harness === undefined || session.harness === harness) &&
    (repository === undefined || session.repository === repository) &&
    timeOf(session) >= since;
}

export const isNarrowed = ({ harness, repository, period }: SessionFilter) => Boolean(harness || repository || period);

/** Its agent used no tool. One that still runs may be about to. */
export const isEmpty = ({ digest, running }: ListedSession) => digest?.steps === 0 && !running;
