import { resolve } from 'node:path';
import { type Server, startServer } from './process.ts';
import { PROJECT, type Scratch } from './scratch.ts';

export const BINARY = resolve(PROJECT, process.env.NIGHTWALK_BIN || 'target/debug/nightwalk');

/** Runs a verb that serves the UI, such as `['open', log]`. The URL carries the token. */
export function startNightwalk(scratch: Scratch, args: string[]): Promise<Server> {
  return startServer(BINARY, [...args, '--no-open'], scratch.env);
}
