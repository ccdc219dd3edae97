import type { Finding, ReviewFile, TickState } from '@nightwalk/schema';
import { expect, test } from 'vitest';
import { madeUpReplay } from '../playback/made-up.ts';
import { stepAxis } from './axis.ts';
import { nextUnticked, pinsOf, rank, stackOnAxis } from './findings.ts';

/** Its evidence is each path in turn, from the step at `position` on. */
function finding(id: string, position: number, paths: string[] = [], dismissed = false): Finding {
  const evidence = (paths.length ? paths : [undefined]).map((path, at) => ({
    path,
    position: position + at,
    step: '',
    note: '',
  }));
  return { id, kind: 'churn', severity: 'low', message: '', paths, steps: [], positions: [], evidence, dismissed };
}

test('ranks count only the findings that stand', () => {
  const ranked = rank([finding('a', 0, [], true), finding('b', 0), finding('c', 0)]);
  expect(ranked.map(({ id, rank }) => `${rank}${id}`)).toEqual(['1b', '2c']);
});

test('a file carries one pin, and a finding moves on to a file that is free', () => {
  const ranked = rank([
    finding('a', 4, ['x', 'y']),
    finding('b', 0, ['x', 'z']),
    finding('c', 0, ['x']),
    finding('d', 0),
  ]);
  const pins = (chosen?: string) => pinsOf(ranked, chosen).map(({ path, rank, from }) => [path, rank, from]);
  expect(pins()).toEqual([
    ['x', 1, 5],
    ['z', 2, 2],
  ]);
  expect(pins('b')).toEqual([
    ['x', 2, 0],
    ['z', 2, 0],
    ['y', 1, 6],
  ]);
});

test('on the deck, a finding gives way to a graver one near it', () => {
  const axis = stepAxis(
    madeUpReplay(
      {},
      Array.from({ length: 100 }, () => ({})),
    ).steps,
  );
  const stacks = stackOnAxis(rank([finding('a', 50), finding('b', 9), finding('c', 48), finding('d', 54)]), axis, 0.03);
  expect(stacks.map(({ findings }) => findings.map(({ id }) => id).join(''))).toEqual(['b', 'ac', 'd']);
  expect(stacks[1]?.place).toBeCloseTo(0.505);
});

test('the walk goes round to what was passed over, and back to a tick that is stale', () => {
  const files = (...ticks: TickState[]) => ticks.map((tick, at) => ({ path: `${at}`, tick }) as ReviewFile);
  expect(nextUnticked(files('ticked', 'open', 'open'))?.path).toBe('1');
  expect(nextUnticked(files('open', 'ticked', 'stale'), '0')?.path).toBe('2');
  expect(nextUnticked(files('open', 'ticked', 'ticked'), '1')?.path).toBe('0');
  expect(nextUnticked(files('ticked', 'ticked'), '0')).toBeUndefined();
});
