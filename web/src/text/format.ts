import type { LineRange } from '@nightwalk/schema';
import { language } from './language.ts';

const LOCALE = language();
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** A formatter is dear to make, and the extension loads this file as the editor starts. */
function lazily<Value>(make: () => { format(value: Value): string }): (value: Value) => string {
  let formatter: ReturnType<typeof make> | undefined;
  return (value) => {
    formatter ??= make();
    return formatter.format(value);
  };
}

const dateFormat = (options: Intl.DateTimeFormatOptions) =>
  lazily<Date | number>(() => new Intl.DateTimeFormat(LOCALE, options));

/** `Intl` is slow, and each seek writes many counts. */
export const formatCount = (count: number): string =>
  count < 1000 ? String(count) : `${formatCount(Math.floor(count / 1000))},${String(count % 1000).padStart(3, '0')}`;
export const formatCompact = lazily<number>(
  () => new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 }),
);
export const formatMoment = dateFormat({ dateStyle: 'medium', timeStyle: 'short' });
export const formatTime = dateFormat({ timeStyle: 'medium' });

export const formatRange = ([first, last]: LineRange) => (first === last ? `${first}` : `${first}–${last}`);

/** Only nothing is 0%, and only everything is 100%. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.01) return '<1%';
  return `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;
}

/** `4:07`, or `1:04:07` from an hour on. */
export function formatClock(ms: number): string {
  const twoDigits = (value: number) => String(Math.floor(value) % 60).padStart(2, '0');
  const head = ms < HOUR ? Math.floor(ms / MINUTE) : `${Math.floor(ms / HOUR)}:${twoDigits(ms / MINUTE)}`;
  return `${head}:${twoDigits(ms / 1000)}`;
}

/** A length of time in its greatest unit: `12 min`, `3 hr`, `2 days`. */
export function formatSpan(ms: number): string {
  const [unit, size] = ms >= 2 * DAY ? ['day', DAY] : ms >= 2 * HOUR ? ['hour', HOUR] : ['minute', MINUTE];
  return Math.round(ms / size).toLocaleString(LOCALE, { style: 'unit', unit });
}

const formatHour = dateFormat({ timeStyle: 'short' });
const formatDay = dateFormat({ month: 'short', day: 'numeric' });
const formatMonth = dateFormat({ month: 'short', year: 'numeric' });

/** For a list: the hour if it was today, the day if it was this year, else the month. */
export function formatWhen(moment: Date, now: Date): string {
  if (moment.toDateString() === now.toDateString()) return formatHour(moment);
  return moment.getFullYear() === now.getFullYear() ? formatDay(moment) : formatMonth(moment);
}

const AGE_UNITS = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

/** `now`, `5m`, `3h`, `2d`, `4mo`, `1y`. */
export function formatAge(ms: number, words: Record<(typeof AGE_UNITS)[number][0] | 'now', string>): string {
  const [unit, size] = AGE_UNITS.find(([, size]) => ms >= size) ?? [];
  return unit && size ? `${Math.floor(ms / size)}${words[unit]}` : words.now;
}

const formatNamedDay = dateFormat({ weekday: 'short', month: 'short', day: 'numeric' });
const formatDate = dateFormat({ dateStyle: 'medium' });

/** `Mon, Jan 5`, or in another year `Jan 5, 2025`. */
export function formatWeekday(time: number, now: number): string {
  return (new Date(time).getFullYear() === new Date(now).getFullYear() ? formatNamedDay : formatDate)(time);
}
