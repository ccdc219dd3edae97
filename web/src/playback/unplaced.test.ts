import { expect, test } from 'vitest';
import { madeUpReplay } from './made-up.ts';
import { fileAt } from './queries.ts';
import { unplacedEdits, withDiffs } from './unplaced.ts';

const edit = { file: 0, touch: 'edit' };

test('only an edit that is alone in its step and says nothing of its place is unplaced', () => {
  const others = [{ whole: true }, { splices: [] }, { change: 'delete' }, { touch: 'read' }];
  const steps = [...others.map((other) => ({ ...edit, ...other })), { targets: [edit, edit] }, edit];
  expect(unplacedEdits(madeUpReplay({ a: 9 }, steps))).toEqual([{ index: 5, file: 0 }]);
});

test('a diff lights the lines that it wrote, and shifts those that were lit', () => {
  const replay = madeUpReplay({ a: 31 }, [{ file: 0, touch: 'read', lines: [[25, 26]] }, edit]);
  const hunks = '@@ -1,3 +1,5 @@\n a\n-b\n+x\n+y\n+z\n c\n@@ -9,3 +11,2 @@\n i\n-j\n k\n';
  const { spans } = fileAt(withDiffs(replay, [{ index: 1, file: 0, hunks }]), 0, 2);
  expect(spans.map(({ touch, first, last }) => `${touch} ${first}-${last}`)).toEqual(['edit 2-4', 'read 26-27']);
});
