// Packs the extension for this platform, with the built web UI and a binary: node pack.mjs BINARY OUT.vsix
import { cpSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

const [binary, vsix] = process.argv.slice(2).map((path) => resolve(path));
if (!vsix) {
  console.error('Usage: node pack.mjs BINARY OUT.vsix');
  process.exit(2);
}
const here = (path) => join(import.meta.dirname, path);

rmSync(here('dist'), { recursive: true, force: true });
rmSync(here('bin'), { recursive: true, force: true });
cpSync(binary, here(process.platform === 'win32' ? 'bin/nightwalk.exe' : 'bin/nightwalk'), { dereference: true });
cpSync(here('../web/dist'), here('dist/web'), { recursive: true });
cpSync(here('../LICENSE'), here('LICENSE'));
await build({
  entryPoints: [here('src/extension.ts')],
  outfile: here('dist/extension.js'),
  bundle: true,
  minify: true,
  keepNames: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
});
await createVSIX({
  cwd: here('.'),
  packagePath: vsix,
  target: `${process.platform}-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
});
