import { expect, test } from 'vitest';
import { dice, madeUpReplay } from '../../playback/made-up.ts';
import { assembleReplay, withMakings } from '../../playback/replay.ts';
import { planOf } from './plan.ts';
import { MOTION, Skyline } from './skyline.ts';
import { Space } from './space.ts';
import { LONG_AGO } from './timing.ts';

const [FILES, STEPS, MADE] = [64, 30, 12];

test.each([1, 2, 3])('made files rise, and move no other building in either view (seed %i)', (seed) => {
  const roll = dice(seed);
  const files = Object.fromEntries(Array.from({ length: FILES }, (_, file) => [`d${roll(5)}/f${file}`, 9 + roll(400)]));
  const steps = Array.from({ length: STEPS }, () => ({ file: roll(FILES), touch: 'read', whole: true }));
  const replay = madeUpReplay(files, steps);
  const plan = planOf(replay);
  const space = new Space(plan, new Skyline(plan));
  space.resize(640, 400, { top: 0, right: 0, bottom: 0, left: 0 });
  space.skyline.seek(STEPS, undefined, LONG_AGO);
  const standing = () =>
    [0, 1].flatMap((morph) => {
      Object.assign(space, { morph }).look(400);
      return Array.from({ length: FILES }, (_, file) => space.box(file));
    });
  const before = standing();
  expect(space.swell).toBeGreaterThan(1);

  const column = (value) => Array.from({ length: MADE }, (_, at) => value(at));
  const name = column((at) => `made${at}`);
  const dirs = [{ path: ['fresh'], x: [0], z: [0], w: [0], d: [0] }];
  const sizes = { lines: column(() => 20), size: column(() => 1), ghosts: [] };
  const lots = [
    { name, dir: column(() => replay.dirs.count), x: column(() => roll(8)), z: column(() => roll(8)), ...sizes },
  ];
  const grown = assembleReplay({ header: replay.header, dirs, lots, steps: [] }, replay);
  space.grow(
    withMakings(
      grown,
      name.map((own) => ({ path: `fresh/${own}`, exists: true })),
    ),
  );
  space.skyline.seek(STEPS, undefined, 10);

  expect(standing()).toEqual(before);
  const { skyline } = space;
  const moving = skyline.towers.sites.filter(
    (_, tower) => Math.abs(skyline.motions[tower * MOTION.words + MOTION.from] - skyline.height(tower)) > 1e-4,
  );
  expect(moving).toEqual(column((at) => FILES + at));
  expect(new Set(space.plan.tree.leaves.map((leaf) => JSON.stringify(leaf))).size).toBe(FILES + MADE);
});

test.each([1, 2, 3])('towers that a growing log raises move none that stood, here or outside (seed %i)', (seed) => {
  const roll = dice(seed);
  const files = Object.fromEntries(Array.from({ length: FILES }, (_, file) => [`d${roll(5)}/f${file}`, 9 + roll(400)]));
  const steps = Array.from({ length: STEPS }, (_, at) => ({
    targets: [{ file: roll(FILES), touch: 'read', whole: true }],
    outside: at % 3 ? [] : [{ path: `/tmp/${at}`, scope: 'tmp', touch: 'read' }],
  }));
  const plan = planOf(madeUpReplay(files, steps.slice(0, 12)));
  const space = new Space(plan, new Skyline(plan));
  const { sites } = space.skyline.towers;
  const feet = (morph) => sites.map((site) => space.boxAs(site, 1, morph, 2)).map(({ x, z }) => [x, z]);
  const before = [feet(0), feet(1)];
  space.grow(madeUpReplay(files, steps));
  expect(space.skyline.towers.sites.length).toBeGreaterThan(sites.length + 10);
  expect([feet(0), feet(1)]).toEqual(before);
});
