// Packs the extension for this platform.
import { createVSIX } from '@vscode/vsce';
import { assemble, EXTENSION } from './extension.ts';
import { binaryAndOutput, PLATFORM } from './project.ts';

const [binary, vsix] = binaryAndOutput('vsix.ts BINARY OUT.vsix');
await assemble(binary, 'release');
await createVSIX({
  cwd: EXTENSION,
  packagePath: vsix,
  target: PLATFORM,
  dependencies: false,
  allowMissingRepository: true,
});
