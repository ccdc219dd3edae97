import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, createReadStream, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';
import { BINARY } from '../support/binary.ts';
import { PROJECT, Scratch } from '../support/scratch.ts';

const run = promisify(execFile);
const ARCHIVE = `nightwalk-${process.platform}-${process.arch}.tar.gz`;
const { version } = JSON.parse(readFileSync(join(PROJECT, 'vscode-extension/package.json'), 'utf8'));

/** A release as the workflow makes it, served as GitHub serves one. */
const test = base.extend<{ scratch: Scratch; release: Release }, { archives: string }>({
  archives: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const built = new Scratch();
      await run('npx', ['tsx', 'packaging/archive.ts', BINARY, built.home], { cwd: PROJECT });
      await use(built.home);
      built.remove();
    },
    { scope: 'worker' },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  scratch: async ({}, use) => {
    const scratch = new Scratch();
    await use(scratch);
    scratch.remove();
  },
  release: async ({ archives, scratch }, use) => {
    const folder = join(scratch.root, 'release');
    const asked: string[] = [];
    const server = createServer(({ url = '' }, response) => {
      asked.push(url);
      const [, tag, name] = /^\/releases\/(latest\/download|download\/[^/]+)\/([^/]+)$/.exec(url) ?? [];
      if (tag === 'latest/download')
        response.writeHead(302, { location: `/releases/download/v${version}/${name}` }).end();
      else if (tag === `download/v${version}`) createReadStream(join(folder, name)).pipe(response);
      else response.writeHead(404).end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cpSync(archives, folder, { recursive: true });
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/releases`;
    await run(join(PROJECT, 'packaging/finish-release.sh'), [folder, url]);
    const install = (env = {}) => run('sh', [join(folder, 'install.sh')], { env: { ...scratch.env, ...env } });
    await use({ folder, asked, install });
    server.close();
  },
});

interface Release {
  folder: string;
  asked: string[];
  install(env?: NodeJS.ProcessEnv): Promise<{ stdout: string }>;
}

test('the latest release goes to ~/.local/bin, and runs', async ({ release, scratch }) => {
  const { stdout } = await release.install();
  const folder = join(scratch.home, '.local/bin');
  expect(stdout).toContain(`Installed nightwalk ${version} in ${folder}.`);
  expect(stdout).toContain('not on your PATH');
  expect(readdirSync(folder)).toEqual(['nightwalk']);
  const log = scratch.addRecording('claude/bugfix');
  const traced = await run(join(folder, 'nightwalk'), ['trace', log], { env: scratch.env });
  expect(JSON.parse(traced.stdout).session.harness).toBe('claude-code');
});

test('INSTALL_DIR and VERSION are honoured, and an older binary is replaced', async ({ release, scratch }) => {
  const binary = scratch.write(`my "tools" $HOME/nightwalk`, 'old');
  const INSTALL_DIR = join(binary, '..');
  const { stdout } = await release.install({
    INSTALL_DIR,
    VERSION: version,
    PATH: `${INSTALL_DIR}:${process.env.PATH}`,
  });
  expect(stdout).not.toContain('PATH');
  expect(release.asked).toEqual(['checksums.txt', ARCHIVE].map((name) => `/releases/download/v${version}/${name}`));
  expect(readFileSync(binary).equals(readFileSync(BINARY))).toBe(true);
  expect(existsSync(join(scratch.home, '.local'))).toBe(false);
});

test('whatever goes wrong is named, and the installed binary stays', async ({ release, scratch }) => {
  const binary = scratch.write('home/.local/bin/nightwalk', 'old');
  await expect(release.install({ VERSION: '9.9.9' })).rejects.toThrow('v9.9.9/checksums.txt cannot be downloaded');
  await expect(release.install({ VERSION: '../x' })).rejects.toThrow('VERSION must be like');
  await expect(release.install({ INSTALL_DIR: binary })).rejects.toThrow('cannot be written');
  appendFileSync(join(release.folder, ARCHIVE), '\0');
  await expect(release.install()).rejects.toThrow('does not match its checksum');
  scratch.write('release/checksums.txt', '');
  await expect(release.install()).rejects.toThrow(`does not list ${ARCHIVE}`);
  const unreleased = run('sh', [join(PROJECT, 'packaging/install.sh')], { env: scratch.env });
  await expect(unreleased).rejects.toThrow('Set RELEASES_URL');
  expect(readdirSync(join(binary, '..'))).toEqual(['nightwalk']);
  expect(readFileSync(binary, 'utf8')).toBe('old');
});

test('the archive credits the libraries in the binary and in its page', async ({ archives }) => {
  const unpacked = await run('tar', ['-xzOf', join(archives, ARCHIVE), 'ThirdPartyNotices.txt'], {
    maxBuffer: 1 << 24,
  });
  for (const library of [/^serde \d/m, /^tree-sitter-rust \d/m, /three/]) expect(unpacked.stdout).toMatch(library);
  expect(unpacked.stdout).not.toMatch(/^proptest \d/m);
});
