import { expect, testWithoutMap as test } from './support/test.ts';

test('each key moves the playhead as the help says', async ({ open }) => {
  const ui = await open('demo');
  const moves: [key: string, caption: RegExp][] = [
    ['Home', /^Before the first step/],
    ['ArrowRight', /^#0 /],
    ['Shift+ArrowRight', /^#a1\.1 /],
    ['ArrowLeft', /^#a1\.0 /],
    ['e', /^#17 Created/],
    ['e', /^#18 Edited/],
    ['Shift+E', /^#17 /],
    ['x', /^#24 Check failed/],
    ['x', /^#28 Check failed/],
    ['Shift+X', /^#24 /],
    ['m', /^Turn 2 /],
    ['m', /^Subagent Send promo code/],
    ['m', /^Context compacted/],
    ['Shift+M', /^Subagent Send promo code/],
    ['End', /^#60 /],
    ['Shift+ArrowLeft', /^#50 /],
    // Past the last failure comes the first.
    ['x', /^#24 /],
  ];
  for (const [key, caption] of moves) {
    await ui.press(key);
    await expect(ui.caption, key).toHaveText(caption);
  }

  await ui.press('s', 's');
  await expect(ui.button('Speed 4×')).toBeVisible();
  await ui.press('Shift+S');
  await expect(ui.button('Speed 2×')).toBeVisible();
});

test('the keys work whichever control has the focus, and never press it', async ({ open, page }) => {
  const ui = await open('demo');
  await ui.tab('Steps').click();
  const controls = page.locator('button:enabled, [tabindex="0"]').filter({ visible: true });
  await ui.press('Home', 'Shift+S');
  await expect(ui.detail).toContainText('Choose a step');
  expect(await controls.count()).toBeGreaterThan(25);

  for (const control of await controls.all()) {
    await control.focus();
    await ui.press('Space');
    await expect(ui.button('Pause')).toBeVisible();
    await ui.press('Space', 'Home', 'ArrowRight');
    await ui.expectPlayhead(1);
    await ui.press('Home');
  }
  await expect(ui.button('Speed 0.5×')).toBeVisible();
  await expect(ui.button('Kind of step: All steps')).toBeVisible();
  await expect(ui.rail).toBeHidden();
});

test('no key works while typing, until Escape leaves the field', async ({ open, page }) => {
  const ui = await open('demo');
  const filter = page.getByRole('searchbox', { name: 'Filter files' });
  for (const field of [filter, page.getByRole('combobox', { name: 'Find a file' })]) {
    await (field === filter ? filter.click() : ui.press('/'));
    await page.keyboard.type('exams vf/?');
    await ui.press('Home', 'ArrowLeft');
    await expect(field).toHaveValue('exams vf/?');
    await ui.expectPlayhead(71);
    await expect(ui.button('Speed 1×')).toBeVisible();
    await expect(page.getByRole('dialog')).toBeHidden();
    await ui.press('Escape', 'Escape');
  }
  await expect(filter).toHaveValue('');
  await ui.press('Home');
  await ui.expectPlayhead(0);
});

test('chords are left to the editor, and a letter of another script stands for its key', async ({ open, page }) => {
  const ui = await open('demo');
  const isTaken = (event: KeyboardEventInit) =>
    page.evaluate((init) => !dispatchEvent(new KeyboardEvent('keydown', { ...init, cancelable: true })), event);
  for (const modifier of ['ctrlKey', 'metaKey', 'altKey']) {
    for (const key of ['s', 'e', 'f', 'Home', 'ArrowLeft'])
      expect(await isTaken({ key, [modifier]: true })).toBe(false);
  }
  await ui.expectPlayhead(71);
  expect(await isTaken({ key: 'ч', code: 'KeyX' })).toBe(true);
  await expect(ui.caption).toHaveText(/^#24 /);
});

test('the help sheet opens from its key and from the menu', async ({ open, page }) => {
  const ui = await open('demo');
  const help = page.getByRole('dialog', { name: 'Keys and colours' });
  await ui.press('?');
  await expect(help).toContainText('Next failure');
  await ui.press('?');
  await expect(help).toBeHidden();
  await ui.chooseFromMore('Keys and colours');
  await ui.button('Close').click();
  await expect(ui.button('More')).toBeFocused();
  await ui.press('?');
  await expect(help).toBeVisible();
  await ui.press('Escape');
  await expect(help).toBeHidden();
});
