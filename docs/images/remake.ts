// Remakes replay.png from the demo: `npx tsx docs/images/remake.ts`, after `make test` and with pngquant on PATH.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { startNightwalk } from '../../tests/support/binary.ts';
import { chromiumLaunchOptions } from '../../tests/support/chromium.ts';
import { MapCanvas } from '../../tests/support/map.ts';
import { Scratch } from '../../tests/support/scratch.ts';

const scratch = new Scratch();
const server = await startNightwalk(scratch, ['demo']);
const browser = await chromium.launch(chromiumLaunchOptions());
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 760 },
    deviceScaleFactor: 1.25,
    colorScheme: 'dark',
    reducedMotion: 'reduce',
  });
  await page.goto(server.url);
  await new MapCanvas(page).settled();
  await page.getByText('code.strip()').first().waitFor();
  const picture = execFileSync('pngquant', ['--speed', '1', '--strip', '-'], { input: await page.screenshot() });
  writeFileSync(join(import.meta.dirname, 'replay.png'), picture);
} finally {
  await browser.close();
  await server.stop();
  scratch.remove();
}
