import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { pack, startCodeServer } from '../editor/support/code-server.ts';
import { Replay } from '../editor/support/replay.ts';
import { Workbench } from '../editor/support/workbench.ts';
import { chromiumLaunchOptions } from '../support/chromium.ts';
import type { Bench } from './bench.ts';

const STARTS = 5;
const REPLAYS = 100;
/** By then, both processes have loaded all their code. */
const WARM_UP = 10;

/** The packed extension in code-server: its cost at the start, and what a hundred replays leave behind. */
export async function editor(bench: Bench): Promise<void> {
  const { scratch } = bench;
  const repo = scratch.addRepository();
  scratch.addRecording('claude/showcase', { cwd: repo });
  const server = await startCodeServer(scratch, { vsix: await pack(join(scratch.root, 'nightwalk.vsix')) });
  // The map lives in the browser's process, and drawing it in software would take most of the time.
  const launch = chromiumLaunchOptions();
  const browser = await chromium.launch({ ...launch, args: [...(launch.args ?? []), '--disable-3d-apis'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, reducedMotion: 'reduce' });
    page.setDefaultTimeout(120_000);
    const workbench = new Workbench(page);
    await workbench.open(server.url, { folder: repo });
    await starts(bench, workbench);
    await replays(bench, workbench);
  } finally {
    await browser.close();
    await server.stop();
  }
}

async function starts(bench: Bench, workbench: Workbench) {
  const times: number[] = [];
  for (let start = 0; start < STARTS; start++) {
    await workbench.reload();
    await workbench.run('Developer: Show Running Extensions');
    const row = workbench.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Nightwalk' });
    times.push(Number(/(\d+)ms/.exec(await row.locator('.activation-time').innerText())?.[1]));
    await workbench.run('View: Close All Editor Groups');
  }
  bench.report('activation, median', times.sort((a, b) => a - b)[STARTS >> 1], 'ms', { atMost: 100 });
}

async function replays(bench: Bench, workbench: Workbench) {
  const replay = new Replay(workbench.page);
  const ps = (field: string, pid: number) => Number(execFileSync('ps', ['-o', `${field}=`, '-p', `${pid}`]));
  const sidecar = await workbench.sidecarPid();
  const processes = Object.entries({ sidecar, 'extension host': ps('ppid', sidecar) });
  const memoryAfter = async (count: number) => {
    for (let opened = 0; opened < count; opened++) {
      await workbench.run('Nightwalk: Replay the Latest Session');
      await replay.ui.getByRole('button', { name: /^\d+ findings$/ }).waitFor();
      await replay.close();
    }
    return processes.map(([, pid]) => (ps('rss', pid) * 1024) / 1e6);
  };
  const [early, late] = [await memoryAfter(WARM_UP), await memoryAfter(REPLAYS)];
  for (const [index, [name]] of processes.entries()) {
    bench.report(`${name}: memory after ${WARM_UP} replays`, early[index], 'MB');
    bench.report(`${name}: growth over ${REPLAYS} more`, late[index] - early[index], 'MB', { atMost: 30 });
  }
}
