import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { truthOf } from '../support/scratch.ts';
import { expect, test } from './support/test.ts';

test('with no sessions, the welcome text leads to the demo, whose files open and whose picture is saved', async ({
  editor,
}) => {
  const { scratch, workbench, replay } = editor;
  await workbench.showSessions();
  await expect(workbench.sideBar).toContainText('No agent sessions were found');
  await workbench.run('Nightwalk: Replay the Latest Session');
  await expect(workbench.notifications).toContainText('No agent sessions were found');
  await workbench.run('Notifications: Clear All Notifications');
  await workbench.sideBar.getByRole('button', { name: 'Replay the Demo' }).click();

  await replay.map.click('orchard/billing/promo.py');
  await expect(workbench.groups.nth(1).getByRole('tab', { name: 'promo.py' })).toBeVisible();
  const [firstLine] = truthOf('claude/showcase').after['orchard/billing/promo.py'].split('\n');
  await expect(workbench.groups.nth(1).locator('.view-lines')).toContainText(firstLine);

  const picture = join(scratch.home, 'city.png');
  await replay.ui.getByRole('button', { name: 'More' }).click();
  await replay.ui.getByText('Save the view as PNG').click();
  await workbench.answerDialog(picture);
  await expect(() => expect(PNG.sync.read(readFileSync(picture)).width).toBeGreaterThan(300)).toPass();
});

test("this workspace's session comes first, and is the latest even when another is newer", async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  scratch.addRecording('claude/bugfix', { cwd: repo });
  scratch.addRecording('codex/shell-hard');
  await workbench.showSessions();
  await expect(workbench.sessionRows).toHaveText([
    /orchard.*this workspace/,
    /1 session$/,
    /Claude Code/,
    /orchard.*\/home\/dev/,
    /1 session$/,
    /Codex/,
  ]);

  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.expectAt(truthOf('claude/bugfix').calls);

  await workbench.pickSession('Claude Code');
  await workbench.pickSession('Codex', 2);
  await replay.expectAt(truthOf('codex/shell-hard').calls);
});
