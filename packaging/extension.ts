import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { NOTICES, notices, packagesIn } from './notices.ts';
import { BINARY_NAME, inProject } from './project.ts';

export const EXTENSION = inProject('vscode-extension');

/** Makes the extension's folder one that VS Code can run: its bundle, the built page and a binary. */
export async function assemble(binary: string, purpose: 'release' | 'debugging'): Promise<void> {
  rmSync(`${EXTENSION}/dist`, { recursive: true, force: true });
  rmSync(`${EXTENSION}/bin`, { recursive: true, force: true });
  cpSync(binary, `${EXTENSION}/bin/${BINARY_NAME}`, { dereference: true });
  cpSync(inProject('web/dist'), `${EXTENSION}/dist/web`, { recursive: true });
  cpSync(inProject('LICENSE'), `${EXTENSION}/LICENSE`);
  const { metafile } = await build({
    absWorkingDir: EXTENSION,
    entryPoints: ['src/extension.ts'],
    outfile: 'dist/extension.js',
    bundle: true,
    minify: purpose === 'release',
    sourcemap: purpose === 'debugging',
    keepNames: true,
    metafile: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  });
  writeFileSync(`${EXTENSION}/dist/${NOTICES}`, notices(packagesIn(metafile, EXTENSION)));
}
