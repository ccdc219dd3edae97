import { describe, expect, test } from 'vitest';
import { dice, madeUpReplay } from '../../playback/made-up.ts';
import { pick } from '../model/picking.ts';
import { planOf } from '../model/plan.ts';
import { Skyline } from '../model/skyline.ts';
import { cornersOf, Space } from '../model/space.ts';
import { LONG_AGO } from '../model/timing.ts';
import { between, eyeOf } from './framing.ts';
import { Shots } from './shots.ts';

const INSETS = { top: 64, right: 0, bottom: 44, left: 30 };

/** A map of so many files, of which those given have their first half read. */
function scene(count, touched, { width = 640, height = 620, view = 'terrain' } = {}) {
  const files = Object.fromEntries(Array.from({ length: count }, (_, file) => [`d${file % 7}/f${file}`, 400]));
  const steps = touched.map((file) => ({ file, touch: 'read', lines: [[1, 200]] }));
  const plan = planOf(madeUpReplay(files, steps));
  const space = new Space(plan, new Skyline(plan));
  space.skyline.seek(steps.length, undefined, LONG_AGO);
  space.resize(width, height, INSETS);
  space.morph = Number(view === 'tree');
  const take = (pose) => {
    space.camera.position.copy(eyeOf(pose));
    space.camera.lookAt(pose.target);
    space.look(pose.distance);
  };
  const shots = new Shots(space, view, INSETS);
  take(shots.home());
  /** Where these buildings lie within what the insets leave, from 0 to 1. */
  const extent = (sites) => {
    const pixels = sites.flatMap((site) => cornersOf(space.box(site))).map(({ x, y, z }) => space.project(x, y, z));
    const xs = pixels.map(({ x }) => (x - INSETS.left) / (width - INSETS.left));
    const ys = pixels.map(({ y }) => (y - INSETS.top) / (height - INSETS.top - INSETS.bottom));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    return {
      inside: Math.min(left, top) > 0 && Math.max(right, bottom) < 1,
      most: Math.max(right - left, bottom - top),
    };
  };
  return { space, shots, take, extent };
}

const scattered = (count, among, seed = 1) => {
  const roll = dice(seed);
  return Array.from({ length: count }, () => roll(among));
};

describe('the first camera', () => {
  test.each([
    [640, 620, 30],
    [1400, 700, 30],
    [320, 800, 30],
    [640, 620, 600],
  ])('frames the activity and fills %i × %i with %i towers', (width, height, towers) => {
    const touched = scattered(towers, 1500);
    const { inside, most } = scene(10_000, touched, { width, height }).extent(touched);
    expect(inside).toBe(true);
    expect(most).toBeGreaterThan(0.72);
  });

  test.each(['terrain', 'tree'])('shows all of the %s when nothing was touched', (view) => {
    const { inside, most } = scene(400, [], { view }).extent([...Array(400).keys()]);
    expect(inside).toBe(true);
    expect(most).toBeGreaterThan(0.8);
  });

  test.each(['terrain', 'tree'])('has somewhere to stand in an empty %s', (view) => {
    const { distance, target } = scene(0, [], { view }).shots.home();
    expect(distance).toBeGreaterThan(1);
    expect(target.length()).toBeLessThan(10);
  });

  test('keeps towers large enough to see in a huge map', () => {
    const { space } = scene(40_000, [0, 39_999]);
    expect(space.box(1).w * space.scale).toBeLessThan(3);
    expect(space.box(0).w * space.scale).toBeGreaterThan(10);
  });
});

test('a flight to a file ends with it in sight, and starts where the camera was', () => {
  const { shots, take, extent } = scene(10_000, [5, 9000]);
  const [from, to] = [shots.home(), shots.visiting(9000, shots.home())];
  expect(eyeOf(between(from, to, 0)).distanceTo(eyeOf(from))).toBeCloseTo(0);
  take(between(from, to, 1));
  expect(extent([9000]).inside).toBe(true);
  expect(extent([9000]).most).toBeGreaterThan(0.3);
});

test.each([200, 260, 320])('in a panel %i pixels high, the file that is flown to takes most of the room', (height) => {
  const { shots, take, extent } = scene(400, [5, 210], { height });
  take(shots.visiting(210, shots.home()));
  expect(extent([210]).inside).toBe(true);
  expect(extent([210]).most).toBeGreaterThan(0.5);
});

test('a flight to a file goes round a tower that would hide it', () => {
  const { space, shots, take } = scene(25, [7, 12]);
  const { x, z, d, h } = space.box(7);
  const wall = () => pick(space, space.project(x, h * 0.4, z + d / 2))?.site;
  const angles = { yaw: 0, pitch: 0.5 };
  take({ ...shots.home(), ...angles });
  expect(wall()).toBe(12);
  take(shots.visiting(7, angles));
  expect(wall()).toBe(7);
  expect(shots.visiting(12, angles).yaw).toBe(0);
});

test('a following camera stays still for a short hop, and keeps up with a long one', () => {
  const { shots, take, extent } = scene(10_000, [5050, 5051, 9000]);
  const first = shots.following(5050, shots.home());
  expect(shots.following(5051, first).target).toEqual(first.target);
  take(shots.following(9000, first));
  expect(extent([9000]).inside).toBe(true);
});

test.each(['terrain', 'tree'])('swollen towers in the %s step out of each other, and can be picked there', (view) => {
  const clump = Array.from({ length: 25 }, (_, at) => 20_100 + (at % 5) + 200 * Math.floor(at / 5));
  const { space } = scene(40_000, [0, 39_999, ...clump], { view });
  expect(space.swell).toBeGreaterThan(5);
  const boxes = clump.map((site) => space.box(site));
  const meet = (a, b) => Math.abs(a.x - b.x) < (a.w + b.w) / 2 && Math.abs(a.z - b.z) < (a.d + b.d) / 2;
  expect(boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b)))).toEqual([]);
  expect(boxes.map(({ x, z, h }) => pick(space, space.project(x, h, z))?.site)).toEqual(clump);
});

describe.each(['terrain', 'tree'])('picking in the %s', (view) => {
  test('finds every dark file by its roof, and nothing far offshore', () => {
    const { space } = scene(200, [], { view });
    for (let site = 0; site < 200; site++) {
      const { x, z, h } = space.box(site);
      expect(pick(space, space.project(x, h, z))).toEqual({ site });
    }
    expect(pick(space, { x: 2, y: 2 })).toBeUndefined();
  });

  test('gives lines for a lit floor, and none for a dark one or the roof', () => {
    const { space } = scene(25, [12], { view });
    const { x, z, d, h } = space.box(12);
    const onWall = (share) => pick(space, space.project(x, h * (1 - share), z + d / 2));
    expect(onWall(0.3).lines[0]).toBeLessThanOrEqual(120);
    expect(onWall(0.3).lines[1]).toBeGreaterThanOrEqual(120);
    expect(onWall(0.7)).toEqual({ site: 12 });
    expect(pick(space, space.project(x, h, z))).toEqual({ site: 12 });
  });
});
