import { MapCanvas } from '../support/map.ts';
import type { Scratch } from '../support/scratch.ts';
import { ReviewTab } from './support/review-tab.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, test, testWithoutMap } from './support/test.ts';

const [PASSED, FAILED] = ['Ran 3 tests in 0.1s\n\nOK', 'Ran 3 tests in 0.1s\n\nFAILED (failures=1)'];
const TAX = 'orchard/tax.py';

/** A suite fails at #1, and only a lint passes after it. The same file is written three times. */
function careless(scratch: Scratch): ScriptedLog {
  scratch.addRepository();
  scratch.write(`home/orchard/${TAX}`, 'RATE = 3\n');
  scratch.write('home/orchard/notes.md', 'Tax\n');
  return new ScriptedLog(`${scratch.home}/orchard`)
    .prompt('Add tax')
    .create(TAX, 'RATE = 1\n')
    .run('python3 -m unittest | tail', FAILED)
    .run(`sed -i 's/1/2/' ${TAX}`)
    .run(`sed -i 's/2/3/' ${TAX}`)
    .run('ruff check .', 'All checks passed!')
    .create('notes.md', 'Tax\n');
}

testWithoutMap(
  'a passing lint clears no failed suite, and the evidence is one click away',
  async ({ open, scratch }) => {
    const ui = await open('open', careless(scratch).save(scratch));
    await expect(ui.buttonsOf('Review')).toHaveText(['2 findings', 'Failing check', '1 step failed · 17%']);
    await ui.button('Failing check').click();
    await expect(ui.detail).toContainText('FAILED (failures=1)');

    const review = await ReviewTab.open(ui);
    await expect(review.verdict).toContainText(/A check failed and was never cleared.*#1 .*unittest/);
    await expect(review.findings).toHaveText([/^1Failing check .*unittest/, /^2Churn tax\.py/]);
    await review.finding('Churn').click();
    await expect(review.open).toContainText(TAX);
    await expect(ui.detail.getByRole('heading')).toContainText('tax.py');
    await review.panel.getByRole('button', { name: 'Go to step #2' }).click();
    await ui.expectPlayhead(3);
    await expect(ui.detail).toContainText("sed -i 's/1/2/'");
    await review.evidence.click();
    await ui.expectPlayhead(4);
    await review.panel
      .getByRole('list', { name: 'Evidence' })
      .getByRole('button', { name: `Open ${TAX}` })
      .click();
    await expect(ui.viewer).toContainText('RATE = 3');
  },
);

testWithoutMap(
  'findings are gone through and dismissed by keys, and stay dismissed',
  async ({ open, scratch, page }) => {
    const log = careless(scratch).save(scratch);
    const ui = await open('open', log);
    await expect(ui.button('2 findings')).toBeVisible();
    await ui.press('n');
    const review = await ReviewTab.open(ui);
    await expect(review.open).toContainText('Failing check');
    await ui.press('n');
    await expect(review.open).toContainText('Churn');
    await ui.press('Escape');
    await expect(ui.detail).toBeHidden();

    await review.findings.last().focus();
    await ui.press('ArrowUp', 'Enter', 'ArrowDown');
    await expect(review.evidence.first()).toBeFocused();
    await ui.press('Delete');
    await expect(review.findings).toHaveText([/^1Churn/]);
    await expect(review.open).toBeFocused();
    await expect(ui.buttonsOf('Findings on the deck')).toHaveCount(1);

    // Another sidecar, which knows only what was stored.
    await open('open', log);
    await ui.button('1 finding').click();
    await page.getByText('1 dismissed').click();
    await ui.button('Restore: Failing check').click();
    await expect(review.findings).toHaveText([/^1Failing check/, /^2Churn/]);
  },
);

testWithoutMap('the walk shows each diff by risk, and its ticks are kept', async ({ open, scratch }) => {
  const log = careless(scratch).save(scratch);
  const ui = await open('open', log);
  const added = ui.viewer.locator('[data-kind=added]');
  const review = await ReviewTab.open(ui, 'Walk');
  await expect(review.files).toHaveText([/^orchard\/tax\.py/, /^notes\.md/]);
  await ui.button('Walk 2 files').click();
  await expect(ui.viewer.getByRole('heading')).toHaveText('File 1 of 2');
  await expect(added).toHaveText(['1+RATE = 3']);
  await expect(ui.viewer.getByRole('group', { name: 'Findings on this file' })).toContainText('Churn');
  await ui.press('Enter');
  await expect(added).toHaveText(['1+Tax']);
  await expect(review.files.last()).toHaveAttribute('aria-current', 'true');

  await open('open', log);
  await ReviewTab.open(ui, 'Walk');
  await expect(review.files.getByRole('checkbox', { checked: true })).toHaveAccessibleName(`Tick off ${TAX}`);
  await ui.press('w');
  await expect(ui.viewer.getByRole('heading')).toHaveText('File 2 of 2');
  await ui.button('Tick off').click();
  await expect(review.panel.getByRole('status')).toContainText('Every changed file is ticked off');
  await expect(ui.viewer).toBeHidden();
  await review.files.first().getByRole('checkbox').click();
  await expect(review.section('Walk')).toHaveText('Walk 1/2');
});

testWithoutMap('the review keeps up with a running session', async ({ open, scratch }) => {
  const script = careless(scratch).at(Date.now()).run('git status');
  const log = script.save(scratch);
  const ui = await open('open', log);
  const review = await ReviewTab.open(ui, 'Walk');
  await review.files.first().getByRole('checkbox').click();
  await expect(review.section('Walk')).toHaveText('Walk 1/2');

  script.run('python3 -m unittest', PASSED).appendTo(log);
  await expect(ui.buttonsOf('Review')).toContainText(['1 finding', 'Checks passed']);
  script.run(`sed -i 's/3/4/' ${TAX}`).appendTo(log);
  await expect(ui.buttonsOf('Review')).toContainText(['2 findings', 'Unverified edits']);
  await expect(review.files.first()).toContainText('edited since your tick');
  await expect(review.section('Walk')).toHaveText('Walk 0/2');
});

testWithoutMap('a session with nothing to find says so, and text from a log stays text', async ({ open, scratch }) => {
  const repo = scratch.addRepository();
  const ui = await open('open', new ScriptedLog(repo).prompt('Look').read('README.md').save(scratch));
  await ui.button('No findings').click();
  const review = await ReviewTab.open(ui);
  await expect(review.panel).toContainText('No rule found anything in the log.');
  await review.section('Walk').click();
  await expect(review.panel).toContainText('The log shows no change to the repository.');

  const name = '<img src=x>.py';
  await open('open', new ScriptedLog(repo, 'markup').prompt('Write').create(name, 'x = 1\n').save(scratch));
  await ReviewTab.open(ui);
  await review.finding('Unverified edit').click();
  await expect(review.evidence).toContainText([name]);
  await expect(review.panel.locator('img')).toHaveCount(0);
});

testWithoutMap('long paths in the evidence leave its buttons in reach at 640 px', async ({ open, scratch, page }) => {
  const path = `${'a-deep-folder/'.repeat(6)}tax.py`;
  await page.setViewportSize(NARROW);
  const log = new ScriptedLog(scratch.addRepository()).prompt('Write').create(path, 'x = 1\n');
  const ui = await open('open', log.save(scratch));
  const review = await ReviewTab.open(ui);
  await review.finding('Unverified edit').click();
  await expect(ui.detail).toContainText('tax.py');
  const opener = review.panel.getByRole('list', { name: 'Evidence' }).getByRole('button', { name: `Open ${path}` });
  await expect(opener).toBeInViewport({ ratio: 1 });
});

test.describe(() => {
  test.use({ viewport: NARROW, contextOptions: { reducedMotion: 'reduce' } });

  test('a finding has the same number on the map, on the deck and in the list', async ({ open, scratch, page }) => {
    const ui = await open('open', careless(scratch).save(scratch));
    const map = new MapCanvas(page);
    const pinned = async () => (await map.ask('labels')).filter(({ pin }) => pin);
    await expect(ui.buttonsOf('Findings on the deck')).toHaveText(['1', '2']);
    const [{ text, pin, area }] = await pinned();
    expect([text, pin?.rank]).toEqual(['tax.py', 2]);

    await map.canvas.click({ position: { x: area.left + 9, y: area.top + 9 } });
    const review = await ReviewTab.open(ui);
    await expect(review.open).toContainText('2Churn');
    expect(await map.ask('outlined')).toEqual({ spotlit: TAX });
    await ui.buttonsOf('Findings on the deck').first().click();
    await expect(review.open).toContainText('1Failing check');
    await ui.expectPlayhead(2);

    await ui.press('Home');
    expect(await pinned()).toEqual([]);
    await map.expectIdle();
  });
});
