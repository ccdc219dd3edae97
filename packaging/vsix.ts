// Packs the extension for this platform.
import { readFileSync, writeFileSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';
import { assemble, EXTENSION } from './extension.ts';
import { binaryAndOutput, PLATFORM } from './project.ts';

const [binary, vsix] = binaryAndOutput('vsix.ts BINARY OUT.vsix');
await assemble(binary, 'release');

// The Marketplace shows pictures only from an HTTPS address, and vsce refuses any other. Only a release has one.
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = process.env;
const baseImagesUrl = server && repository && commit && `${server}/${repository}/raw/${commit}/vscode-extension`;
const page = readFileSync(`${EXTENSION}/README.md`, 'utf8');
const readmePath = 'dist/README.md';
writeFileSync(`${EXTENSION}/${readmePath}`, baseImagesUrl ? page : page.replace(/^!\[.*\)\s+/gm, ''));

await createVSIX({
  cwd: EXTENSION,
  packagePath: vsix,
  target: PLATFORM,
  readmePath,
  baseImagesUrl,
  dependencies: false,
  allowMissingRepository: true,
});
