import type { ScopeMap } from '@nightwalk/schema';
import { expect, test } from 'vitest';
import { madeUpReplay } from '../playback/made-up.ts';
import { scopeTest, shapeOf, toggled } from './scope.ts';

const replay = madeUpReplay({ 'src/a': 1, 'src/ui/b': 1, 'srcs/c': 1, top: 1 });
const src = replay.dirs.idOf.get('src') ?? -1;
const scope: ScopeMap = { patterns: [], inside: [0, 1, 3], unvisited: [1], strays: [2], detours: [] };

test('a file that no whole folder holds gets a fence of its own', () => {
  expect(shapeOf(replay, scope)).toMatchObject({ folders: [src], loose: [3] });
  expect(shapeOf(replay, { ...scope, inside: [0] })).toMatchObject({ folders: [], loose: [0] });
  const inAnnex = { ...replay, files: { ...replay.files, x: replay.files.x.with(1, 99) } };
  expect(shapeOf(inAnnex, scope).loose).toEqual([1, 3]);
});

test('what the page has no lot for yet is left out', () => {
  const ahead = { ...scope, inside: [0, 1, 40], unvisited: [40], strays: [41] };
  expect(shapeOf(replay, ahead)).toEqual({ files: [0, 1], folders: [src], loose: [], unvisited: [], strays: [] });
});

test('a folder is inside with the folder round it, and not with one that its name starts like', () => {
  const inside = ['src', 'src/ui', 'srcs', 'top', 'srcs/c'].filter(scopeTest(replay, scope));
  expect(inside).toEqual(['src', 'src/ui', 'top']);
});

test('a click undoes the last one on that folder, and overrules those within it', () => {
  expect(toggled(['src/ui', 'srcs'], 'src', false)).toEqual(['srcs', 'src']);
  expect(toggled(['src'], 'src/ui', true)).toEqual(['src', '!src/ui']);
  expect(toggled(['src', '!src/ui'], 'src/ui', false)).toEqual(['src']);
  expect(toggled(['src', '!src/ui', 'srcs'], 'src', true)).toEqual(['srcs']);
});

test('a click changes nothing beyond its own folder', () => {
  expect(toggled(['src/**'], 'src', true)).toEqual([]);
  expect(toggled(['src', '!**/*.md'], 'src', true)).toEqual([]);
  expect(toggled(['!src'], 'src/ui', false)).toEqual(['**', '!src', 'src/ui']);
});
