import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Bench } from './bench.ts';
import { median, millisecondsOf, Sidecar } from './sidecar.ts';
import { writeLongLog } from './workloads.ts';

const MOMENTS = 7;
const HOVERS = 200;
const LOGS = {
  claude: '.claude/projects/-long/long.jsonl',
  codex: '.codex/sessions/2026/05/14/rollout-2026-05-14T10-00-00-long.jsonl',
};

/** Files of a 200 MB log at steps all over it, and then hovers on the whole file that it wrote the most lines of. */
export async function history(bench: Bench): Promise<void> {
  for (const agent of ['claude', 'codex'] as const) {
    const [log, repo] = [join(bench.scratch.home, LOGS[agent]), join(bench.scratch.root, agent)];
    for (const folder of [dirname(log), join(repo, '.git')]) mkdirSync(folder, { recursive: true });
    writeLongLog(agent, log, 200, repo);
    const report = (name: string, time: number, atMost?: number) =>
      bench.report(`${agent}: ${name}`, time, 'ms', atMost ? { atMost } : undefined);

    const { opening, times, written } = await Sidecar.run(bench.scratch, [repo], (sidecar) => readTexts(sidecar, log));
    report('opening the session', opening);
    report('a file at a step, median', median(times));
    report(`a file at a step, slowest of ${times.length}`, Math.max(...times), 100);

    const file = bench.scratch.write(join(agent, written.path), written.text);
    const [first, ...warm] = await Sidecar.run(bench.scratch, [repo], (sidecar) => hover(sidecar, file, written.lines));
    report('the first hover, with no index', first);
    report('a warm hover, median', median(warm));
    report(`a warm hover, slowest of ${warm.length}`, Math.max(...warm), 20);
  }
}

/** Every file that was read or edited, with its first request counted like the rest. */
async function readTexts(sidecar: Sidecar, log: string) {
  const start = performance.now();
  const { replay, stepCount } = await sidecar.ask('nightwalk/ui/open', { kind: 'log', path: log });
  const opening = performance.now() - start;
  const { files } = await sidecar.ask('nightwalk/ui/touches', { replay, played: stepCount });
  const paths = files.filter((file) => file.touch !== 'hit').map((file) => file.path);
  const times = [];
  for (const path of paths) {
    for (let moment = MOMENTS; moment > 0; moment--) {
      const played = Math.round((stepCount * moment) / MOMENTS);
      times.push(await millisecondsOf(() => sidecar.ask('nightwalk/ui/text', { replay, path, played })));
    }
  }
  let written = { path: '', text: '', lines: [] as number[] };
  for (const path of paths) {
    const spot = { replay, path, played: stepCount };
    const marks = await sidecar.ask('nightwalk/ui/marks', { ...spot, on: 'playhead' });
    const lines = marks.written.flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, n) => first + n),
    );
    const { text, gaps } = await sidecar.ask('nightwalk/ui/text', spot);
    if (text && gaps.length === 0 && lines.length > written.lines.length) written = { path, text, lines };
  }
  return { opening, times, written };
}

/** `lines` count from 1. */
async function hover(sidecar: Sidecar, file: string, lines: number[]): Promise<number[]> {
  const textDocument = { uri: pathToFileURL(file).href };
  const times = [];
  let answered = 0;
  for (let round = 0; round <= HOVERS; round++) {
    const position = { line: lines[Math.floor((round * lines.length) / (HOVERS + 1))] - 1, character: 0 };
    const ask = async () => {
      if (await sidecar.connection.sendRequest('textDocument/hover', { textDocument, position })) answered++;
    };
    times.push(await millisecondsOf(ask));
  }
  if (answered < HOVERS / 2) throw new Error(`Only ${answered} hovers on the agent's lines of ${file} said anything.`);
  return times;
}
