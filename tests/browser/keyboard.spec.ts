import type { Locator, Page } from '@playwright/test';
import { ReplayPage } from './support/replay-page.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, testWithoutMap as test } from './support/test.ts';

/** The keyboard is on a control that is in view, has a name and shows that it has the focus. */
async function expectFocusShown(page: Page) {
  const focused = page.locator(':focus-visible');
  await expect(focused).toBeInViewport();
  await expect(focused).toHaveAccessibleName(/\S/);
  const ringed = await focused.evaluate((control) => {
    const bearers = [control, control.closest('.field, .composer') ?? control, ...control.querySelectorAll('*')];
    const styles = bearers.flatMap((bearer) => [getComputedStyle(bearer), getComputedStyle(bearer, '::after')]);
    return styles.some(({ outlineStyle }) => outlineStyle === 'solid') || control.cloneNode().outerHTML;
  });
  expect(ringed).toBe(true);
}

async function tabTo(control: Locator, key = 'Tab') {
  const page = control.page();
  await expect(control).toBeEnabled();
  for (let stops = 0; stops < 30 && !(await control.evaluate((own) => own.matches(':focus'))); stops++) {
    await page.keyboard.press(key);
    await expectFocusShown(page);
  }
  await expect(control).toBeFocused();
}

test('a whole review needs no pointer, and the focus is never lost', async ({ nightwalk, model, scratch, page }) => {
  const repo = scratch.addRepository();
  const rates = Array.from({ length: 80 }, (_, line) => `RATE_${line} = 1\n`).join('');
  scratch.write('home/orchard/tax.py', rates);
  scratch.write('home/orchard/notes.md', 'Tax\n');
  new ScriptedLog(repo, 'tax')
    .prompt('Add tax')
    .create('tax.py', rates)
    .create('notes.md', 'Tax\n')
    .fail('pytest', `${'F\n'.repeat(30)}1 failed in 0.1s`)
    .save(scratch);
  new ScriptedLog(repo, 'later').wait(60).prompt('Look around').run('ls').save(scratch);
  await page.setViewportSize(NARROW);
  await page.goto((await nightwalk('serve', ...model.flags)).url);
  const ui = new ReplayPage(page);
  /** Presses keys, waits for what they lead to, and looks where the keyboard is then. */
  const after = async (keys: string[], outcome: () => Promise<void>) => {
    await ui.press(...keys);
    await outcome();
    await expectFocusShown(page);
  };
  const findings = page.getByRole('tabpanel').getByRole('button', { name: /^\d+\. / });
  await expect(ui.title).toHaveText('Look around');

  await test.step('pick a session', async () => {
    await after(['Control+b'], () => expect(ui.sessions).toHaveCount(2));
    await after(['ArrowDown', 'ArrowDown', 'Enter'], () => expect(ui.title).toHaveText('Add tax'));
  });

  await test.step('read the findings and their evidence, and dismiss them', async () => {
    await after(['r'], () => expect(findings).toHaveCount(2));
    await after(['ArrowDown', 'Enter'], () => expect(ui.detail).toContainText('1 failed in 0.1s'));
    await tabTo(ui.detail.getByText('Output', { exact: true }));
    await after(['Escape'], () => expect(ui.detail).toBeHidden());
    await after(['n'], () => expect(findings.first()).toBeFocused());
    await after(['ArrowDown', 'Delete'], () => expect(findings).toHaveCount(1));
    await after(['Delete'], () => expect(findings).toHaveCount(0));
    await tabTo(page.getByText('2 dismissed'));
    await after(['Enter', 'ArrowDown', 'Enter'], () => expect(findings).toHaveCount(1));
  });

  await test.step('walk the files and tick them off', async () => {
    await after(['w'], () => expect(ui.viewer).toContainText('RATE_79'));
    await after(['PageDown'], () => expect(ui.viewer.getByText('RATE_0')).not.toBeInViewport());
    await after(['Enter'], () => expect(ui.viewer).toContainText('File 2 of 2'));
    await after(['Enter'], () => expect(page.getByText('Every changed file is ticked off')).toBeVisible());
  });

  await test.step('ask', async () => {
    model.reply('It added [tax.py](tax.py).');
    await after(['a'], () => expect(page.getByRole('textbox', { name: 'Question' })).toBeFocused());
    await page.keyboard.type('What changed?');
    await after(['Enter'], () => expect(ui.button('Regenerate')).toBeVisible());
    await after(['Escape'], () => expect(page.getByRole('textbox', { name: 'Question' })).not.toBeFocused());
    await tabTo(ui.button('What will be sent'));
    await after(['Enter', 'r'], () => expect(page.getByRole('dialog')).toContainText('What changed?'));
    await after(['Escape'], () => expect(ui.button('What will be sent')).toBeFocused());
  });

  await test.step('share', async () => {
    await tabTo(ui.button('More'), 'Shift+Tab');
    await after(['Enter', 'ArrowDown', 'Enter'], () => expect(page.getByRole('dialog')).toBeVisible());
    await tabTo(ui.button('Save'));
    const saved = page.waitForEvent('download');
    await after(['Enter'], () => expect(ui.button('More')).toBeFocused());
    expect((await saved).suggestedFilename()).toMatch(/\.html$/);
  });
});
