import { expect, test, vi } from 'vitest';
import { english } from './en/index.ts';
import { languageFor } from './language.ts';
import { chinese } from './zh-cn/index.ts';

/** Each argument is a number that shows in the words, whether it stands for a count or for a text. */
const MARKS = [701, 702, 703, 704];
/** For the functions that take something else. */
const SAMPLES: Record<string, unknown[]> = {
  lines: [[[701, 702]]],
  range: [[701, 702]],
  'findings.name': [701, 'high', 702, 703],
  'findings.stack': [[701, 702]],
  'changes.tag': ['rename', 701],
  'share.masked': [{ secrets: 701, names: 702, withheld: 703 }],
  'share.file': [{ name: 701, bytes: 702e6 }],
  'exported.without': [['prompts', 'diffs', 'outputs']],
};
/** Names, what is typed into a terminal, and what holds no word. */
const SAME_IN_ALL =
  /^(product|range|harness\..*|model\.(example|options\.\d\.0)|share\.(count|file)|compare\.(sides\.\d|title))$/;

function wordsByKey(value: unknown, key = ''): [string, string][] {
  if (typeof value === 'function') return [[key, value(...(SAMPLES[key] ?? MARKS))]];
  if (typeof value === 'string') return [[key, value]];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => wordsByKey(inner, key ? `${key}.${name}` : name));
}

const source = new Map(wordsByKey(english));
const translation = new Map(wordsByKey(chinese));

test('Chinese has the keys that English has, and no other', () => {
  expect([...translation.keys()].sort()).toEqual([...source.keys()].sort());
});

test('nothing is left in English', () => {
  const left = [...translation].filter(([key, words]) => !SAME_IN_ALL.test(key) && !/\p{sc=Han}/u.test(words));
  expect(left).toEqual([]);
});

test('a translation shows every argument that the English shows', () => {
  const shown = (all: typeof source) =>
    Object.fromEntries([...all].map(([key, words]) => [key, words.match(/70\d|undefined|NaN/g)?.sort()]));
  expect(shown(translation)).toEqual(shown(source));
});

test('only Simplified Chinese gets Chinese', () => {
  const simplified = ['zh', 'zh-cn', 'zh-CN', 'zh-SG', 'zh-Hans', 'zh-Hans-HK'];
  const others = ['zh-tw', 'zh-HK', 'zh-Hant', 'zh-Hant-CN', 'zha', 'ja', 'en-US@posix', ''];
  expect([...simplified, ...others].filter((locale) => languageFor(locale) === 'zh-CN')).toEqual(simplified);
});

test('dates and numbers follow the language, which cannot change once it is in use', async () => {
  vi.resetModules();
  const { speak } = await import('./language.ts');
  speak('zh-cn');
  const { formatAge, formatCompact, formatWhen } = await import('./format.ts');
  const { t } = await import('./strings.ts');
  expect(formatCompact(25_000)).toBe('2.5万');
  expect(formatWhen(new Date(2026, 4, 8), new Date(2026, 4, 9))).toBe('5月8日');
  expect(formatAge(5 * 60_000, t.rail.ages)).toBe('5 分钟前');
  expect(() => speak('en')).toThrow();
});
