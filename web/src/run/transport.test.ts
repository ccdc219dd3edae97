import type { StepMark } from '@nightwalk/schema';
import { expect, test } from 'vitest';
import { moveBy, nextMark, nextSpeed, nextStop } from './transport.ts';

const stops = [2, 5, 9];

test('jumps go round in both directions', () => {
  expect([0, 2, 6, 9].map((playhead) => nextStop(stops, playhead, 1))).toEqual([2, 5, 9, 2]);
  expect([0, 2, 6, 9].map((playhead) => nextStop(stops, playhead, -1))).toEqual([9, 9, 5, 5]);
  expect(nextStop([], 3, 1)).toBeUndefined();
  expect([nextSpeed(64, 1), nextSpeed(0.5, -1)]).toEqual([0.5, 64]);
});

test('steps stop at either end', () => {
  expect([-10, -1, 1, 10].map((count) => moveBy(stops, 5, count))).toEqual([0, 2, 9, 9]);
  expect(moveBy(stops, 12, 1)).toBe(12);
});

test('marks that share a place are visited one by one', () => {
  const marks = [0, 4, 4].map((step, index): StepMark => ({ step, index, agent: 0, kind: 'user-message' }));
  expect(marks.map((mark) => nextMark(marks, mark.step, mark, 1)?.index)).toEqual([1, 2, 0]);
  expect([1, -1].map((direction) => nextMark(marks, 4, undefined, direction as 1 | -1)?.index)).toEqual([1, 0]);
  expect(nextMark([], 0, undefined, -1)).toBeUndefined();
});
