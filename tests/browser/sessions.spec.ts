import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, testWithoutMap as test } from './support/test.ts';

test('the rail lists, filters and opens the sessions of several agents', async ({ open, scratch, page }) => {
  const cwd = scratch.addRepository();
  for (const name of ['claude/showcase', 'codex/bugfix', 'gemini/subagents']) scratch.addRecording(name, { cwd });
  scratch.addRecording('pi/failures', { cwd: scratch.addRepository({ name: 'grove' }) });
  scratch.addRecording('opencode/subagents');
  const ui = await open('serve');
  const sessions = ui.rows('Sessions');
  await expect(sessions).toHaveText([/Claude Code/, /Gemini CLI/, /Codex/, /pi · grove/, /opencode/]);
  await expect(ui.title).toContainText('Add promo codes');

  await ui.pick('Agent', 'opencode');
  await sessions.click();
  await expect(ui.title).toHaveText('Orchard maintenance');
  await expect(page).toHaveTitle('Orchard maintenance – Nightwalk');
  await expect(ui.button('Lens: All agents')).toBeVisible();
  await ui.pick('Agent', 'All agents');
  await ui.list('Sessions').focus();
  await ui.press('ArrowUp', 'Enter');
  await expect(ui.button('pi · grove')).toBeVisible();

  const filter = page.getByRole('searchbox', { name: 'Filter sessions' });
  await filter.fill('subagents gemini');
  await sessions.click();
  await expect(ui.button('Gemini CLI · orchard')).toBeVisible();
  await ui.pick('Project', 'grove');
  await expect(ui.rail).toContainText('No session matches.');
  await filter.fill('');
  await expect(sessions).toHaveText([/pi · grove/]);

  await expect(page).toHaveURL(/gemini/);
  await page.reload();
  await expect(ui.button('Gemini CLI · orchard')).toBeVisible();
});

test('with no sessions the demo opens, and Refresh finds a new one', async ({ open, scratch }) => {
  const ui = await open('serve');
  await ui.button('Sessions').click();
  await expect(ui.rail).toContainText('No sessions yet');
  await expect(ui.title).toContainText('Add promo codes');
  new ScriptedLog(scratch.addRepository()).prompt('A new start').run('ls').save(scratch);
  await ui.button('Refresh').click();
  await ui.rows('Sessions').click();
  await expect(ui.title).toHaveText('A new start');
  await ui.button('Open the demo').click();
  await expect(ui.title).toContainText('Add promo codes');
});

test('the rail opens from its keys and its button, and gives way in a narrow window', async ({ open, page }) => {
  const ui = await open('demo');
  await ui.press('Control+b');
  await expect(ui.rail).toBeVisible();
  await ui.press('Meta+b');
  await expect(ui.rail).toBeHidden();

  await page.setViewportSize(NARROW);
  for (const dismiss of [
    () => ui.press('Escape'),
    () => page.mouse.click(500, 200),
    () => ui.button('Sessions').click(),
  ]) {
    await ui.button('Sessions').click();
    await expect(ui.rail).toBeVisible();
    await dismiss();
    await expect(ui.rail).toBeHidden();
  }
});
