import { statSync } from 'node:fs';
import { join } from 'node:path';
import { BINARY } from '../support/binary.ts';
import type { Bench } from './bench.ts';
import { type Agent, writeLongLog } from './workloads.ts';

const TARGETS: { agent: Agent; timesJq: number; megabytes: number }[] = [
  { agent: 'claude', timesJq: 0.22, megabytes: 60 },
  { agent: 'codex', timesJq: 0.5, megabytes: 80 },
];

/** `nightwalk trace` beside `jq -c .type`, on logs of 200 MB. */
export function trace(bench: Bench): void {
  for (const { agent, timesJq, megabytes } of TARGETS) {
    const log = longLog(bench, agent, 200);
    const [ours, jq] = bench.race([BINARY, 'trace', log], ['jq', '-c', '.type', log]);
    bench.report(`${agent}: steps traced`, bench.json('trace', log).events.length, '');
    bench.report(`${agent}: jq`, jq.seconds, 's');
    bench.report(`${agent}: trace`, ours.seconds, 's');
    bench.report(`${agent}: trace beside jq`, ours.seconds / jq.seconds, '×', { atMost: timesJq });
    bench.report(`${agent}: peak memory`, ours.megabytes, 'MB', { atMost: megabytes });
  }
}

/** Ten times the log may cost little more for each byte. */
export function growth(bench: Bench): void {
  const sizes = [20, 200, 2000];
  for (const { agent } of TARGETS) {
    const logs = sizes.map((size) => longLog(bench, agent, size));
    const costs = bench.race(...logs.map((log) => [BINARY, 'trace', log]));
    const paces = costs.map((cost, index) => cost.seconds / statSync(logs[index]).size);
    for (const [index, size] of sizes.entries()) {
      bench.report(`${agent}: ${size} MB`, costs[index].seconds, 's');
      if (index === 0) continue;
      const name = `${agent}: time per byte, ${size} MB over ${sizes[index - 1]} MB`;
      bench.report(name, paces[index] / paces[index - 1], '×', { atMost: 1.25 });
    }
  }
}

/** One file for each size, so that the agents' logs do not add up on the disk. */
function longLog(bench: Bench, agent: Agent, megabytes: number): string {
  const log = join(bench.scratch.root, `${megabytes}.jsonl`);
  writeLongLog(agent, log, megabytes);
  return log;
}
