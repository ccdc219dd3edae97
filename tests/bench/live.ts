import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from './bench.ts';
import { median, millisecondsOf, Sidecar } from './sidecar.ts';
import { type Agent, writeLongLog } from './workloads.ts';

const CALLS = 21;

const CALL: Record<Agent, (id: string, command: string) => object> = {
  claude: (id, command) => ({
    type: 'assistant',
    uuid: id,
    message: { id, content: [{ type: 'tool_use', id, name: 'Bash', input: { command } }] },
  }),
  codex: (id, cmd) => ({
    type: 'response_item',
    payload: { type: 'function_call', call_id: id, name: 'exec_command', arguments: JSON.stringify({ cmd }) },
  }),
};

/** From the write of one call to a 200 MB log, until a client that follows it has the step. */
export async function live(bench: Bench): Promise<void> {
  for (const agent of ['claude', 'codex'] as const) {
    const path = join(bench.scratch.root, 'long.jsonl');
    writeLongLog(agent, path, 200);
    const times = await Sidecar.run(bench.scratch, [], async (sidecar) => {
      const { replay } = await sidecar.ask('nightwalk/ui/open', { kind: 'log', path });
      await sidecar.ask('nightwalk/ui/follow', { replay });
      const times = [];
      for (let call = 0; call < CALLS; call++) {
        await sleep(500);
        const command = `cat notes-${call}.md`;
        const record = { timestamp: new Date().toISOString(), ...CALL[agent](`live_${call}`, command) };
        const told = sidecar.hear('nightwalk/ui/grown', ({ page }) => page.steps.at(-1)?.summary === command);
        const append = () => {
          appendFileSync(path, `${JSON.stringify(record)}\n`);
          return told;
        };
        times.push(await millisecondsOf(append));
      }
      return times;
    });
    bench.report(`${agent}: an appended call, median`, median(times), 'ms', { atMost: 100 });
    bench.report(`${agent}: an appended call, slowest of ${CALLS}`, Math.max(...times), 'ms');
  }
}
