import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { watchForFaults } from '../../support/faults.ts';
import { ModelServer } from '../../support/model-server.ts';
import { Scratch } from '../../support/scratch.ts';
import { startCodeServer, writeMachineSettings } from './code-server.ts';
import { Replay } from './replay.ts';
import { type Opening, Workbench } from './workbench.ts';

export { expect };

export interface Editor {
  scratch: Scratch;
  /** The workspace folder: the recordings' repository. */
  repo: string;
  workbench: Workbench;
  replay: Replay;
  /** Of code-server. */
  url: string;
}

interface Fixtures {
  editor: Editor;
  model: ModelServer;
  /** Opens another window of the same editor, until the test ends. */
  newWindow: (opening: Opening) => Promise<Pick<Editor, 'workbench' | 'replay'>>;
}

/**
 * VS Code is slow to start, so the tests share one window. Each begins with no tab, log, conversation or setting
 * of another's; after a failure, Playwright starts a new worker and with it a new editor.
 */
export const test = base.extend<Fixtures, { shared: Editor & { faults: string[] } }>({
  launchOptions: [
    // Compositing the workbench through software GL costs more than drawing the map does.
    ({ launchOptions }, use) =>
      use({ ...launchOptions, args: [...(launchOptions.args ?? []), '--disable-gpu-compositing'] }),
    { scope: 'worker' },
  ],
  shared: [
    async ({ browser }, use) => {
      const scratch = new Scratch();
      const repo = scratch.addRepository();
      const server = await startCodeServer(scratch);
      try {
        const context = await browser.newContext({ viewport: { width: 1100, height: 640 }, reducedMotion: 'reduce' });
        const faults = watchForFaults(context);
        const page = await context.newPage();
        const workbench = new Workbench(page);
        await workbench.open(server.url, { folder: repo });
        await use({ scratch, repo, workbench, replay: new Replay(page), url: server.url, faults });
        await context.close();
      } finally {
        await server.stop();
        scratch.remove();
      }
    },
    { scope: 'worker', timeout: 360_000 },
  ],
  editor: async ({ shared: { faults, ...editor } }, use) => {
    await use(editor);
    expect(faults.splice(0)).toEqual([]);
    if (test.info().status !== 'passed') return;
    await editor.workbench.run('View: Close All Editor Groups');
    await expect(editor.workbench.tab(/./)).toHaveCount(0);
    for (const folder of ['.claude', '.codex', '.local/share/opencode', '.local/share/nightwalk']) {
      rmSync(join(editor.scratch.home, folder), { recursive: true, force: true });
    }
    for (const entry of readdirSync(editor.repo)) rmSync(join(editor.repo, entry), { recursive: true });
    editor.scratch.addRepository();
    writeMachineSettings(editor.scratch, {});
  },
  newWindow: async ({ editor }, use) => {
    const pages: Page[] = [];
    await use(async (opening) => {
      const page = await editor.workbench.page.context().newPage();
      pages.push(page);
      const workbench = new Workbench(page);
      await workbench.open(editor.url, opening);
      return { workbench, replay: new Replay(page) };
    });
    // The server keeps the extensions of a window that vanishes without a word.
    for (const page of pages) await page.goto('about:blank').then(() => page.close());
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  model: async ({}, use) => {
    const model = await ModelServer.start();
    await use(model);
    await model.stop();
  },
});
