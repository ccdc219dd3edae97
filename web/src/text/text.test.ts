import { expect, test } from 'vitest';
import { parseHunks } from './diff.ts';
import { formatClock, formatCount, formatShare, formatSpan, formatWhen } from './format.ts';
import { highlightLines, languageOf, sliceTokens } from './highlight.ts';
import { plain, splitPath, terminalText } from './plain.ts';

test('lines of a hunk are numbered as after the edit, or not at all', () => {
  const hunks = parseHunks('@@ -3,2 +4,2 @@\n a\n--b\n++c\n\\ No newline at end of file\n@@\n+d\n');
  expect(hunks.map((hunk) => hunk.map(({ kind, text, line }) => `${line} ${kind} ${text}`))).toEqual([
    ['4 context a', '5 removed -b', '5 added +c'],
    ['undefined added d'],
  ]);
});

test.each([
  ['-if kg > least:\n+if kg >= least:', ['', '=']],
  ['-x = price 🍎\n+x = prices 🍎', ['price', 'prices']],
  ['-    return one\n+    raise Error()', [undefined, undefined]],
  ['-a = 1\n+a = 2\n+a = 3', [undefined, undefined, undefined]],
])('the changed words of %j', (hunk, expected) => {
  const lines = parseHunks(`@@\n${hunk}`).flat();
  expect(lines.map(({ text, changed }) => changed && text.slice(...changed))).toEqual(expected);
});

test('highlighting keeps every character on its line', () => {
  const lines = highlightLines('/* a\nb */ let c\n\n<d>', languageOf('src.v2/A.TS'));
  expect(lines.map((line) => line.map(({ text }) => text).join(''))).toEqual(['/* a', 'b */ let c', '', '<d>']);
  expect(sliceTokens(lines[1] ?? [], 2, 7)).toEqual([
    { text: '*/', scope: 'hljs-comment' },
    { text: ' ' },
    { text: 'le', scope: 'hljs-keyword' },
  ]);
  expect(highlightLines('a', 'no such language')).toEqual([[{ text: 'a' }]]);
});

test('escapes, controls and reordering marks are dropped, and a redrawn line keeps its last state', () => {
  expect(plain('\u001b[31ma\u001b[0m\u0007\u202e\tb\r\n苹果')).toBe('a\tb\n苹果');
  expect(terminalText('10%\r100%\r\u001b[K\r\ndone\n\n')).toBe('100%\ndone');
  expect(splitPath('C:\\a/b.txt')).toEqual({ folder: 'C:\\a/', name: 'b.txt' });
});

test('figures never round to a falsehood', () => {
  expect([0, 0.001, 0.5, 0.999, 1].map(formatShare)).toEqual(['0%', '<1%', '50%', '99%', '100%']);
  expect([0, 59_999, 3_847_000].map(formatClock)).toEqual(['0:00', '0:59', '1:04:07']);
  expect([12, 180, 4320].map((minutes) => formatSpan(minutes * 60_000))).toEqual(['12 min', '3 hr', '3 days']);
});

test('a moment is as exact as it is recent', () => {
  const moments = [new Date(2026, 4, 9, 8, 5), new Date(2026, 4, 8), new Date(2025, 4, 9)];
  const told = moments.map((moment) => formatWhen(moment, new Date(2026, 4, 9, 12)).replace(/\s/, ' '));
  expect(told).toEqual(['8:05 AM', 'May 8', 'May 2025']);
});

test('counts are grouped as Intl groups them', () => {
  for (const count of [0, 999, 1000, 1005, 20_050, 999_999, 1_000_000, 1_234_567_890]) {
    expect(formatCount(count)).toBe(count.toLocaleString('en'));
  }
});
