import { expect, test } from 'vitest';
import { madeUpReplay } from '../playback/made-up.ts';
import { captionText } from './caption.ts';
import { factsOf } from './file-facts.ts';
import { historyOf } from './file-history.ts';
import { type FileKind, listFiles } from './file-list.ts';
import { findPlaces } from './find.ts';

const replay = madeUpReplay({ 'price/a.py': 20, 'reprice.py': 5, 'x/price.py': 5, 'price.md': 5 }, [
  { action: 'read', targets: [{ file: 0, touch: 'read', lines: [[1, 5]] }] },
  { action: 'edit', outcome: 'failed', attempted: [0] },
  {
    action: 'edit',
    summary: 'sed -i',
    targets: [
      { file: 2, touch: 'edit' },
      { file: 0, touch: 'read', weak: true },
    ],
  },
  { action: 'read', outside: [{ path: '/etc/hosts', scope: 'other', touch: 'read' }] },
]);

test.each<[FileKind, string[]]>([
  ['touched', ['x/price.py', 'price/a.py', '/etc/hosts']],
  ['read', ['price/a.py']],
  ['unvisited', ['reprice.py', 'price.md']],
  ['outside', ['/etc/hosts']],
])('the %s files', (kind, paths) => {
  expect(listFiles(replay, undefined, { kind, query: '' })).toEqual(paths);
});

test('finding prefers the start of a name, then a deeper touch, then a shorter path', () => {
  const found = (most: number) => findPlaces(replay, 'PRICE', most).map(({ path }) => path);
  expect(found(9)).toEqual(['x/price.py', 'price', 'price.md', 'reprice.py', 'price/a.py']);
  expect(found(2)).toEqual(['x/price.py', 'price']);
});

test("a file's facts are those at the playhead", () => {
  const words = (path: string, playhead: number) => factsOf(replay, path, playhead, undefined).words.join(', ');
  expect(words('price/a.py', 2)).toMatch(/, 1 visit, 1 failure$/);
  expect(words('/etc/hosts', 3)).toBe('unvisited, outside the repository');
  expect(words('/etc/hosts', 4)).toBe('read, 1 visit, outside the repository');
});

test('a history says what each step did to this file, and from when its lines are in doubt', () => {
  const { playheads, captionAt, linesAt, vagueFrom } = historyOf(replay, 'price/a.py', undefined);
  const captions = playheads.flatMap((_, visit) => captionAt(visit) ?? []).map(captionText);
  expect(captions).toEqual(['#0 Read lines 1–5', '#1 Tried to edit (failed)', '#2 Read (inferred)']);
  expect(linesAt(0)).toMatchObject({ length: 20, spans: [{ first: 1, last: 5 }] });
  expect(vagueFrom).toBe(3);
});
