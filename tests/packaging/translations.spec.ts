import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PROJECT } from '../support/scratch.ts';

type Bundle = Record<string, string>;

const EXTENSION = join(PROJECT, 'vscode-extension');
const read = (path: string) => readFileSync(join(EXTENSION, path), 'utf8');
const bundle = (path: string): Bundle => JSON.parse(read(path));

/** What a translation must carry over: arguments, icons, links' targets and code. */
const FIXED_PARTS = /\{\d\}|\$\([\w~-]+\)|\]\([^)]+\)|`[^`]+`/g;
const WORDED_FIELDS = /^(title|name|category|contents|description|markdownDescription|altText)$/;

function expectTranslated(english: Bundle, chinese: Bundle) {
  const fixedParts = (all: Bundle) =>
    Object.fromEntries(Object.entries(all).map(([key, words]) => [key, words.match(FIXED_PARTS)?.sort() ?? []]));
  expect(fixedParts(chinese)).toEqual(fixedParts(english));
  expect(Object.values(chinese).filter((words) => !/\p{sc=Han}/u.test(words))).toEqual([]);
}

test('every word of the manifest is in English and in Chinese', () => {
  const worded = new Set<string>();
  JSON.parse(read('package.json'), (field, value) => {
    if (WORDED_FIELDS.test(field) && typeof value === 'string' && !/^nightwalk$/i.test(value)) worded.add(value);
    return value;
  });
  const english = bundle('package.nls.json');
  expect(worded).toEqual(new Set(Object.keys(english).map((key) => `%${key}%`)));
  expectTranslated(english, bundle('package.nls.zh-cn.json'));
});

test('every message of the extension is in Chinese', () => {
  const files = readdirSync(join(EXTENSION, 'src'), { recursive: true, encoding: 'utf8' });
  const code = files.flatMap((file) => (file.endsWith('.ts') ? read(`src/${file}`) : [])).join('\n');
  // A message that is no plain literal cannot be looked up, and comes out here as a missing key.
  const messages = [...code.matchAll(/l10n\.t\(\s*(?:(['"])(.*?)\1)?/g)].map(([call, , message = call]) => message);
  expectTranslated(Object.fromEntries(messages.map((words) => [words, words])), bundle('l10n/bundle.l10n.zh-cn.json'));
});
