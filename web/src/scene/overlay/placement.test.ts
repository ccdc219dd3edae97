import { expect, test } from 'vitest';
import { dice } from '../../playback/made-up.ts';
import { Placement } from './placement.ts';

const area = (left, top, width = 60, height = 16) => ({ left, top, right: left + width, bottom: top + height });
const BOUNDS = area(10, 60, 600, 500);

test('labels never meet, and stay inside the bounds', () => {
  const roll = dice(3);
  const placement = new Placement(BOUNDS);
  const bid = (_, key) => ({
    key,
    tolerance: 1,
    options: [0, 1].map(() => area(roll(700) - 50, roll(650), 20 + roll(90))),
  });
  const placed = Array.from({ length: 400 }, bid).flatMap((own) => placement.place(own) ?? []);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(placed.length).toBeGreaterThan(60);
  expect(placed.filter((a) => placed.some((b) => a !== b && meet(a, b)))).toEqual([]);
  expect(placed.filter((own) => own.left < 10 || own.right > 610 || own.top < 60 || own.bottom > 560)).toEqual([]);
});

test('a label steps aside from a tower, and covers one only when it must and may', () => {
  const placement = new Placement(BOUNDS);
  const [over, beside] = [area(100, 100), area(200, 100)];
  placement.avoid(area(100, 80, 40, 100));
  expect(placement.place({ key: 'a', tolerance: 1, options: [over, beside] })).toBe(beside);
  expect(placement.place({ key: 'b', tolerance: 0.1, options: [over, beside] })).toBeUndefined();
  expect(placement.place({ key: 'c', tolerance: 1, options: [over, beside] })).toBe(over);
});

test('a label keeps the place that it had in the last frame', () => {
  const bid = { key: 'a', tolerance: 0, options: [area(100, 100), area(200, 100)] };
  expect(new Placement(BOUNDS).place(bid)).toBe(bid.options[0]);
  expect(new Placement(BOUNDS, new Map([['a', 1]])).place(bid)).toBe(bid.options[1]);
});

test('slanting labels may pass each other, but not cross, nor leave the bounds by a corner', () => {
  const placement = new Placement(BOUNDS);
  const place = (left, top, slope) =>
    placement.place({ key: 'a', tolerance: 1, options: [{ ...area(left, top, 200), slope }] });
  expect(place(100, 200, 0.4)).toBeDefined();
  expect(place(100, 222, 0.4)).toBeDefined();
  expect(place(100, 160, -0.4)).toBeUndefined();
  expect(place(350, 70, 0.4)).toBeUndefined();
});

test("one label's line never runs through another, whichever comes first", () => {
  const [pointing, inTheWay] = [{ ...area(100, 100), anchor: { x: 130, y: 170 } }, area(100, 130)];
  for (const [first, second] of [
    [pointing, inTheWay],
    [inTheWay, pointing],
  ]) {
    const placement = new Placement(BOUNDS);
    expect(placement.place({ key: 'a', tolerance: 1, options: [first] })).toBe(first);
    expect(placement.place({ key: 'b', tolerance: 1, options: [second] })).toBeUndefined();
  }
});
