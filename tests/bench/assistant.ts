import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ReplaySource } from '@nightwalk/schema';
import { madeUpLog } from '../support/made-up-log.ts';
import type { Bench } from './bench.ts';
import { median, millisecondsOf, Sidecar } from './sidecar.ts';
import { wander } from './wander.ts';
import { monorepo, writeLongLog, writeTree } from './workloads.ts';

const STEPS = 50_000;
const FILES = 10_000;
const QUESTIONS = 9;
/** The Codex log has a little over 50,000 steps at this size. */
const REAL_MEGABYTES = 230;
/** From opening the panel to sending the first question. */
const TYPING_MS = 2000;

/** From a question to its whole request, masked and fitted to the usual budget. Nothing is sent. */
export async function assistant(bench: Bench): Promise<void> {
  const [tree, repo] = [monorepo(FILES), join(bench.scratch.root, 'monorepo')];
  writeTree(repo, tree);
  const path = bench.scratch.write('session.jsonl', madeUpLog(repo, wander(tree, STEPS)));
  await measure(bench, 'made up', { kind: 'log', path, repo });
  writeLongLog('codex', path, REAL_MEGABYTES);
  await measure(bench, 'codex', { kind: 'log', path });
}

function measure(bench: Bench, name: string, source: ReplaySource) {
  return Sidecar.run(bench.scratch, [], async (sidecar) => {
    await sidecar.ask('nightwalk/ui/useModel', { model: { kind: 'editor', name: 'none', budget: 24_000 } });
    const { replay, stepCount } = await sidecar.ask('nightwalk/ui/open', source);
    await sidecar.ask('nightwalk/ui/assistant', { replay });
    await setTimeout(TYPING_MS);
    const times: number[] = [];
    for (let asked = 0; asked < QUESTIONS; asked++) {
      const view = { playhead: Math.round(stepCount * (1 - asked / QUESTIONS)) };
      const question = { replay, conversation: 'bench', text: 'Why did the tests fail?', attachments: [], view };
      times.push(await millisecondsOf(() => sidecar.ask('nightwalk/ui/previewQuestion', question)));
    }
    bench.report(`${name}: steps`, stepCount, '');
    bench.report(`${name}: context, first question`, times[0], 'ms', { atMost: 100 });
    bench.report(`${name}: context, median`, median(times), 'ms', { atMost: 100 });
  });
}
