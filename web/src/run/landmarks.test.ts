import { expect, test } from 'vitest';
import { type MadeUpStep, madeUpReplay } from '../playback/made-up.ts';
import { landmarksOf, stopAt } from './landmarks.ts';

const edit = { file: 0, touch: 'edit' } as const;
const landmarks = (steps: MadeUpStep[], lens?: number) => landmarksOf(madeUpReplay({ a: 9 }, steps), lens);

test('a check that failed is a failure, whatever became of its call', () => {
  expect(landmarks([{ check: 'passed' }, { check: 'failed' }, { check: 'unknown' }]).failures).toEqual([2]);
});

test('a lens keeps the stops of one agent', () => {
  expect(landmarks([{ agent: 1, targets: [edit] }, edit], 1)).toMatchObject({ steps: [1], edits: [1] });
});

test('an edit outside the repository is a stop, and a failed edit is none', () => {
  const outside: MadeUpStep = { outside: [{ path: '/tmp/a', scope: 'tmp', touch: 'edit' }] };
  expect(landmarks([outside, { action: 'edit', outcome: 'failed', attempted: [0] }]).edits).toEqual([1]);
});

test("under a lens the step on show is that agent's latest", () => {
  const replay = madeUpReplay({}, [{}, { agent: 1 }, {}]);
  expect([0, 1, 2, 3].map((playhead) => stopAt(replay, playhead, 1))).toEqual([0, 0, 2, 2]);
});
