import type { Step } from '@nightwalk/schema';
import { isFailure, isInLens, type Lens } from '../playback/timeline.ts';
import type { Axis } from './axis.ts';

/** The colours of the deck, in the order in which a bar stacks them from below. */
export const TONES = ['other', 'exec', 'search', 'read', 'verify', 'edit', 'failure'] as const;
export type Tone = (typeof TONES)[number];

export const toneOf = (step: Step): Tone => (isFailure(step) ? 'failure' : step.action);

export interface Bar {
  /** Places on the axis. */
  from: number;
  to: number;
  /** From one to `FLOORS` floors in all. */
  parts: { tone: Tone; floors: number }[];
}

export const FLOORS = 7;

/** A step stands as tall as it matters, so that its kind shows without its colour. */
const WEIGHT: Record<Tone, number> = { other: 1, exec: 2, search: 3, read: 4, verify: 5, failure: 6, edit: FLOORS };

/** At most `room` bars. By steps, each holds equally many; by time, a busier stretch stands taller. */
export function histogram(steps: readonly Step[], lens: Lens, axis: Axis, room: number): Bar[] {
  const perBar = Math.ceil(steps.length / room);
  const barWidth = axis.kind === 'steps' ? perBar / steps.length : 1 / room;
  const barOf = (index: number) =>
    axis.kind === 'steps' ? Math.floor(index / perBar) : Math.ceil((axis.places[index + 1] ?? 0) * room) - 1;

  const bins = new Map<number, { weight: number; tones: Partial<Record<Tone, number>> }>();
  steps.forEach((step, index) => {
    if (!isInLens(step, lens)) return;
    const tone = toneOf(step);
    const bin = bins.get(barOf(index)) ?? { weight: 0, tones: {} };
    bins.set(barOf(index), bin);
    bin.weight += WEIGHT[tone];
    bin.tones[tone] = (bin.tones[tone] ?? 0) + WEIGHT[tone];
  });

  const heaviest = Math.max(FLOORS, ...[...bins.values()].map((bin) => bin.weight));
  return [...bins].map(([bar, { weight, tones }]) => {
    const height = axis.kind === 'steps' ? weight / heaviest : Math.sqrt(weight / heaviest);
    const floors = Math.max(1, Math.round(height * FLOORS));
    return { from: bar * barWidth, to: Math.min(1, (bar + 1) * barWidth), parts: share(floors, tones, weight) };
  });
}

/** Shares out whole floors by weight. A failure keeps the top floor, however many steps crowd it. */
function share(floors: number, tones: Partial<Record<Tone, number>>, weight: number): Bar['parts'] {
  let [weighed, given] = [0, 0];
  return TONES.flatMap((tone) => {
    weighed += tones[tone] ?? 0;
    const ceiling = tones.failure && tone !== 'failure' ? floors - 1 : floors;
    const own = Math.min(ceiling, Math.round((weighed / weight) * floors)) - given;
    given += own;
    return own > 0 ? { tone, floors: own } : [];
  });
}
