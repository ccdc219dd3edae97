import { truthOf } from '../support/scratch.ts';
import { expect, test } from './support/test.ts';

const STEPS = truthOf('claude/bugfix').calls;

test('a session plays, and a click on a lit file opens it beside the replay at the right line', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.showSessions();
  await workbench.pickSession('Claude Code');

  await replay.expectAt(STEPS);
  await workbench.page.keyboard.press('Home');
  await replay.expectAt(0);
  expect((await replay.map.ask('drawn', 'orchard/billing/pricing.py'))?.touch).toBeUndefined();
  await workbench.page.keyboard.press('Space');
  await replay.expectAt(STEPS);

  expect(await replay.map.ask('drawn', 'orchard/billing/pricing.py')).toMatchObject({ touch: 'edit' });
  await replay.map.click('orchard/billing/pricing.py');
  await expect(workbench.groups.nth(1).getByRole('tab', { name: 'pricing.py' })).toBeVisible();
  // The session's last edit of this file rounds the tax.
  await expect(workbench.cursorLine(1)).toHaveText('37');

  await workbench.page.keyboard.press('ArrowLeft');
  await replay.expectAt(STEPS - 1);
  await workbench.page.keyboard.press('End');

  await replay.map.click('orchard/billing/invoice.py');
  await expect(workbench.groups.nth(1).getByRole('tab', { name: 'invoice.py' })).toBeVisible();
  await expect(workbench.cursorLine(1)).toHaveText('8');
  await expect(workbench.groups).toHaveCount(2);

  // A file with no lines to show opens another way.
  await workbench.chooseInExplorer('Makefile', 'Reveal on the Map');
  await replay.expectOutlined({ selected: 'Makefile' });
  await replay.map.click('Makefile');
  await expect(workbench.groups.nth(1).getByRole('tab', { name: 'Makefile' })).toBeVisible();
  await workbench.page.keyboard.press('Home');
  await replay.expectAt(0);
});

test("the replay takes none of VS Code's keys", async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Replay the Latest Session');

  await replay.playhead.press('ArrowLeft');
  await replay.expectAt(STEPS - 1);

  await replay.playhead.press('Control+Shift+e');
  await expect(workbench.sideBar.getByRole('tree', { name: 'Files Explorer' })).toBeVisible();
  await replay.playhead.press('Control+b');
  await expect(workbench.sideBar).toBeHidden();
  await replay.playhead.press('Control+e');
  await expect(workbench.quickInput).toBeVisible();
  await workbench.page.keyboard.press('Escape');
  await replay.playhead.press('Control+Home');
  await replay.playhead.press('Control+k');
  await workbench.page.keyboard.press('End');
  await expect(workbench.page.getByRole('status').getByText('is not a command')).toBeVisible();

  await replay.playhead.press('ArrowLeft');
  await replay.expectAt(STEPS - 2);
});
