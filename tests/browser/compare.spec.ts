import type { Page } from '@playwright/test';
import { MapCanvas } from '../support/map.ts';
import type { ReplayPage } from './support/replay-page.ts';
import { addRivals } from './support/rivals.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, test, testWithoutMap } from './support/test.ts';

async function compareWith(ui: ReplayPage, session: string) {
  if (!(await ui.rail.isVisible())) await ui.button('Sessions').click();
  const row = ui.sessions.filter({ hasText: session });
  await row.hover();
  await row.getByRole('button', { name: 'Session actions' }).click();
  await ui.page.getByRole('menuitem', { name: 'Compare with the open session' }).click();
  await expect(ui.page.getByRole('region', { name: 'Deck B' })).toBeVisible();
}

async function expectPlayheads(page: Page, left: number, right: number) {
  await expect(page.getByRole('slider', { name: 'Playhead A' })).toHaveAttribute('aria-valuenow', String(left));
  await expect(page.getByRole('slider', { name: 'Playhead B' })).toHaveAttribute('aria-valuenow', String(right));
}

test('one map says who touched each file, at the playheads of two decks', async ({ open, scratch, page }) => {
  await page.setViewportSize(NARROW);
  const [first] = addRivals(scratch, scratch.addRepository());
  const ui = await open('open', first);
  await compareWith(ui, 'Round with decimals');
  const map = new MapCanvas(page);
  /** A hollow badge is in lower case. */
  const badges = async () =>
    (await map.ask('badges'))
      .map(({ path, side, hollow }) => `${path.split('/').at(-1)} ${(hollow ? 'ab' : 'AB')[side]}`)
      .sort();
  await expect(ui.buttonsOf('Files by who touched them')).toHaveText([/1 only A/, /4 both/, /1 only B/]);
  const shared = ['NOTES.md A', 'NOTES.md B', 'README.md B', 'README.md a', 'money.py A', 'money.py B'];
  expect(await badges()).toEqual(['Makefile A', ...shared, 'rounding.py A', 'rounding.py B', 'test_rounding.py B']);
  const drawn = await map.ask('badges');
  const covering = (await map.ask('labels')).filter(({ area: { left, right, top, bottom, slope } }) =>
    drawn.some(({ x, y }) => !slope && left < x && x < right && top < y && y < bottom),
  );
  expect(covering).toEqual([]);
  const { roof } = await map.file('orchard/util/money.py');

  await ui.press('Home', 'ArrowRight');
  await expectPlayheads(page, 1, 6);
  await ui.press('b', 'Home');
  await expectPlayheads(page, 1, 0);
  expect(await badges()).toEqual(['money.py A']);
  expect((await map.file('orchard/util/rounding.py')).touch).toBeUndefined();
  await ui.press('e');
  await expect(page.getByRole('region', { name: 'Deck B' })).toContainText('rounding.py');
  expect(await badges()).toEqual(['money.py A', 'money.py B', 'rounding.py B']);
  expect(await map.ask('agents')).toHaveLength(2);
  expect((await map.file('orchard/util/money.py')).roof).toEqual(roof);

  await ui.button('Play both').click();
  await expectPlayheads(page, 6, 6);
  await map.hover('orchard/util/money.py');
  await expect(page.getByRole('tooltip')).toHaveText(/money\.py\s*A\s+read.*B\s+read/);
  await map.click('orchard/util/rounding.py');
  await expect(ui.selected('Touched files')).toContainText('rounding.py, A edited, B edited differs');
  await ui.button(/^A edited, last at #3/).click();
  await expectPlayheads(page, 4, 6);
  await ui.button('Open the replay of A at this step').click();
  await expect(ui.title).toHaveText('Round the totals');
  await ui.expectPlayhead(4);
});

testWithoutMap('the files, figures and final texts stand side by side', async ({ open, scratch, page }) => {
  const repo = scratch.addRepository();
  const ui = await open('open', addRivals(scratch, repo)[0]);
  await compareWith(ui, 'Round with decimals');
  await ui.expectRowCount('Touched files', 6);
  await ui.button(/only A$/).click();
  await expect(ui.rows('Touched files')).toHaveText([/^Makefile, A read, B unvisited/]);

  await ui.press('?');
  await expect(page.getByRole('dialog')).toContainText('Choose the deck');

  await page.reload();
  await ui.tab('Figures').click();
  const figure = (name: string) => page.getByRole('row', { name }).getByRole('cell');
  await expect(figure('Files edited')).toHaveText(['2', '4']);
  await expect(figure('Checks passed')).toHaveText(['1', '0']);
  await expect(figure('Checks still failing')).toHaveText(['0', '1']);
  await figure('Files edited').getByRole('button', { name: '4' }).click();
  await expectPlayheads(page, 6, 2);

  await ui.tab('Final texts').click();
  const diffs = page.getByRole('figure');
  await expect(page.getByRole('tabpanel')).toContainText('4 files edited, 1 left the same');
  await expect(diffs).toHaveText([
    /^orchard\/util\/rounding\.py/,
    /^tests\/test_rounding\.pyexists only after B.*A A reconstruction/,
    /^README\.md.*B The text is not known/,
  ]);
  await expect(diffs.first().locator('[data-kind=removed] .text')).toHaveText(['    return round(total, 2)']);
  await expect(diffs.first().locator('[data-kind=added] .text')).toHaveText([
    '    return Decimal(total)  # <b>exact</b>',
  ]);

  await ui.tab('Files').click();
  await ui.rows('Touched files').filter({ hasText: 'NOTES.md' }).click();
  await ui.button('Final texts').click();
  await expect(diffs).toHaveText(['NOTES.mdsame text']);

  new ScriptedLog(repo, 'third').prompt('Tidy up').create('NOTES.md', 'A draft\n').run('rm NOTES.md').save(scratch);
  await compareWith(ui, 'Tidy up');
  await expectPlayheads(page, 6, 2);
  await ui.tab('Final texts').click();
  await expect(diffs.first()).toHaveText(/^NOTES\.mdexists only after A−1.*Totals are rounded/);
});

testWithoutMap('two agents are compared in a repository that has moved', async ({ open, scratch, page }) => {
  const repo = scratch.addRepository();
  const first = scratch.addRecording('claude/bugfix');
  scratch.addRecording('codex/bugfix');
  const ui = await open('open', first);
  await compareWith(ui, 'Codex');
  await expect(ui.title).toHaveText('Claude Code and Codex');
  await expect(page.getByText('The repository is not at hand')).toBeVisible();
  await ui.button('Locate repository…').click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(repo);
  await ui.press('Enter');
  await expect(ui.rows('Touched files')).toHaveCount(3);
  await expect(page.getByText('The repository is not at hand')).toBeHidden();
  await expect(ui.rows('Touched files').first()).toContainText('invoice.py, A edited, B edited');
});
