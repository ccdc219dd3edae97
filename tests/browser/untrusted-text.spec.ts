// Every text of a log holds markup, quotes, `../`, terminal escapes and a mark that reverses what follows it.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import type { Scratch } from '../support/scratch.ts';
import { AssistantPanel } from './support/assistant-panel.ts';
import type { ReplayPage } from './support/replay-page.ts';
import { ReviewTab } from './support/review-tab.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, test, testWithoutMap } from './support/test.ts';

const MARKUP = `<img src=x onerror="alert('1')">`;
const CONTROLS = '\u001b[31m\u202e\u200f';
const TEXT = `${CONTROLS}${MARKUP} ../../x`;
const [FOLDER, NAME] = [`${CONTROLS}<i>`, `${CONTROLS}<b>.py`];
const PATH = `${FOLDER}/${NAME}`;

function addLog(scratch: Scratch, id: string): string {
  const repo = scratch.addRepository({ name: `${CONTROLS}orchard` });
  const code = `${id} = 1  # \u202e\n`;
  scratch.write(join('home', `${CONTROLS}orchard`, PATH), code);
  return new ScriptedLog(repo, id)
    .onBranch(TEXT)
    .prompt(TEXT)
    .call(TEXT, { [TEXT]: TEXT }, TEXT)
    .call('Grep', { pattern: TEXT }, PATH)
    .call('Read', { file_path: `${repo}/../${NAME}` }, `1\t${TEXT}`)
    .say(`${TEXT} &#x202e; ![&#x202e;](x.png)`)
    .create(PATH, code)
    .fail(`pytest -k ${JSON.stringify(MARKUP)} '${CONTROLS}'`, `FAILED ${TEXT}\n1 failed in 0.1s`)
    .raw(`{"type":${TEXT}`)
    .save(scratch);
}

/** Nothing became an element, and no control character is in a text, a name or a tooltip. */
async function expectInert(page: Page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  await expect(page.locator('#root').locator('a, script, [onerror], img:not([src$="icon.svg"])')).toHaveCount(0);
  const shown = await page.evaluate(() => `${document.title}${document.getElementById('root')?.outerHTML}`);
  expect(shown.match(/.{0,120}(?:[^\P{Cc}\t\n]|\p{Bidi_Control})/gu)).toBeNull();
}

async function tour(ui: ReplayPage) {
  await ui.tab('Steps').click();
  await ui.press('Home');
  for (let step = 0; step < 5; step++) {
    await ui.press('ArrowRight');
    await expect(ui.detail.getByRole('heading')).toContainText(`#${step}`);
    await expectInert(ui.page);
  }
  const review = await ReviewTab.open(ui);
  for (const kind of ['Failing check', 'Unverified edit']) {
    await review.finding(kind).click();
    await expectInert(ui.page);
  }
  await review.section('Walk').click();
  await review.files.getByRole('button').click();
  await expect(ui.viewer).toContainText('first = 1  # \\u202e');
  for (const tab of ['Review', 'Files', 'Inspector', 'Session']) {
    await ui.tab(tab).click();
    await expectInert(ui.page);
  }
}

testWithoutMap('it stays text in every panel, in a comparison and in an export', async ({ open, scratch, page }) => {
  addLog(scratch, 'second');
  const ui = await open('open', addLog(scratch, 'first'));
  await expect(ui.title).toContainText(MARKUP);
  await tour(ui);

  await ui.tab('Inspector').click();
  await ui.button('Open the file').click();
  await expect(ui.viewer.getByRole('mark')).toHaveText('first = 1  # \\u202e');
  await ui.button('Sessions that touched this file').click();
  await expect(ui.sessions).toHaveCount(2);
  await (await AssistantPanel.open(ui)).ask('Brief me');
  await expectInert(page);

  await ui.chooseFromMore('Share as an HTML file');
  for (const name of ['Prompts', 'Diffs', 'Outputs']) {
    const portion = page.getByRole('dialog').getByRole('listitem', { name });
    await portion.getByRole('checkbox').check();
    await portion.getByRole('button').click();
  }
  await expectInert(page);
  const downloaded = page.waitForEvent('download');
  await ui.button('Save').click();
  const file = test.info().outputPath('replay.html');
  await (await downloaded).saveAs(file);

  const other = ui.sessions.and(page.getByRole('treeitem', { selected: false }));
  await other.hover();
  await other.getByRole('button').click();
  await page.getByRole('menuitem', { name: 'Compare' }).click();
  for (const tab of ['Figures', 'Files', 'Final texts']) {
    await page.getByRole('tabpanel', { name: /Files|Figures/ }).waitFor();
    await ui.tab(tab).click();
    await expectInert(page);
  }
  await expect(page.getByRole('tabpanel')).toContainText('second = 1  # \\u202e');

  await page.goto(pathToFileURL(file).href);
  await tour(ui);
});

test.describe(() => {
  test.use({ viewport: { width: 640, height: 480 }, contextOptions: { reducedMotion: 'reduce' } });

  test("it stays text in the map's labels and in a picture's lettering", async ({ open, scratch, page }) => {
    await page.addInitScript(`{
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.written = new Set();
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        written.add(text);
        fillText.call(this, text, ...place);
      };
    }`);
    const ui = await open('open', addLog(scratch, 'first'));
    const saved = page.waitForEvent('download');
    await ui.chooseFromMore('Save the view as PNG');
    expect((await saved).suggestedFilename()).toMatch(/^[\w-]+\.png$/);

    const written = await page.evaluate<string[]>('[...written]');
    expect(written.filter((text) => /\p{Cc}|\p{Bidi_Control}/u.test(text))).toEqual([]);
    expect(written).toEqual(expect.arrayContaining(['<i>/<b>.py', expect.stringContaining(MARKUP)]));
  });
});
