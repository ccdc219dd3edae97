import { expect, test } from 'vitest';
import { dice, madeUpReplay } from '../playback/made-up.ts';
import { elapsedTimes, playheadAt, stepAxis, timeAxis } from './axis.ts';
import { FLOORS, histogram } from './histogram.ts';

const stepsAt = (...seconds: (number | undefined)[]) =>
  madeUpReplay(
    {},
    seconds.map((second) => ({ at: second === undefined ? undefined : second * 1000 })),
  ).steps;

test('time never runs backwards, and a step with no time adds none', () => {
  expect([...elapsedTimes(stepsAt(undefined, 10, 12, 11, undefined, 20))]).toEqual([0, 0, 0, 2000, 2000, 2000, 10_000]);
});

test('an idle gap is folded, and keeps its true length', () => {
  const { folds, places } = timeAxis(stepsAt(0, 60, 7260, 7320));
  expect(folds).toEqual([{ ms: 7_200_000, from: places[2], to: places[3] }]);
  expect((places[3] ?? 1) - (places[2] ?? 0)).toBeLessThan(0.05);
});

test('a place leads to the step whose stretch holds it', () => {
  const axis = stepAxis(stepsAt(0, 0, 0, 0));
  expect([-1, 0, 0.01, 0.25, 0.26, 1, 2].map((place) => playheadAt(axis, place))).toEqual([0, 0, 1, 1, 2, 4, 4]);
});

test('on either axis every step has its own place, and every failure shows', () => {
  for (let seed = 0; seed < 30; seed++) {
    const roll = dice(seed);
    let at = 0;
    const { steps } = madeUpReplay(
      {},
      Array.from({ length: 1 + roll(600) }, () => {
        at += [0, 500, 9000, 3_600_000][roll(4)] ?? 0;
        return { at, action: roll(2) ? 'edit' : 'read', outcome: roll(80) ? 'ok' : 'failed' } as const;
      }),
    );
    for (const axis of [stepAxis(steps), timeAxis(steps)]) {
      expect([...axis.places].map((place) => playheadAt(axis, place))).toEqual([...axis.places.keys()]);
      const bars = histogram(steps, undefined, axis, 40);
      expect(bars.length).toBeLessThanOrEqual(40);
      const heights = bars.map(({ parts }) => parts.reduce((sum, { floors }) => sum + floors, 0));
      expect(heights.filter((height) => height < 1 || height > FLOORS)).toEqual([]);

      const red = bars.filter(({ parts }) => parts.at(-1)?.tone === 'failure');
      const failedAt = steps.flatMap((step, index) => (step.outcome === 'failed' ? (axis.places[index + 1] ?? 0) : []));
      expect(failedAt.filter((place) => !red.some(({ from, to }) => from < place && place < to + 1e-9))).toEqual([]);
    }
  }
});

test('a lens leaves out the bars of other agents', () => {
  const { steps } = madeUpReplay({}, [{ action: 'edit' }, { agent: 1, action: 'read' }]);
  expect(histogram(steps, 1, stepAxis(steps), 10)).toMatchObject([{ from: 0.5, to: 1, parts: [{ tone: 'read' }] }]);
});
