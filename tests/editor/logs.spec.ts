import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { truthOf } from '../support/scratch.ts';
import { expect, test } from './support/test.ts';

test("a log opens from the Explorer's menu", async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const copy = join(repo, 'run.jsonl');
  copyFileSync(scratch.addRecording('codex/bugfix', { cwd: repo }), copy);

  await workbench.chooseInExplorer('run.jsonl', 'Replay an Agent Log');
  await replay.expectAt(truthOf('codex/bugfix').calls);
  rmSync(copy);
});

test('a file that is no log gets a sentence that says so', async ({ editor }) => {
  const { scratch, workbench, replay } = editor;
  await workbench.run('Nightwalk: Replay an Agent Log');
  await workbench.answerDialog(scratch.write('prices.json', '{"apples": 3}\n'));
  await expect(replay.ui.getByText(/prices\.json.* log/)).toBeVisible();
});

test('a moved repository is located, and then its files open', async ({ editor }) => {
  const { scratch, workbench, replay } = editor;
  scratch.addRecording('claude/bugfix', { cwd: join(scratch.home, 'gone') });
  const moved = scratch.addRepository({ name: 'moved' });
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.expectAt(truthOf('claude/bugfix').calls);

  const locate = replay.ui.getByRole('button', { name: 'Locate repository' });
  await locate.click();
  await workbench.answerDialog(`${moved}/`);
  await expect(locate).toBeHidden();

  await replay.map.click('orchard/billing/pricing.py');
  await expect(
    workbench.groups.nth(1).locator('.monaco-editor[data-uri*="/moved/orchard/billing/pricing.py"]'),
  ).toBeVisible();
});

test('the folder that a foreign log names is used only once the user confirms it', async ({ editor }) => {
  const { scratch, workbench, replay } = editor;
  const proposed = scratch.addRepository({ name: 'proposed' });
  const log = scratch.addRecording('claude/bugfix', { cwd: proposed, into: join(scratch.root, 'downloads') });
  await workbench.run('Nightwalk: Replay an Agent Log');
  await workbench.answerDialog(log);

  const trust = replay.ui.getByRole('button', { name: 'Trust this folder' });
  const question = workbench.page.getByRole('dialog').filter({ hasText: proposed });
  await trust.click();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(replay.ui.getByText('You chose not to use')).toBeVisible();

  await trust.click();
  await question.getByRole('button', { name: 'Use Folder' }).click();
  await expect(trust).toBeHidden();
});
