import { expect, test } from 'vitest';
import { dice, madeUpReplay } from '../../playback/made-up.ts';
import { fileAt } from '../../playback/queries.ts';
import { TOUCH_LEVEL } from '../../playback/spans.ts';
import { FLAG } from './looks.ts';
import { planOf } from './plan.ts';
import { Routes } from './routes.ts';
import { MOTION, Skyline } from './skyline.ts';
import { LONG_AGO, RISE_SECONDS } from './timing.ts';

const read = (file) => ({ file, touch: 'read', whole: true });

function flagsAt(replay, playhead, site) {
  const skyline = new Skyline(planOf(replay));
  skyline.seek(playhead, undefined, LONG_AGO);
  return skyline.flags(skyline.towers.indexOf.get(site));
}

test('any run of seeks and lenses leaves the same buffers as one seek', () => {
  const roll = dice(1);
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, file) => [`f${file}`, 10 + roll(500)]));
  const target = () => ({
    file: roll(20),
    touch: ['hit', 'read', 'edit'][roll(3)],
    lines: [[1 + roll(5), 5 + roll(5)]],
  });
  const steps = Array.from({ length: 80 }, () => ({ agent: roll(2), targets: [target(), target()] }));
  const plan = planOf(madeUpReplay(files, steps));
  const travelled = new Skyline(plan);
  for (let seek = 0; seek < 40; seek++) {
    const [playhead, lens, fresh] = [roll(81), [undefined, 0, 1][roll(3)], new Skyline(plan)];
    travelled.seek(playhead, lens, seek);
    fresh.seek(playhead, lens, seek);
    expect(travelled.words).toEqual(fresh.words);
    for (const [file, tower] of travelled.towers.indexOf) {
      expect(travelled.level(tower)).toBe(TOUCH_LEVEL[fileAt(plan.replay, file, playhead, lens).touch] ?? 0);
    }
  }
});

test('a tower that turns round halfway sinks from where it had got to', () => {
  const skyline = new Skyline(planOf(madeUpReplay({ a: 400 }, [read(0)])));
  skyline.seek(0, undefined, LONG_AGO);
  expect(skyline.restsAt).toBeLessThan(0);
  skyline.seek(1, undefined, 10);
  const height = skyline.height(0);
  expect(skyline.motions[MOTION.from]).toBe(0);
  skyline.seek(0, undefined, 10 + RISE_SECONDS / 2);
  expect(skyline.motions[MOTION.from]).toBeCloseTo(height * 0.875);
  expect(skyline.restsAt).toBeCloseTo(10 + RISE_SECONDS * 1.5);
});

test('a file that the session deletes stands until then, and one that is merely missing is always a ghost', () => {
  const steps = [read(0), read(1), { file: 0, touch: 'edit', change: 'delete' }];
  const replay = madeUpReplay({ deleted: 9, missing: 9 }, steps, { ghosts: [0, 1] });
  expect([0, 2, 3].map((playhead) => flagsAt(replay, playhead, 0) & FLAG.ghost)).toEqual([0, 0, FLAG.ghost]);
  expect([0, 3].map((playhead) => flagsAt(replay, playhead, 1) & FLAG.ghost)).toEqual([FLAG.ghost, FLAG.ghost]);
});

test('no file is missing from a repository that is not at hand', () => {
  expect(flagsAt(madeUpReplay({ a: 9 }, [read(0)], { ghosts: [0], state: 'missing' }), 1, 0)).toBe(TOUCH_LEVEL.read);
});

test('outside files stand clear of the city and of the tree, and light like any other', () => {
  const outside = ['/tmp/a', '/tmp/b'].map((path) => ({ path, scope: 'tmp', touch: 'edit' }));
  const replay = madeUpReplay({ a: 1, b: 1 }, [{ outside }]);
  const { places, city, tree } = planOf(replay);
  for (const site of [2, 3]) {
    expect(places[site * 4 + 1]).toBeGreaterThan(city.z + city.d + 1);
    expect(Math.hypot(places[site * 4 + 2], places[site * 4 + 3])).toBeGreaterThan(tree.outerRadius + 0.5);
    expect([0, 1].map((playhead) => flagsAt(replay, playhead, site))).toEqual([0, TOUCH_LEVEL.edit]);
  }
});

test('a subagent sets out from its parent and shows while it works, or under its lens', () => {
  const by = (agent, file) => ({ agent, targets: [read(file)] });
  const routes = new Routes(planOf(madeUpReplay({ a: 1, b: 1, c: 1 }, [by(0, 0), by(0, 0), by(1, 1), by(0, 2)])));
  const trails = (playhead, lens) => routes.walkersAt(playhead, lens).map(({ agent, trail }) => `${agent}: ${trail}`);
  expect([0, 2, 3, 4].map((playhead) => trails(playhead))).toEqual([[], ['0: 0'], ['1: 1,0', '0: 0'], ['0: 2,0']]);
  expect(trails(4, 1)).toEqual(['1: 1,0']);
});

test('a failure that names no file is marked where its agent stood', () => {
  const steps = [read(1), { check: 'failed' }, { outcome: 'failed', attempted: [0] }];
  const routes = new Routes(planOf(madeUpReplay({ a: 1, b: 1 }, steps)));
  expect([1, 2, 3].map((playhead) => routes.stumblesAt(playhead))).toEqual([[], [1], [1]]);
  expect(routes.stumblesAt(3, 1)).toEqual([]);
});
