import { expect, test } from 'vitest';
import { unvisited } from '../../playback/file-state.ts';
import {
  FLOOR,
  floorCount,
  floorOfLine,
  floorsPerRoot,
  litLines,
  MOST_FLOORS,
  packFloors,
  unpackFloor,
} from './floors.ts';

const span = (touch, first, last, guess = false) => ({ touch, first, last, guess });
const file = (length, ...spans) => ({ ...unvisited(length), touch: 'read', spans });

function packed(state, floors) {
  const words = new Uint32Array(4);
  packFloors(state, floors, words, 0);
  return Array.from({ length: floors }, (_, floor) => unpackFloor(words, 0, floor));
}

test('a floor shows the deepest touch among its lines, line 1 at the top', () => {
  const state = file(50, span('read', 1, 14), span('edit', 15, 15), span('read', 16, 20), span('hit', 41, 50, true));
  expect(packed(state, 5)).toEqual([2, 3 | FLOOR.sparse, 0, 0, 1 | FLOOR.guess]);
  expect([0, 1, 2].map((floor) => litLines(state, floor, 5))).toEqual([[1, 10], [15, 15], undefined]);
});

test('any one line lights its floor, and a click on that floor gives the line back', () => {
  for (const [length, floors] of [
    [1, 4],
    [3, 4],
    [10, 4],
    [12, 8],
    [33, 32],
    [48, 32],
    [997, 32],
  ]) {
    for (let line = 1; line <= length; line++) {
      const state = file(length, span('edit', line, line));
      const floor = floorOfLine(line, length, floors);
      const lit = packed(state, floors).flatMap((bits, at) => (bits & FLOOR.level ? at : []));
      expect(lit).toContain(floor);
      expect(lit.length).toBeLessThanOrEqual(Math.ceil(floors / length) + (length < floors ? 1 : 0));
      expect(litLines(state, floor, floors)).toEqual([line, line]);
    }
  }
});

test('a file that was read whole has every floor lit', () => {
  for (const length of [1, 5, 31, 32, 33, 5000]) {
    expect(packed(file(length, span('read', 1, length)), MOST_FLOORS)).toEqual(Array(MOST_FLOORS).fill(2));
  }
});

test('towers grow with length up to a limit, and one that was only seen stays low', () => {
  const floors = (length, touch = 'read') => floorCount({ ...unvisited(length), touch }, floorsPerRoot([30, 400, 900]));
  expect(floorCount(unvisited(900), 1)).toBe(0);
  expect(floors(30)).toBeLessThan(floors(400));
  expect(floors(400)).toBeLessThan(floors(900));
  expect(floors(1e7)).toBe(MOST_FLOORS);
  for (const length of [0, 30, 900]) expect(floors(length, 'hit')).toBeLessThan(floors(length));
});
