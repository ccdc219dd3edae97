import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PROJECT } from '../support/scratch.ts';

const inExtension = (path: string) => join(PROJECT, 'vscode-extension', path);
const read = (path: string) => readFileSync(inExtension(path), 'utf8');
const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, part = '']) => part);

test('the walkthrough and the Marketplace page name only commands and pictures that exist', () => {
  const { commands, views, walkthroughs } = JSON.parse(read('package.json')).contributes;
  const known = [
    ...commands.map(({ command }: { command: string }) => command),
    ...views.nightwalk.map(({ id }: { id: string }) => `${id}.focus`),
  ];
  const steps = JSON.stringify(walkthroughs);
  const named = captured(steps + read('package.nls.json'), /command:(nightwalk[\w.]+)/gi);
  expect(known).toEqual(expect.arrayContaining(named));

  const pictures = [...captured(steps, /"image":"(.+?)"/g), ...captured(read('README.md'), /^!\[.*\]\((.+)\)$/gm)];
  expect(pictures).toContain('media/walkthrough/map.png');
  expect(pictures.filter((path) => !existsSync(inExtension(path)))).toEqual([]);
});

test('every setting is described, and the manual names every setting and command', () => {
  const { commands, configuration } = JSON.parse(read('package.json')).contributes;
  const settings = Object.keys(configuration.properties);
  expect(settings.filter((id) => !configuration.properties[id].markdownDescription)).toEqual([]);

  const manual = read('../docs/editor.md');
  const words = JSON.parse(read('package.nls.json'));
  const named = (commands as { command: string; title: string }[])
    .filter(({ command }) => !command.startsWith('_'))
    .flatMap(({ command, title }) => [`\`${command}\``, words[title.slice(1, -1)]]);
  expect([...settings.map((id) => `\`${id}\``), ...named].filter((name) => !manual.includes(name))).toEqual([]);
});
