// Packs the extension for this platform, with the built page and a binary.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { NOTICES, notices, packagesIn } from './notices.ts';
import { BINARY_NAME, binaryAndOutput, inProject, PLATFORM } from './project.ts';

const [binary, vsix] = binaryAndOutput('vsix.ts BINARY OUT.vsix');
const inExtension = (path: string): string => inProject(`vscode-extension/${path}`);

rmSync(inExtension('dist'), { recursive: true, force: true });
rmSync(inExtension('bin'), { recursive: true, force: true });
cpSync(binary, inExtension(`bin/${BINARY_NAME}`), { dereference: true });
cpSync(inProject('web/dist'), inExtension('dist/web'), { recursive: true });
cpSync(inProject('LICENSE'), inExtension('LICENSE'));
const { metafile } = await build({
  absWorkingDir: inExtension('.'),
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.js',
  bundle: true,
  minify: true,
  keepNames: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
});
writeFileSync(inExtension(`dist/${NOTICES}`), notices(packagesIn(metafile, inExtension('.'))));
await createVSIX({
  cwd: inExtension('.'),
  packagePath: vsix,
  target: PLATFORM,
  dependencies: false,
  allowMissingRepository: true,
});
