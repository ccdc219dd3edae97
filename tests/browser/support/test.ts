import { chromiumLaunchOptions } from '../../support/chromium.ts';
import { test as base, expect } from '../../support/test.ts';
import { ReplayPage } from './replay-page.ts';

export { expect };

/** Half an editor, where the panels are below the map. The default viewport has them beside it. */
export const NARROW = { width: 640, height: 720 };

export const test = base.extend<{
  /** Runs a verb such as `demo`, and waits for its replay. */
  open: (...args: string[]) => Promise<ReplayPage>;
}>({
  open: ({ page, nightwalk }, use) =>
    use(async (...args) => {
      await page.goto((await nightwalk(...args)).url);
      await expect(page.getByRole('region', { name: 'Map' })).toBeVisible();
      return new ReplayPage(page);
    }),
});

const launch = chromiumLaunchOptions();

/** A browser with WebGL switched off. Drawing in software takes most of a test's time, and the panels need none of it. */
export const testWithoutMap = test.extend({
  launchOptions: [{ ...launch, args: [...(launch.args ?? []), '--disable-3d-apis'] }, { scope: 'worker' }],
});
