import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, testWithoutMap as test } from './support/test.ts';

test('the list and the playhead move each other, under the heading of the turn', async ({ open }) => {
  const ui = await open('demo');
  await ui.tab('Steps').click();
  await expect(ui.selected('Steps')).toHaveText(/^#60 /);
  await ui.press('x');
  await expect(ui.selected('Steps')).toHaveText(/^#24 /);
  await expect(ui.selected('Steps')).toBeInViewport({ ratio: 1 });

  await ui.rows('Steps').filter({ hasText: /^#26 / }).click();
  await ui.expectPlayhead(32);
  await ui.press('ArrowUp', 'ArrowUp', 'ArrowDown');
  await expect(ui.caption).toHaveText(/^#25 /);
  await ui.press('PageDown');
  await expect(ui.caption).toHaveText(/^#(3\d|a2\.\d) /);
  await ui.press('PageUp');
  await expect(ui.selected('Steps')).toHaveText(/^#25 /);
  await expect(ui.selected('Steps')).toBeInViewport({ ratio: 1 });

  await ui.list('Steps').getByText('Turn 1').click();
  await ui.expectPlayhead(0);
  await expect(ui.detail.getByRole('paragraph')).toHaveText(/^Add promo codes to orders\..* Include tests\.$/);

  await ui.press('End');
  await expect(ui.selected('Steps')).toHaveText(/^#60 /);
  await ui.press('Home');
  await expect(ui.rows('Steps').filter({ hasText: /^#0 / })).toBeInViewport();
});

test('a step shows its words, its command, its output and its diff', async ({ open }) => {
  const ui = await open('demo');
  await ui.tab('Steps').click();
  await expect(ui.detail).toContainText('a pasted code often has a space at the end');
  await expect(ui.detail.getByRole('code').first()).toHaveText('docs/promo-codes.md');
  const added = ui.detail.locator('[data-kind=added]');
  await expect(added).toHaveText('10+ return CODES[code.strip().upper()]');
  await expect(added.getByRole('mark')).toHaveText('.strip()');
  await expect(added.locator('.hljs-keyword')).toHaveText('return');
  await ui.detail.getByText('Input').click();
  await expect(ui.detail.getByText('"new_string"')).toBeVisible();
  await ui.button('Open orchard/billing/promo.py').click();
  await expect(ui.viewer.getByRole('mark')).toHaveText('return CODES[code.strip().upper()]');

  await ui.press('Escape', 'x');
  await expect(ui.detail.locator('pre')).toHaveText(['python3 -m unittest tests.test_promo', /unknown promo code/]);
  await ui.press('ArrowRight');
  await ui.detail.getByRole('button', { name: 'promo.py lines 6–12' }).click();
  await expect(ui.viewer).toContainText('lines 6–12');

  await ui.press('Escape', 'm', 'm');
  await ui.button('Show only a2 · Send promo code from the shop').click();
  await expect(ui.button('Time axis')).toHaveText('5 steps');
});

test('steps are filtered by kind and by words', async ({ open, page }) => {
  const ui = await open('demo');
  await ui.tab('Steps').click();
  const steps = ui.rows('Steps').filter({ hasText: /^#/ });
  const kinds = {
    Edits: /Edited|Created|Deleted/,
    Reads: / Read /,
    Searches: / Searched /,
    Checks: / Check /,
    Commands: / Ran /,
  };
  for (const [kind, verb] of Object.entries(kinds)) {
    await ui.pick('Kind of step', kind);
    await expect(steps.filter({ hasNotText: verb })).toHaveCount(0);
    await expect(steps.first()).toBeVisible();
  }
  const filter = page.getByRole('searchbox', { name: 'Filter steps' });
  await filter.fill('DIFF git');
  await expect(ui.rows('Steps')).toHaveText([/^Turn 1/, /^#29 /, /^Turn 2/, /^#31 /, /^#41 /]);
  await filter.fill('.*');
  await expect(page.getByText('No step matches.')).toBeVisible();
});

test('a long run holds few rows, and a long output unfolds', async ({ open, scratch }) => {
  const log = new ScriptedLog(scratch.addRepository()).prompt('Count');
  for (let step = 0; step < 1000; step++) log.run(`echo ${step}`);
  log.run('seq 200', Array.from({ length: 200 }, (_, line) => `row ${line + 1}`).join('\n'));
  const ui = await open('open', log.save(scratch));
  await ui.tab('Steps').click();
  await ui.expectRowCount('Steps', 1002);
  expect(await ui.rows('Steps').count()).toBeLessThan(40);
  await expect(ui.detail).toContainText('row 24');
  await expect(ui.detail).not.toContainText('row 25');
  await ui.button('Show all 200 lines').click();
  await expect(ui.detail).toContainText('row 200');
});

test('at 640 px the drawer lies below the deck, folds away and can be dragged', async ({ open, page }) => {
  await page.setViewportSize(NARROW);
  const ui = await open('demo');
  // With no map to show, the page has opened Files.
  await ui.button('Hide the panel').click();
  await expect(page.getByRole('tabpanel')).toBeHidden();
  await ui.button('Show the panel').click();

  const drawer = page.getByRole('complementary', { name: 'Panels' });
  const top = async () => (await drawer.boundingBox())?.y;
  expect(await top()).toBeGreaterThan((await ui.onTrack(0))[1]);
  await page.getByTitle('Resize the panel').hover();
  await page.mouse.down();
  await page.mouse.move(320, 500);
  await page.mouse.up();
  await expect.poll(top).toBe(500);
});
