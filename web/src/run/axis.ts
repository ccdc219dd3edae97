import type { Step } from '@nightwalk/schema';
import { countUpTo } from '../playback/timeline.ts';

export type AxisKind = 'steps' | 'time';

export interface Axis {
  readonly kind: AxisKind;
  /** For each playhead, its place from 0 to 1. Places ascend strictly. */
  readonly places: Float64Array;
  readonly folds: readonly Fold[];
}

/** A stretch of idle time that takes less room than it lasted. */
export interface Fold {
  from: number;
  to: number;
  ms: number;
}

const IDLE_MS = 3 * 60_000;
/** All folds together take at most this share of the busy time, and one of them `FOLD_SHARE`. */
const ALL_FOLDS_SHARE = 0.25;
const FOLD_SHARE = 0.03;
/** Calls made in the same instant still get a place each. */
const LEAST_MS = 20;

export function stepAxis(steps: readonly Step[]): Axis {
  return { kind: 'steps', places: placesOf(steps.map(() => 1)), folds: [] };
}

export function timeAxis(steps: readonly Step[]): Axis {
  const elapsed = elapsedTimes(steps);
  const gaps = steps.map((_, index) => Math.max(LEAST_MS, (elapsed[index + 1] ?? 0) - (elapsed[index] ?? 0)));
  const idle = gaps.flatMap((ms, index) => (ms > IDLE_MS ? { ms, index } : []));
  const busyMs = gaps.reduce((sum, ms) => (ms > IDLE_MS ? sum : sum + ms), 0);
  const foldMs = Math.min(IDLE_MS, busyMs * Math.min(FOLD_SHARE, ALL_FOLDS_SHARE / idle.length));
  const places = placesOf(gaps.map((ms) => (ms > IDLE_MS ? foldMs : ms)));
  const folds = idle.map(({ ms, index }) => ({ ms, from: places[index] ?? 0, to: places[index + 1] ?? 0 }));
  return { kind: 'time', places, folds };
}

/** For each playhead, the time since the first step. A step with no time, or an earlier one, adds none. */
export function elapsedTimes(steps: readonly Step[]): Float64Array {
  const start = steps.find((step) => step.at !== undefined)?.at ?? 0;
  const elapsed = new Float64Array(steps.length + 1);
  steps.forEach(({ at = start }, index) => {
    elapsed[index + 1] = Math.max(elapsed[index] ?? 0, at - start);
  });
  return elapsed;
}

/** The playhead after the step whose stretch holds the place. */
export function playheadAt({ places }: Axis, place: number): number {
  const reached = countUpTo(places, place);
  return Math.min(places.length - 1, places[reached - 1] === place ? reached - 1 : reached);
}

function placesOf(widths: number[]): Float64Array {
  const ends = new Float64Array(widths.length + 1);
  widths.forEach((width, index) => {
    ends[index + 1] = (ends[index] ?? 0) + width;
  });
  const total = ends.at(-1) || 1;
  return ends.map((end) => end / total);
}
