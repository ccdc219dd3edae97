import type { StepMark } from '@nightwalk/schema';
import { countUpTo } from '../playback/timeline.ts';
import type { Stops } from './landmarks.ts';

export type Direction = 1 | -1;

const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const STEPS_PER_SECOND = 2.5;

export function stepMs(speed: number): number {
  return 1000 / (STEPS_PER_SECOND * speed);
}

export function nextSpeed(speed: number, direction: Direction): number {
  return around(SPEEDS, SPEEDS.indexOf(speed) + direction) ?? speed;
}

/** The nearest stop after or before the playhead. Past the last comes the first again. */
export function nextStop(stops: Stops, playhead: number, direction: Direction): number | undefined {
  return around(stops, direction > 0 ? countUpTo(stops, playhead) : countUpTo(stops, playhead - 1) - 1);
}

/** Moves by a number of stops, as far as they go. Before the first lies the start. */
export function moveBy(stops: Stops, playhead: number, count: number): number {
  if (count < 0) return stops[countUpTo(stops, playhead - 1) + count] ?? 0;
  return Math.max(playhead, stops[Math.min(countUpTo(stops, playhead) + count, stops.length) - 1] ?? 0);
}

/** Marks lie between steps, and several can share a place: `current` tells which of them was visited last. */
export function nextMark(
  marks: readonly StepMark[],
  playhead: number,
  current: StepMark | undefined,
  direction: Direction,
): StepMark | undefined {
  const position = current ? marks.indexOf(current) : -1;
  if (position >= 0) return around(marks, position + direction);
  const passed = marks.findLastIndex((mark) => mark.step < playhead);
  return around(marks, direction > 0 ? passed + 1 : passed);
}

const around = <T>(ring: readonly T[], position: number) => ring.at(position % ring.length);

const LEAST_TICK_MS = 33;

/** Steps that come faster than a page can show them are taken several at a time. */
export const stepsPerTick = (msPerStep: number) => Math.ceil(LEAST_TICK_MS / msPerStep);
