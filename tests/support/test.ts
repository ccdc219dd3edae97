import { test as base, expect } from '@playwright/test';
import { startNightwalk } from './binary.ts';
import { watchForFaults } from './faults.ts';
import { ModelServer } from './model-server.ts';
import type { Server } from './process.ts';
import { Scratch } from './scratch.ts';

export { expect };

interface Fixtures {
  scratch: Scratch;
  /** Starts the real binary in `scratch` until the test ends. */
  nightwalk: (...args: string[]) => Promise<Server>;
  /** A scripted model on loopback. */
  model: ModelServer;
  /** Must be empty when the test ends: a test that provokes a fault takes it out. */
  faults: string[];
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const scratch = new Scratch();
    await use(scratch);
    scratch.remove();
  },
  nightwalk: async ({ scratch }, use) => {
    const servers: Server[] = [];
    await use(async (...args) => {
      const server = await startNightwalk(scratch, args);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  model: async ({}, use) => {
    const model = await ModelServer.start();
    await use(model);
    await model.stop();
  },
  faults: [
    async ({ context }, use) => {
      const faults = watchForFaults(context);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
