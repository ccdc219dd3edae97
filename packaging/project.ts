import { join, resolve } from 'node:path';

export const PLATFORM = `${process.platform}-${process.arch}`;
export const BINARY_NAME = process.platform === 'win32' ? 'nightwalk.exe' : 'nightwalk';

export function inProject(path: string): string {
  return join(import.meta.dirname, '..', path);
}

/** The script's two arguments, as absolute paths. */
export function binaryAndOutput(usage: string): [binary: string, output: string] {
  const [binary, output, ...rest] = process.argv.slice(2);
  if (binary && output && rest.length === 0) return [resolve(binary), resolve(output)];
  console.error(`Usage: ${usage}`);
  process.exit(2);
}
