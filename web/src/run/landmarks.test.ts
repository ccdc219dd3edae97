import { expect, test } from 'vitest';
import { type MadeUpStep, madeUpReplay } from '../playback/made-up.ts';
import { landmarksOf, stopAt } from './landmarks.ts';

const edit = { file: 0, touch: 'edit' } as const;
const landmarks = (steps: MadeUpStep[], lens?: number) => landmarksOf(madeUpReplay({ a: 9 }, steps), lens);

test('only a check that passed verifies edits', () => {
  const found = landmarks([edit, { check: 'passed' }, edit, { check: 'failed' }, { check: 'unknown' }]);
  expect(found).toMatchObject({ unverified: [3], verified: false, failures: [4], failingCheck: 4 });
  expect(landmarks([edit, { check: 'failed' }, { check: 'passed' }])).toMatchObject({
    verified: true,
    failingCheck: undefined,
  });
  expect(landmarks([{ check: 'passed' }]).verified).toBe(false);
});

test("another agent's check counts under a lens", () => {
  expect(landmarks([{ agent: 1, targets: [edit] }, { check: 'passed' }], 1)).toMatchObject({
    steps: [1],
    unverified: [],
  });
});

test('an edit outside the repository is a stop, but needs no check; a failed edit is neither', () => {
  const outside: MadeUpStep = { outside: [{ path: '/tmp/a', scope: 'tmp', touch: 'edit' }] };
  expect(landmarks([outside, { action: 'edit', outcome: 'failed', attempted: [0] }])).toMatchObject({
    edits: [1],
    unverified: [],
  });
});

test('a file is reworked from its third editing step', () => {
  expect(landmarks([{ targets: [edit, edit] }, edit]).reworkedFiles).toEqual(new Set());
  expect(landmarks([edit, edit, edit]).reworkedFiles).toEqual(new Set([0]));
});

test("under a lens the step on show is that agent's latest", () => {
  const replay = madeUpReplay({}, [{}, { agent: 1 }, {}]);
  expect([0, 1, 2, 3].map((playhead) => stopAt(replay, playhead, 1))).toEqual([0, 0, 2, 2]);
});
