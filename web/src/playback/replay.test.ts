import { expect, test } from 'vitest';
import { assembleReplay } from './replay.ts';

test('pages join into columns, with ids that run on from page to page', () => {
  const block = { x: [0, 1], z: [0, 1], w: [9, 4], d: [9, 4] };
  const lot = { lines: [7], x: [1], z: [2], size: [1] };
  const { dirs, files, steps, marks } = assembleReplay({
    header: {},
    dirs: [
      { path: ['', 'docs'], ...block },
      { path: ['docs/品种', 'src'], ...block },
    ],
    lots: [
      { name: ['README.md'], dir: [0], ghosts: [], ...lot },
      { name: ['苹果.md'], dir: [2], ghosts: [1], ...lot },
    ],
    steps: [
      { steps: [{ seq: 0 }], marks: [{ step: 0 }] },
      { steps: [{ seq: 1 }], marks: [{ step: 2 }] },
    ],
  });
  expect(files.path).toEqual(['README.md', 'docs/品种/苹果.md']);
  expect(files.idOf.get('docs/品种/苹果.md')).toBe(1);
  expect([...files.ghosts]).toEqual([1]);
  expect([...dirs.parent]).toEqual([-1, 0, 1, 0]);
  expect([...dirs.w]).toEqual([9, 4, 9, 4]);
  expect(steps.map((step) => step.seq)).toEqual([0, 1]);
  expect(marks.map((mark) => mark.step)).toEqual([0, 2]);
});
