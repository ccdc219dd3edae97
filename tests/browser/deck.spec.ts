import { ScriptedLog } from './support/scripted-log.ts';
import { expect, testWithoutMap as test } from './support/test.ts';

const DEMO_STEPS = 71;

test('the transport steps, plays, pauses and stops at the end', async ({ open }) => {
  const ui = await open('demo');
  await ui.expectPlayhead(DEMO_STEPS);
  await expect(ui.caption).toHaveText('#60 Edited orchard/billing/promo.py line 10');
  await ui.button('Previous step').click();
  await expect(ui.caption).toHaveText('#59 Ran git status --short');
  await ui.button('Next step').click();
  await ui.expectPlayhead(DEMO_STEPS);

  await ui.button('Speed 1×').click({ modifiers: ['Shift'] });
  await ui.button('Play').click();
  await expect(ui.slider).toHaveAttribute('aria-valuenow', /^([1-9]|[1-5]\d)$/);
  await ui.button('Pause').click();
  for (const speed of [0.5, 1, 2, 4, 16]) await ui.button(`Speed ${speed}×`).click();
  await expect(ui.button('Speed 64×')).toHaveText('64×');
  await ui.button('Play').click();
  await ui.expectPlayhead(DEMO_STEPS);
  await expect(ui.button('Play')).toBeVisible();
});

test('the histogram previews, seeks and scrubs, and a reload keeps its place', async ({ open, page }) => {
  const ui = await open('demo');
  const overStep = (position: number) => ui.onTrack((position - 0.7) / DEMO_STEPS);
  await page.mouse.move(...(await overStep(30)));
  await expect(page.getByRole('tooltip')).toHaveText('#24 Check failed python3 -m unittest tests.test_promo');
  await page.mouse.down();
  await ui.expectPlayhead(30);
  await page.mouse.move(0, 0);
  await expect(ui.caption).toHaveText('Before the first step');
  await page.mouse.move(...(await overStep(11)));
  await page.mouse.up();
  await expect(ui.slider).toHaveAttribute('aria-valuetext', '#a1.1 Read orchard/billing/pricing.py lines 31–42');

  await expect(page).toHaveURL(/playhead=11/);
  await page.reload();
  await ui.expectPlayhead(11);
});

test('work is warm, looking is cool, and each failure has a dot', async ({ open, page }) => {
  const ui = await open('demo');
  const warmth = (tone: string) =>
    ui.slider.locator(`.bars.tone-${tone}`).evaluate((bars) => {
      const [red = 0, , blue = 0] = getComputedStyle(bars).fill.match(/\d+/g)?.map(Number) ?? [];
      return red - blue;
    });
  for (const theme of ['vscode-dark', 'vscode-light', 'vscode-high-contrast']) {
    await page.locator('body').evaluate((body, name) => body.setAttribute('class', name), theme);
    for (const tone of ['search', 'read', 'exec']) expect(await warmth(tone), `${theme} ${tone}`).toBeLessThan(0);
    for (const tone of ['edit', 'verify']) expect(await warmth(tone), `${theme} ${tone}`).toBeGreaterThan(0);
  }
  await expect(ui.slider.locator('.failure-dots')).toHaveAttribute('d', /^(M[^M]+){4}$/);
});

test('each mark is a jump, and a cluster lists its marks', async ({ open, page }) => {
  const ui = await open('demo');
  await expect(ui.buttonsOf('Marks')).toHaveCount(4);
  await ui.button('Subagent: Find uses of order totals').click();
  await ui.expectPlayhead(8);
  await expect(ui.caption).toHaveText('Subagent Find uses of order totals');

  await ui.button('2 marks, from Context compacted').click();
  await expect(page.getByRole('menuitem')).toHaveText([/Context compacted/, /Turn 3 Good\. Write it up/]);
  await ui.press('ArrowDown', 'Enter');
  await ui.expectPlayhead(52);
  await expect(ui.caption).toContainText('Turn 3');
});

test('crowded marks cluster without touching, and none is lost', async ({ open, scratch, page }) => {
  const log = new ScriptedLog(scratch.addRepository());
  for (let turn = 1; turn <= 150; turn++) log.prompt(`Task ${turn}`).run('git status');
  const ui = await open('open', log.save(scratch));
  const clusters = await ui.buttonsOf('Marks').evaluateAll((buttons) =>
    buttons.map((button) => {
      const { left, right } = button.getBoundingClientRect();
      return { left, right, marks: Number(button.textContent) || 1 };
    }),
  );
  expect(clusters.reduce((sum, { marks }) => sum + marks, 0)).toBe(150);
  expect(clusters.filter(({ left }, at) => left < (clusters[at - 1]?.right ?? 0))).toEqual([]);
  await ui.buttonsOf('Marks').last().click();
  await page.getByRole('menuitem', { name: 'Task 150' }).click();
  await ui.expectPlayhead(149);
});

test('the time axis folds an idle gap', async ({ open, scratch, page }) => {
  const log = new ScriptedLog(scratch.addRepository()).prompt('Go');
  log
    .run('echo one')
    .wait(60)
    .run('echo two')
    .wait(3 * 3600)
    .run('echo three')
    .wait(60)
    .run('echo four');
  const ui = await open('open', log.save(scratch));
  const axis = ui.button('Time axis');
  await expect(axis).toHaveText('4 steps');
  await axis.click();
  await expect(axis).toHaveAttribute('aria-pressed', 'true');
  await expect(axis).toHaveText('3:02:00 / 3:02:00');

  await page.mouse.move(...(await ui.onTrack(0.5)));
  await expect(page.getByRole('tooltip')).toHaveText('3 hr idle');
  await page.mouse.click(...(await ui.onTrack(0.1)));
  await expect(ui.caption).toHaveText('#1 Ran echo two');
  await expect(axis).toHaveText('1:00 / 3:02:00');
  await axis.click();
  await expect(axis).toHaveText('4 steps');
});

test('a session with no steps says so', async ({ open, scratch, page }) => {
  const ui = await open('open', new ScriptedLog(scratch.addRepository()).prompt('Hello').say('Hi.').save(scratch));
  await expect(ui.caption).toHaveText('The agent used no tools in this session');
  await expect(ui.button('Play')).toBeDisabled();
  await ui.press('Space', 'x');
  await expect(page.getByRole('alert')).toHaveText('No step is known to have failed.');
  await ui.tab('Steps').click();
  await ui.rows('Steps').click();
  await expect(ui.detail).toContainText('Turn 1 Hello');
  await expect(ui.detail.getByRole('paragraph')).toHaveText(['Hello', 'Hi.']);
});
