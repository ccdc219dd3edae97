import type { StepMark } from '@nightwalk/schema';
import { expect, test } from 'vitest';
import { madeUpReplay } from '../playback/made-up.ts';
import { stepAxis } from './axis.ts';
import { clusterMarks } from './marks.ts';
import { outlineOf, rowAt, type StepKind } from './outline.ts';

const marks: StepMark[] = [
  { step: 0, agent: 0, index: 0, kind: 'user-message', note: 'first' },
  { step: 2, agent: 0, index: 1, kind: 'compaction', note: 'squeeze' },
  { step: 2, agent: 0, index: 2, kind: 'user-message', note: 'second' },
  { step: 3, agent: 0, index: 3, kind: 'user-message', note: 'thanks' },
];
const steps = [{ summary: 'ls' }, { file: 0, touch: 'edit' }, { summary: 'make', outcome: 'failed' }] as const;
const replay = { ...madeUpReplay({ 'src/a.py': 9 }, [...steps]), marks };

test.each<[StepKind, string, (string | number)[]]>([
  ['all', '', ['first', 1, 2, 'squeeze', 'second', 3, 'thanks']],
  ['turns', '', ['first', 'second', 'thanks']],
  ['failures', '', ['second', 3]],
  ['all', 'A.PY src', ['first', 2]],
  ['all', 'failed', ['second', 3]],
  ['all', 'thanks', ['thanks']],
  ['edits', 'make', []],
])('%s with "%s" keeps each step under its turn', (kind, query, expected) => {
  const outline = outlineOf(replay, undefined, { kind, query });
  expect(outline.playheads.map((playhead, row) => outline.marks.get(row)?.note ?? playhead)).toEqual(expected);
});

test('a playhead means its step, unless a mark there was visited', () => {
  const outline = outlineOf(replay, undefined, { kind: 'all', query: '' });
  expect([undefined, marks[1], marks[2]].map((mark) => rowAt(outline, 2, mark))).toEqual([2, 3, 4]);
  expect(rowAt(outline, 0, undefined)).toBe(-1);
  expect(outline.headings).toEqual([0, 4, 6]);
});

test('a cluster that grows wider takes in the marks that it would cover', () => {
  const sizes = (room: number) =>
    clusterMarks(marks, stepAxis(replay.steps), ({ kinds }) => kinds.size * room).map(
      (cluster) => cluster.marks.length,
    );
  expect(sizes(0.1)).toEqual([1, 2, 1]);
  expect(sizes(0.2)).toEqual([1, 3]);
});
