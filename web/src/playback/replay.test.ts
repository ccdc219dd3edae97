import { expect, test } from 'vitest';
import { madeUpReplay } from './made-up.ts';
import { assembleReplay, withMakings } from './replay.ts';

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

test('a replay that grows page by page is the one that all pages make at once', () => {
  const block = { x: [0], z: [0], w: [9], d: [9] };
  const lot = { lines: [7], x: [1], z: [2], size: [1] };
  const dirs = [
    { path: [''], ...block },
    { path: ['new'], ...block },
  ];
  const lots = [
    { name: ['a'], dir: [0], ghosts: [0], ...lot },
    { name: ['b'], dir: [1], ghosts: [], ...lot },
  ];
  const [first, next] = [{ step: 0 }, { step: 1 }];
  const later = { steps: [{ seq: 1 }], marks: [next] };
  const header = {};
  const young = assembleReplay({
    header,
    dirs: [dirs[0]],
    lots: [lots[0]],
    steps: [{ steps: [{ seq: 0 }], marks: [first, next] }],
  });
  const grown = assembleReplay({ header, dirs: [dirs[1]], lots: [lots[1]], steps: [later] }, young);
  const whole = assembleReplay({ header, dirs, lots, steps: [{ steps: [{ seq: 0 }], marks: [first] }, later] });
  expect(grown).toEqual({ ...whole, lineage: young.lineage });
  expect(assembleReplay({ header, dirs: [], lots: [], steps: [] }, young)).toEqual(young);
});

test('a made file keeps its related files through an undo and a redo', () => {
  const made = withMakings(madeUpReplay({ a: 1, b: 1 }), [{ path: 'b', exists: true, related: ['a', 'ignored'] }]);
  const undone = withMakings(made, [{ path: 'b', exists: false }]);
  const redone = withMakings(undone, [{ path: 'b', exists: true }]);
  expect([made, undone, redone].map(({ files }) => [...files.ghosts])).toEqual([[], [1], []]);
  expect([...redone.made]).toEqual([[1, [0]]]);
});
