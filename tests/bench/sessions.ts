import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BINARY } from '../support/binary.ts';
import type { Bench } from './bench.ts';
import { millisecondsOf, Sidecar } from './sidecar.ts';
import { writeHome, writeLongLog } from './workloads.ts';

const STATED_SIZE = 2_000;
/** One that every session holds, one that none does, and one too short for the index's trigrams. */
const QUERIES = ['sync', 'no such words', '苹果'];
const IDLE_SECONDS = 20;

/** Listing and searching, beside J: the time of `jq -c .type` on the 200 MB Claude Code log. */
export async function sessions(bench: Bench): Promise<void> {
  const log = join(bench.scratch.root, 'long.jsonl');
  writeLongLog('claude', log, 200);
  const [{ seconds: j }] = bench.race(['jq', '-c', '.type', log]);
  rmSync(log);
  bench.report('J', j, 's');
  for (const count of [STATED_SIZE, 10 * STATED_SIZE]) {
    writeHome(bench.scratch.home, count);
    // Ten times the sessions may cost ten times as much.
    const report = (name: string, seconds: number, most: number) =>
      bench.report(`${count}: ${name}`, seconds / j, 'J', { atMost: (most * count) / STATED_SIZE });
    const cache = join(bench.scratch.home, '.cache');
    const list = [BINARY, 'sessions', '--json'];
    const [, cold, warm] = bench.race(['rm', '-rf', cache], list, list);
    bench.report(`${count}: sessions listed`, bench.json(...list.slice(1)).length, '', { atLeast: count });
    report('list, with no index', cold.seconds, 0.33);
    report('list, second run', warm.seconds, 0.04);

    const indexing = await millisecondsOf(async () => bench.json('sessions', '--json', '--search', QUERIES[1]));
    bench.report(`${count}: indexing`, indexing / 1000, 's');
    bench.report(`${count}: the index's size`, bytesIn(cache) / 1e6, 'MB');
    const searches = bench.race(...QUERIES.map((query) => [...list, '--search', query]));
    for (const [index, query] of QUERIES.entries()) report(`search for "${query}"`, searches[index].seconds, 0.04);
    await idle(bench, count);
  }
}

/** A sidecar that has listed the sessions, watches their folders and keeps the index. */
async function idle(bench: Bench, count: number): Promise<void> {
  await Sidecar.run(bench.scratch, [], async (sidecar) => {
    await sidecar.ask('nightwalk/ui/watchSessions', {});
    await sidecar.ask('nightwalk/ui/index', { run: true });
    let offset: number | undefined = 0;
    while (offset !== undefined) offset = (await sidecar.ask('nightwalk/sessions', { offset })).next;
    await sidecar.ask('nightwalk/ui/search', { query: { kind: 'text', text: QUERIES[0] } });
    // The runtime's spare threads end after ten seconds.
    await sleep(12_000);
    const pid = String(sidecar.process.pid);
    const before = processorMilliseconds(pid);
    await sleep(IDLE_SECONDS * 1000);
    const used = processorMilliseconds(pid) - before;
    bench.report(`${count}: idle, processor time in ${IDLE_SECONDS} s`, used, 'ms', { atMost: 1 });
    const megabytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', pid], { encoding: 'utf8' })) * 1.024e-3;
    bench.report(`${count}: idle, memory`, megabytes, 'MB', count === STATED_SIZE ? { atMost: 80 } : undefined);
  });
}

/** Linux counts it in nanoseconds for each thread. Elsewhere `ps` gives hundredths of a second. */
function processorMilliseconds(pid: string): number {
  const threads = `/proc/${pid}/task`;
  if (!existsSync(threads)) {
    const [minutes, seconds] = execFileSync('ps', ['-o', 'time=', '-p', pid], { encoding: 'utf8' }).split(':');
    return (Number(minutes) * 60 + Number(seconds)) * 1000;
  }
  const ofThread = (thread: string) => Number.parseInt(readFileSync(join(threads, thread, 'schedstat'), 'utf8'), 10);
  return readdirSync(threads).reduce((sum, thread) => sum + ofThread(thread), 0) / 1e6;
}

function bytesIn(folder: string): number {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
}
