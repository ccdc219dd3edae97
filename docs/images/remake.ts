// Remakes the README's and the walkthrough's pictures from the demo: `npx tsx docs/images/remake.ts`, after `make test`
// and with pngquant on PATH.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Locator, type Page } from '@playwright/test';
import { ReplayPage } from '../../tests/browser/support/replay-page.ts';
import { ReviewTab } from '../../tests/browser/support/review-tab.ts';
import { startNightwalk } from '../../tests/support/binary.ts';
import { chromiumLaunchOptions } from '../../tests/support/chromium.ts';
import { MapCanvas } from '../../tests/support/map.ts';
import { PROJECT, Scratch } from '../../tests/support/scratch.ts';

const scratch = new Scratch();
const server = await startNightwalk(scratch, ['demo']);
const browser = await chromium.launch(chromiumLaunchOptions());

async function openDemo(width: number, height: number, deviceScaleFactor: number): Promise<Page> {
  const looks = { colorScheme: 'dark', reducedMotion: 'reduce', locale: 'en-US' } as const;
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor, ...looks });
  await page.goto(server.url);
  await new MapCanvas(page).settled();
  return page;
}

async function save(subject: Page | Locator, path: string, colours: number): Promise<void> {
  const input = await subject.screenshot();
  writeFileSync(join(PROJECT, path), execFileSync('pngquant', ['--speed=1', '--strip', `${colours}`, '-'], { input }));
}

async function makeReadmePicture(): Promise<void> {
  const page = await openDemo(1280, 760, 1.25);
  await page.getByText('code.strip()').first().waitFor();
  await save(page, 'docs/images/replay.png', 256);
  await page.close();
}

async function makeWalkthroughPictures(): Promise<void> {
  const path = (name: string) => `vscode-extension/media/walkthrough/${name}.png`;
  const page = await openDemo(640, 560, 1);
  const ui = new ReplayPage(page);
  await save(page.getByRole('region', { name: 'Map' }), path('map'), 256);
  await page.setViewportSize({ width: 640, height: 900 });
  const review = await ReviewTab.open(ui);
  await review.findings.first().waitFor();
  await save(review.panel, path('review'), 64);
  await review.section('Walk').click();
  await review.files.first().waitFor();
  await save(review.panel, path('walk'), 64);
  await ui.tab('Assistant').click();
  await ui.button('Brief me on this session').click();
  await ui.button('Copy the answer').waitFor();
  await save(page.getByRole('tabpanel', { name: 'Assistant' }), path('assistant'), 64);
}

try {
  await makeWalkthroughPictures();
  await makeReadmePicture();
} finally {
  await browser.close();
  await server.stop();
  scratch.remove();
}
