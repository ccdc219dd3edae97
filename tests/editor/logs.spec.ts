import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { truthOf } from '../support/scratch.ts';
import { expect, test } from './support/test.ts';

test("the Explorer's menu replays a log, and says what is wrong with a file that is none", async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const [packed, prices] = [join(repo, 'a.jsonl.zst'), join(repo, 'a.json')];
  copyFileSync(scratch.addRecording('codex/compressed'), packed);
  writeFileSync(prices, '{"apples": 3}\n');

  await workbench.chooseInExplorer('a.json', 'Replay an Agent Log');
  await expect(replay.ui.getByRole('alert')).toContainText('a.json is not the session log of an agent');
  rmSync(prices);
  await replay.ui.getByRole('button', { name: 'Try again' }).click();
  await expect(replay.ui.getByRole('alert')).toContainText('a.json does not exist');

  await workbench.chooseInExplorer('a.jsonl.zst', 'Replay an Agent Log');
  await replay.expectAt(truthOf('codex/compressed').calls);
  rmSync(packed);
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
