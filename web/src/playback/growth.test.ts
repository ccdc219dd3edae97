import { expect, test } from 'vitest';
import { lensAfter, mergeGrowths, playheadAfter, stepsGained, withChangedLots } from './growth.ts';
import { dice, madeUpReplay } from './made-up.ts';
import { assembleReplay } from './replay.ts';

const grow = (replay, { header, from, page }) =>
  assembleReplay({ header, dirs: [], lots: [], steps: [page], stepsFrom: from }, replay);

test.each([1, 2, 3, 4, 5])('growths that are merged leave what they leave one by one (seed %i)', (seed) => {
  const roll = dice(seed);
  const start = madeUpReplay({ a: 1 }, [{}, {}, {}, {}]);
  let [replay, merged] = [start, undefined];
  for (let round = 0; round < 30; round++) {
    const from = Math.max(0, replay.steps.length - roll(3));
    const steps = Array.from({ length: roll(5) }, (_, at) => ({ agent: 0, seq: from + at, summary: `${round}` }));
    const marks = roll(2) ? [{ step: from + roll(steps.length + 1), note: `${round}` }] : [];
    const lots = [{ id: 0, lines: round, ghost: round % 2 === 1 }];
    const growth = { header: start.header, state: 'running', from, page: { steps, marks }, lots };
    replay = withChangedLots(grow(replay, growth), lots);
    merged = merged ? mergeGrowths(merged, growth) : growth;
    expect(withChangedLots(grow(start, merged), merged.lots)).toEqual(replay);
  }
  expect(replay.steps.length).toBeGreaterThan(10);
});

test('a growth beyond an unfinished page leaves the gap to be fetched', () => {
  const first = { from: 2, page: { steps: [{}, {}], marks: [], next: 4 }, lots: [], state: 'running' };
  const second = { from: 9, page: { steps: [{}], marks: [] }, lots: [], state: 'quiet' };
  expect(mergeGrowths(first, second)).toEqual({ ...first, state: 'quiet' });
});

test('the playhead and the lens stay with their step and agent when an earlier subagent joins', () => {
  const replayOf = (ids, steps) => {
    const replay = madeUpReplay(
      {},
      steps.map(([agent, seq]) => ({ agent, seq })),
    );
    return { ...replay, header: { ...replay.header, agents: ids.map((id) => ({ id })) } };
  };
  const before = replayOf(
    [undefined, 'late'],
    [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
  );
  const grown = replayOf(
    [undefined, 'early', 'late'],
    [
      [0, 0],
      [1, 0],
      [2, 0],
      [0, 1],
    ],
  );
  expect([0, 1, 2, 3].map((playhead) => playheadAfter(before, grown, 1, playhead))).toEqual([0, 1, 3, 4]);
  expect([undefined, 0, 1].map((lens) => lensAfter(before, grown, lens))).toEqual([undefined, 0, 2]);
  expect(stepsGained(before, grown, 1)).toEqual([grown.steps[1]]);
  expect(lensAfter(grown, before, 1)).toBeUndefined();
});
