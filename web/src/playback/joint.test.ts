import { expect, test } from 'vitest';
import { type Course, joinReplays, mapPair, type Pair, SIDES } from './joint.ts';
import { dice, madeUpReplay } from './made-up.ts';
import { fileAt } from './queries.ts';

const FILES = { 'a.py': 10, 'b.py': 10, 'c.py': 10, 'd.py': 10 };
const TOUCHES = ['hit', 'read', 'edit'] as const;

test('anywhere on a course, each side has touched what its own replay has', () => {
  for (let seed = 0; seed < 60; seed++) {
    const roll = dice(seed);
    const step = () => ({ agent: roll(3), targets: [{ file: roll(4), touch: TOUCHES[roll(3)] ?? 'hit' }] });
    const replays = mapPair(SIDES, () => madeUpReplay(FILES, Array.from({ length: roll(9) }, step)));
    const through = mapPair(replays, ({ steps }) => roll(steps.length + 1));
    const course: Course = { through, lead: roll(2) ? 1 : 0, together: roll(2) === 0 };
    const joint = joinReplays(replays, course);
    for (let moved = 0; moved < 9; moved++) {
      const at: Pair<number> = mapPair(replays, ({ steps }, side) => {
        const wanted = course.together ? through[side] + moved : side === course.lead ? moved : through[side];
        return Math.min(wanted, steps.length);
      });
      for (const side of SIDES) {
        const own = [0, 1, 2, 3].map((file) => fileAt(replays[side], file, at[side]).touch);
        expect([0, 1, 2, 3].map((file) => fileAt(joint, file, at[0] + at[1], side).touch)).toEqual(own);
      }
    }
  }
});

test('a file that both touched has the lines of the lead, whatever the other did to its copy', () => {
  const left = madeUpReplay(FILES, [{ file: 0, touch: 'read', lines: [[4, 5]] }]);
  const right = madeUpReplay(FILES, [
    { file: 0, touch: 'edit', lines: [[1, 2]], splices: [{ at: 1, added: 2, removed: 0 }] },
    { file: 0, touch: 'edit', change: 'delete' },
    { file: 1, touch: 'read', lines: [[7, 8]] },
  ]);
  const endOf = (file: number, lead: 0 | 1) =>
    fileAt(joinReplays([left, right], { through: [1, 3], lead, together: false }), file, 4);
  expect(endOf(0, 0)).toMatchObject({ touch: 'edit', deleted: false, spans: [{ first: 4, last: 5, touch: 'read' }] });
  expect(endOf(0, 1)).toMatchObject({ deleted: true, spans: [{ first: 1, last: 2, touch: 'edit' }] });
  expect(endOf(1, 0).spans).toMatchObject([{ first: 7, last: 8 }]);
});
