// Prepares the extension for F5, with the debug binary and a source map.
import { assemble } from './extension.ts';
import { BINARY_NAME, inProject } from './project.ts';

await assemble(inProject(`target/debug/${BINARY_NAME}`), 'debugging');
