import { describe, expect, test } from 'vitest';
import { dice, madeUpReplay } from './made-up.ts';
import {
  countsAt,
  fileAt,
  lastStanding,
  linesLastTouched,
  outsideAt,
  shareRead,
  touchedAt,
  visitsOf,
} from './queries.ts';

const read = (file, first, last, more = {}) => ({ file, touch: 'read', lines: [[first, last]], ...more });
const hit = (file, line) => ({ file, touch: 'hit', lines: [[line, line]] });
const edit = (file, at, removed, added) => ({
  file,
  touch: 'edit',
  lines: added ? [[at, at + added - 1]] : [],
  splices: [{ at, removed, added }],
});
const spansOf = ({ spans }) =>
  spans.map(({ touch, guess, first, last }) => `${touch}${guess ? '?' : ''} ${first}-${last}`);

describe('a file at the playhead', () => {
  test('keeps its deepest touch, and counts a step once', () => {
    const replay = madeUpReplay({ a: 50 }, [hit(0, 3), { targets: [read(0, 1, 9), edit(0, 2, 1, 1)] }, hit(0, 40)]);
    const states = [0, 1, 2, 3].map((playhead) => fileAt(replay, 0, playhead));
    expect(states.map(({ touch, visits }) => [touch, visits])).toEqual([
      [undefined, 0],
      ['hit', 1],
      ['edit', 2],
      ['edit', 3],
    ]);
    expect(spansOf(states[3])).toEqual(['read 1-1', 'edit 2-2', 'read 3-9', 'hit 40-40']);
  });

  test('is a guess until a fact goes as deep', () => {
    const steps = [hit(0, 1), read(0, 1, 9, { weak: true }), read(0, 5, 6), read(0, 1, 9, { weak: true })];
    const replay = madeUpReplay({ a: 9 }, steps);
    expect([1, 2, 3, 4].map((playhead) => fileAt(replay, 0, playhead).guess)).toEqual([false, true, false, false]);
    expect(spansOf(fileAt(replay, 0, 4))).toEqual(['read? 1-4', 'read 5-6', 'read? 7-9']);
  });

  test('has the length that it had then, worked back from today', () => {
    const replay = madeUpReplay({ a: 30 }, [{ file: 0, touch: 'read', whole: true }, edit(0, 5, 0, 10)]);
    expect(spansOf(fileAt(replay, 0, 1))).toEqual(['read 1-20']);
    expect(spansOf(fileAt(replay, 0, 2))).toEqual(['read 1-4', 'edit 5-14', 'read 15-30']);
  });

  test('loses the light of lines that it no longer has', () => {
    const replay = madeUpReplay({ a: 5 }, [read(0, 3, 90), { file: 0, touch: 'edit', fileLines: 5 }]);
    expect(spansOf(fileAt(replay, 0, 2))).toEqual(['read 3-5']);
  });

  test('takes its lines along when it is renamed', () => {
    const rename = { file: 1, touch: 'edit', change: 'rename', from: 'old' };
    const steps = [read(0, 10, 20, { fileLines: 40 }), read(1, 1, 2), rename, edit(1, 1, 0, 2)];
    const replay = madeUpReplay({ old: 40, new: 42 }, steps, { ghosts: [0] });
    expect([2, 3].map((playhead) => fileAt(replay, 0, playhead).deleted)).toEqual([false, true]);
    expect(spansOf(fileAt(replay, 1, 4))).toEqual(['edit 1-2', 'read 12-22']);
  });

  test('starts afresh when it is deleted and made again', () => {
    const create = { file: 0, touch: 'edit', change: 'create', fileLines: 3 };
    const replay = madeUpReplay({ a: 3 }, [
      read(0, 1, 9),
      { file: 0, touch: 'edit', change: 'delete' },
      hit(0, 1),
      create,
    ]);
    expect([1, 2, 3, 4].map((playhead) => fileAt(replay, 0, playhead).deleted)).toEqual([false, true, true, false]);
    expect(fileAt(replay, 0, 4)).toMatchObject({ spans: [], length: 3 });
  });

  test('is marked by a failure, but not lit by it', () => {
    const replay = madeUpReplay({ meant: 1, edited: 1, listed: 1 }, [
      { outcome: 'interrupted', attempted: [0] },
      { outcome: 'failed', attempted: [0] },
      { check: 'failed', targets: [edit(1, 1, 1, 1), hit(2, 1)] },
    ]);
    expect(fileAt(replay, 0, 1).failures).toBe(0);
    expect(touchedAt(replay, 3).map(({ state }) => [state.touch, state.failures])).toEqual([
      [undefined, 1],
      ['edit', 1],
      ['hit', 0],
    ]);
  });

  test("shows one agent's light under a lens, moved by everyone's edits", () => {
    const replay = madeUpReplay({ a: 25 }, [{ agent: 1, targets: [read(0, 10, 12)] }, edit(0, 1, 0, 5)]);
    expect(fileAt(replay, 0, 2, 1)).toMatchObject({ touch: 'read', visits: 1 });
    expect(spansOf(fileAt(replay, 0, 2, 1))).toEqual(['read 15-17']);
    expect(fileAt(replay, 0, 1, 0).touch).toBeUndefined();
    expect(visitsOf(replay, 0, 1).map((visit) => visit.index)).toEqual([0]);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])('agrees with a file that is edited line by line (seed %i)', (seed) => {
    const roll = dice(seed);
    const depth = { undefined: 0, hit: 1, read: 2, edit: 3 };
    const lines = Array(60).fill(undefined);
    const [steps, expected] = [[], []];
    for (let count = 0; count < 60; count++) {
      const first = 1 + roll(lines.length);
      const size = roll(Math.min(8, lines.length - first + 1));
      const step = [hit(0, first), read(0, first, first + size), edit(0, first, size, roll(8))][roll(3)];
      if (step.splices) lines.splice(first - 1, size, ...Array(step.splices[0].added).fill('edit'));
      for (const [from, to] of step.lines) {
        for (let at = from - 1; at < to; at++) if (depth[step.touch] > depth[lines[at]]) lines[at] = step.touch;
      }
      steps.push(step);
      expected.push([...lines]);
    }
    const replay = madeUpReplay({ a: lines.length }, steps);
    expected.forEach((truth, index) => {
      const { spans, length } = fileAt(replay, 0, index + 1);
      const touchOf = (_, at) => spans.find(({ first, last }) => first <= at + 1 && at + 1 <= last)?.touch;
      expect(Array.from({ length }, touchOf)).toEqual(truth);
    });
  });
});

test('counts each file once, by its deepest touch, and no ghost as unvisited', () => {
  const steps = [hit(0, 1), hit(1, 1), edit(0, 1, 1, 1), { agent: 1, targets: [read(2, 1, 1)] }];
  const replay = madeUpReplay({ a: 1, b: 1, gone: 1, d: 1 }, steps, { ghosts: [2] });
  expect(countsAt(replay, 0)).toEqual({ edit: 0, read: 0, hit: 0, unvisited: 3 });
  expect(countsAt(replay, 2)).toEqual({ edit: 0, read: 0, hit: 2, unvisited: 1 });
  expect(countsAt(replay, 4)).toEqual({ edit: 1, read: 1, hit: 1, unvisited: 1 });
  expect(countsAt(replay, 4, 1)).toEqual({ edit: 0, read: 1, hit: 0, unvisited: 3 });
});

test('visits include the steps that only meant to touch the file', () => {
  const replay = madeUpReplay({ a: 9, b: 9 }, [read(0, 1, 2), read(1, 1, 2), { outcome: 'failed', attempted: [0] }]);
  expect(visitsOf(replay, 0)).toEqual([
    { index: 0, targets: [read(0, 1, 2)], failed: false },
    { index: 2, targets: [], failed: true },
  ]);
});

test('the share read leaves out what a search showed, and is unknown when the log names no lines', () => {
  const replay = madeUpReplay({ a: 100 }, [hit(0, 99), { file: 0, touch: 'read' }, read(0, 1, 20), read(0, 11, 25)]);
  expect([0, 1, 2, 3, 4].map((playhead) => shareRead(fileAt(replay, 0, playhead)))).toEqual([
    0,
    0,
    undefined,
    0.2,
    0.25,
  ]);
});

describe('where to open a file', () => {
  test('is the lines last read or edited by the playhead', () => {
    const replay = madeUpReplay({ a: 110 }, [hit(0, 7), read(0, 40, 50), hit(0, 90), edit(0, 1, 0, 10)]);
    expect([0, 1, 2, 3, 4].map((playhead) => linesLastTouched(fileAt(replay, 0, playhead)))).toEqual([
      undefined,
      [7, 7],
      [40, 50],
      [40, 50],
      [1, 10],
    ]);
  });

  test('is the place of lines that an edit only removed', () => {
    const replay = madeUpReplay({ a: 97 }, [read(0, 1, 100), edit(0, 60, 3, 0)]);
    expect(linesLastTouched(fileAt(replay, 0, 2))).toEqual([60, 60]);
  });

  test('is just before its deletion, for as long as it is gone', () => {
    const change = (change) => ({ file: 0, touch: 'edit', change });
    const replay = madeUpReplay({ a: 9 }, [read(0, 1, 2), change('delete'), hit(0, 1), change('create')]);
    expect([0, 1, 2, 3, 4].map((playhead) => lastStanding(replay, 0, playhead))).toEqual([0, 1, 1, 1, 4]);
  });
});

test('outside files keep their deepest touch and their steps', () => {
  const outside = (path, touch, agent = 0) => ({ agent, outside: [{ path, touch, scope: 'tmp' }] });
  const replay = madeUpReplay({}, [outside('/tmp/a', 'edit'), outside('/tmp/b', 'hit', 1), outside('/tmp/a', 'read')]);
  expect(outsideAt(replay, 0)).toEqual([]);
  expect(outsideAt(replay, 3, 0)).toEqual([{ path: '/tmp/a', scope: 'tmp', touch: 'edit', steps: [0, 2] }]);
  expect(outsideAt(replay, 2).map((file) => file.path)).toEqual(['/tmp/a', '/tmp/b']);
});
