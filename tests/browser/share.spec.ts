import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { MapCanvas } from '../support/map.ts';
import type { Scratch } from '../support/scratch.ts';
import type { ReplayPage } from './support/replay-page.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, test, testWithoutMap } from './support/test.ts';

const MARKUP = '</script><!--<script><img src=x onerror="document.title=1"> ![i](http://127.0.0.1:1/i.png)';

function session(scratch: Scratch): string {
  return new ScriptedLog(scratch.addRepository())
    .prompt(`Add a price list ${MARKUP}`)
    .say(`On it ${MARKUP}`)
    .create('prices.py', `APPLES = 3\n# ${MARKUP}\n`)
    .fail('pytest /home/quillon/t.py --token hunter22', `1 failed in the orchard ${MARKUP}`)
    .run(`echo '${MARKUP}'`)
    .save(scratch);
}

async function startSharing(ui: ReplayPage) {
  await ui.chooseFromMore('Share as an HTML file');
  return ui.page.getByRole('dialog', { name: 'Share this replay' });
}

async function save(ui: ReplayPage): Promise<string> {
  const downloaded = ui.page.waitForEvent('download');
  await ui.button('Save').click();
  const download = await downloaded;
  const file = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** Gives all that the page then asks for, but for the file itself and the data in it. */
async function openFromDisk(page: Page, file: string): Promise<string[]> {
  await page.goto('about:blank');
  const [url, strays] = [pathToFileURL(file).href, [] as string[]];
  page.on('request', (request) => request.url() === url || /^data:/.test(request.url()) || strays.push(request.url()));
  page.on('websocket', (socket) => strays.push(socket.url()));
  await page.goto(url);
  return strays;
}

test('an export replays from disk with its findings, and asks for nothing', async ({ open, scratch, page }) => {
  const ui = await open('open', session(scratch));
  const dialog = await startSharing(ui);
  await dialog.getByRole('listitem', { name: 'Step summaries' }).getByRole('button').click();
  await expect(dialog).toContainText('pytest /home/[user]/t.py --token [secret]');
  await expect(dialog.getByRole('checkbox', { checked: false })).toHaveCount(3);
  const file = await save(ui);
  expect(readFileSync(file, 'utf8')).not.toMatch(/quillon|hunter22|price list|APPLES|failed in the orchard/);

  const strays = await openFromDisk(page, file);
  await ui.expectPlayhead(3);
  await new MapCanvas(page).settled();
  await ui.tab('Review').click();
  await expect(page.getByRole('tabpanel')).toContainText('pytest /home/[user]/t.py');
  await expect(ui.tab('Assistant')).toHaveCount(0);
  await ui.tab('Steps').click();
  await ui.press('ArrowLeft');
  await expect(ui.detail).toContainText('This export holds no prompts, diffs, or outputs.');
  await expect(page).toHaveURL(/playhead=2/);
  expect(await page.evaluate(async () => (await document.fonts.load('16px codicon')).length)).toBe(1);
  expect(strays).toEqual([]);
});

testWithoutMap('the texts that were chosen are in it, and stay text', async ({ open, scratch, page, faults }) => {
  const ui = await open('open', session(scratch));
  const dialog = await startSharing(ui);
  for (const name of ['Prompts', 'Diffs', 'Outputs']) {
    await dialog.getByRole('listitem', { name }).getByRole('checkbox').press('Space');
    await expect(dialog.getByRole('listitem', { name }).getByRole('button')).toBeEnabled();
  }
  const strays = await openFromDisk(page, await save(ui));

  await expect(page).toHaveTitle(/^Add a price list/);
  await ui.tab('Steps').click();
  await ui.press('ArrowLeft');
  await expect(ui.detail).toContainText(`1 failed in the orchard ${MARKUP}`);
  await ui.press('ArrowLeft');
  await expect(ui.detail).toContainText('On it');
  await expect(ui.detail).toContainText('APPLES = 3');
  await ui.button('Changes').click();
  await page.getByRole('menu').getByText('session').click();
  await expect(ui.viewer).toContainText(`# ${MARKUP}`);
  await expect(page.locator('#root img, #root script')).toHaveCount(0);
  expect(strays).toEqual([]);

  await page.evaluate(() => fetch('http://127.0.0.1:1/').catch(() => {}));
  await expect.poll(() => faults.join()).toContain('Content Security Policy');
  await page.close();
  faults.length = 0;
});
