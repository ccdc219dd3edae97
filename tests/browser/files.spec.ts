import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, testWithoutMap as test } from './support/test.ts';

const FILES = 'Touched files';

test('with no WebGL, Files takes the place of the map, by keyboard alone', async ({ open, page }) => {
  const ui = await open('demo');
  await expect(page.getByText('The map needs WebGL')).toBeVisible();
  await expect(page.getByRole('radiogroup', { name: 'View' })).toBeHidden();
  await ui.expectRowCount(FILES, 20);
  await ui.list(FILES).focus();
  await ui.press('ArrowDown', 'ArrowDown', 'Enter');
  await expect(ui.selected(FILES)).toHaveAccessibleName(/^README\.md ?, edited, 3 visits$/);
  await expect(ui.viewer).toContainText('README.mdline 8');
  await ui.press('Home');
  await expect(ui.selected(FILES)).toContainText('unvisited');
  await ui.press('Escape');
  await expect(ui.viewer).toBeHidden();
  await ui.press('Escape');
  await expect(ui.selected(FILES)).toBeHidden();

  await ui.button('More').click();
  await expect(page.getByRole('menuitem', { name: 'Save the', disabled: true })).toHaveCount(2);
});

test('files are filtered, and a deleted one opens as it last stood', async ({ open, page }) => {
  const ui = await open('demo');
  await page.getByRole('searchbox', { name: 'Filter files' }).fill('scripts/');
  await expect(ui.rows(FILES)).toHaveText([/old_import\.sh.*deleted/]);
  await ui.rows(FILES).click();
  await expect(ui.viewer).toContainText(/old_import\.sh.*After #54.*#!/);
  await ui.pick('Kind of file', 'All files');
  await expect(ui.rows('All files').filter({ hasText: 'unvisited' }).first()).toContainText('scripts/');
});

test('the inspector lists every visit, and each moves the playhead', async ({ open }) => {
  const ui = await open('demo');
  await ui.rows(FILES).filter({ hasText: 'billing/pricing.py' }).click();
  await ui.button('Close the file').click();
  await ui.tab('Inspector').click();
  await expect(ui.inspector).toContainText('edited · 8 visits');
  await expect(ui.inspector).toContainText('100% of 43 lines');
  await expect(ui.rows('Visits')).toHaveText([
    '#4 Read all 42 lines',
    /^#a1\.0 Seen/,
    '#a1.1 Read lines 31–42',
    '#19 Edited line 4',
    '#20 Edited line 43',
    '#34 Read lines 24–38',
    '#35 Edited line 27',
    '#37 Edited line 38',
  ]);

  await ui.rows('Visits').nth(2).click();
  await ui.expectPlayhead(11);
  await expect(ui.inspector).toContainText('read · 3 visits');
  await ui.press('ArrowDown');
  await expect(ui.caption).toHaveText(/^#19 /);
  await ui.button('Open the file').click();
  await expect(ui.viewer.getByRole('mark')).toHaveText(/import promo_discount/);

  await ui.press('End');
  await ui.button('Touched lines').click();
  await ui.page.getByRole('menuitem', { name: 'line 38 edited' }).click();
  await expect(ui.viewer.getByRole('mark')).toHaveText(/TAX_PERCENT \+ 50/);
  await expect(ui.viewer.getByRole('mark')).toBeInViewport();
  await ui.button('Unpin').click();
  await expect(ui.inspector).toContainText('Nothing is pinned');
});

test('the find box pins a file, and the inspector tells how much of it is known', async ({ open, page }) => {
  const ui = await open('demo');
  const box = page.getByRole('combobox', { name: 'Find a file' });
  await ui.button('Find a file').click();
  await box.fill('no such name');
  await expect(page.getByText('No file or folder has that name.')).toBeVisible();
  await box.fill('pricing');
  await expect(ui.rows('Matches')).toHaveText([
    'docs/pricing.md',
    'orchard/billing/pricing.py',
    'tests/test_pricing.py',
  ]);
  await ui.press('ArrowDown', 'ArrowDown', 'ArrowUp');
  await expect(ui.selected('Matches')).toHaveText('orchard/billing/pricing.py');
  await ui.press('ArrowUp', 'Enter');
  await expect(box).toBeHidden();
  await expect(ui.inspector).toContainText('The log does not say which lines');

  await ui.press('/');
  await box.fill('pyproject');
  await ui.rows('Matches').getByText('pyproject.toml').click();
  await expect(ui.inspector).toContainText(/[1-9]\d% of \d+ lines read or written/);

  await ui.press('/');
  await box.fill('harvests.csv');
  await ui.press('Enter');
  await expect(ui.inspector).toContainText('The log shows no visit to this file.');
});

test('a map with no session has files and no deck, and its viewer says what it cannot show', async ({
  open,
  scratch,
  page,
}) => {
  const repo = join(scratch.root, 'notes');
  scratch.write('notes/a/empty.txt', '');
  scratch.write('notes/gone.txt', 'soon\n');
  scratch.write('notes/main.py', 'import os\nprint(os.sep)\n');
  const ui = await open('map', repo);
  await expect(ui.title).toHaveText('notes');
  await expect(page.getByRole('region', { name: 'Map' })).toContainText('3 files1 folder');
  await expect(ui.slider).toBeHidden();
  await expect(page.getByRole('tab')).toHaveText(['Files', 'Inspector', 'Assistant']);

  await ui.rows('All files').getByText('main.py').click();
  await expect(ui.viewer).toContainText('1import os2print(os.sep)');
  await ui.rows('All files').getByText('empty.txt').click();
  await expect(ui.viewer).toContainText('This file is empty.');
  rmSync(join(repo, 'gone.txt'));
  await ui.rows('All files').getByText('gone.txt').click();
  await expect(ui.viewer.getByRole('paragraph')).toContainText('gone.txt');
});

test('a file outside the repository is counted apart, and does not open', async ({ open, scratch, page }) => {
  const log = new ScriptedLog(scratch.addRepository()).prompt('Look').run('cat /srv/notes.txt', 'text');
  const ui = await open('open', log.save(scratch));
  await ui.button('1 outside').click();
  await ui.rows('Outside').click();
  await expect(page.getByRole('alert')).toHaveText('Files outside the repository do not open from a replay.');
  await ui.tab('Inspector').click();
  await expect(ui.inspector).toContainText('read · 1 visit · outside the repository');
  await expect(ui.rows('Visits')).toHaveText([/^#0 Read/]);
});
