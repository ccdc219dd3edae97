import { expect, testWithoutMap as test } from './support/test.ts';

test('the counts follow the playhead, and each leads to its files', async ({ open }) => {
  const ui = await open('demo');
  await expect(ui.title).toContainText('Add promo codes to orders');
  await expect(ui.buttonsOf('Files by touch')).toHaveText(['14edited', '6read', '0seen', '23unvisited']);
  await ui.press('Home', 'e');
  await expect(ui.buttonsOf('Files by touch').first()).toHaveText('1→14edited');

  await ui.button('1 edited now, 14 at the end').click();
  await ui.expectRowCount('Edited', 14);
  await ui.press('End');
  await ui.button('6 read').click();
  await ui.expectRowCount('Read', 6);
  await ui.button('23 unvisited').click();
  await ui.expectRowCount('Unvisited', 23);
  await ui.button('0 seen').click();
  await expect(ui.page.getByText('No file matches.')).toBeVisible();
});

test('turns, subagents, compactions and tokens each lead to their evidence', async ({ open, page }) => {
  const ui = await open('demo');
  await ui.button('3 turns').click();
  await expect(ui.rows('Steps')).toHaveText([/^Turn 1/, /^Turn 2/, /^Turn 3/]);
  await ui.button('2 subagents').click();
  await expect(ui.rows('Steps')).toHaveText([/Find uses/, /Send promo code/]);
  await ui.button('1 compaction').click();
  await ui.rows('Steps').getByText('Context compacted').click();
  await expect(ui.detail).toContainText('replaced by a summary');

  await ui.button('1.1M tokens').click();
  await expect(page.getByRole('row', { name: 'a1 ·' }).getByRole('cell')).toHaveText(['5', '40.7K', '32.2K', '217']);
  await ui.tab('Files').click();
  await ui.button('Claude Code · orchard').click();
  await expect(page.getByRole('tabpanel')).toContainText('Branchmain');
});

test('each figure of the review strip leads to its evidence', async ({ open }) => {
  const ui = await open('demo');
  const steps = ui.rows('Steps').filter({ hasText: /^#/ });
  await expect(ui.buttonsOf('Review')).toHaveText([/^\d+ findings$/, 'Unverified edits', '4 steps failed · 6%']);
  await ui.button('4 steps failed · 6%').click();
  await expect(steps).toHaveText([/^#24 /, /^#28 /, /^#32 /, /^#36 /]);
  await ui.button('Unverified edits').click();
  await expect(ui.detail.getByRole('heading')).toHaveText(/^#58 Check passed/);
  await ui.button(/^\d+ findings$/).click();
  await expect(ui.page.getByRole('article', { name: 'Unverified edit' })).toContainText('promo.py');
});

test('a lens narrows the counts, the deck and the lists to one agent', async ({ open, page }) => {
  const ui = await open('demo');
  await ui.pick('Lens', 'a2 · Send promo code from the shop');
  await expect(ui.button('1 edited')).toBeVisible();
  await expect(ui.button('Time axis')).toHaveText('5 steps');
  await expect(ui.caption).toHaveText(/^#a2\.4 /);
  await ui.press('ArrowLeft');
  await expect(ui.caption).toHaveText(/^#a2\.3 /);

  // The review speaks of the whole session.
  await expect(ui.buttonsOf('Review')).toHaveText([/findings$/, 'Unverified edits', 'No failures']);
  await ui.button('No failures').click();
  await expect(ui.rows('Steps').filter({ hasText: /^#/ })).toHaveText(
    [0, 1, 2, 3, 4].map((seq) => new RegExp(`^#a2.${seq} `)),
  );
  await ui.button('Unverified edits').click();
  await expect(ui.button('Lens: All agents')).toBeVisible();
  await expect(ui.caption).toHaveText(/^#58 Check passed/);

  await ui.tab('Session').click();
  await page.getByRole('table').getByRole('button', { name: 'Main agent' }).click();
  await expect(ui.button('Time axis')).toHaveText('61 steps');
  await ui.pick('Lens', 'All agents');
  await expect(ui.button('Time axis')).toHaveText('71 steps');
});
