import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch, truthOf } from '../support/scratch.ts';
import { modelSettings, startCodeServer } from './support/code-server.ts';
import { Replay } from './support/replay.ts';
import { expect, test } from './support/test.ts';
import { Walk } from './support/walk.ts';
import { Workbench } from './support/workbench.ts';

const RECORDING = 'claude/bugfix-lines';
const STEPS = truthOf(RECORDING).calls;
const PRICING = 'orchard/billing/pricing.py';

test('a second window, with no folder, replays and maps, and the first sees its ticks', async ({
  editor,
  newWindow,
}) => {
  const { scratch, repo, workbench, replay } = editor;
  const walk = new Walk(workbench);
  scratch.addRecording(RECORDING, { cwd: repo });
  await workbench.run('Nightwalk: Review the Session');
  await replay.showReview('Walk');
  await workbench.run('Nightwalk: Walk the Changed Files');
  await expect(walk.progress).toContainText('0 of 2 ticked');
  await workbench.setFocused(false);

  const other = await newWindow({ ew: 'true' });
  const otherWalk = new Walk(other.workbench);
  const otherSidecar = await other.workbench.sidecarPid();
  await other.workbench.run('Nightwalk: Walk the Changed Files');
  await otherWalk.button('Tick Off and Go On').click();
  await expect(otherWalk.progress).toContainText('1 of 2 ticked');
  await other.replay.map.click(PRICING);
  await expect(other.workbench.tab(/^pricing\.py(?! \()/)).toBeVisible();
  await other.workbench.run('Nightwalk: Map the Repository');
  await other.workbench.answerDialog(`${repo}/docs/`);
  await expect(other.replay.title).toHaveText('docs');
  await other.workbench.page.goto('about:blank');
  await expect(() => expect(() => process.kill(otherSidecar, 0)).toThrow()).toPass();

  await workbench.setFocused(true);
  await expect(walk.progress).toContainText('1 of 2 ticked');
  await expect(replay.ui.getByRole('checkbox', { name: /^Tick off/, checked: true })).toHaveCount(1);
});

test('of several folders, one virtual, each has its own files, and one may be deleted', async ({
  editor,
  newWindow,
}) => {
  const { scratch } = editor;
  const [first, second] = ['apples', 'pears'].map((name) => scratch.addRepository({ name, after: RECORDING }));
  const folders = [{ path: first }, { uri: 'memory:/', name: 'virtual' }, { path: second }];
  scratch.addRecording(RECORDING, { cwd: second });
  const workspace = scratch.write('two.code-workspace', JSON.stringify({ folders }));
  const { workbench, replay } = await newWindow({ workspace });

  await workbench.run('Nightwalk: Map the Repository');
  await workbench.choose('virtual');
  await workbench.expectNotice('memory:/ is not on the disk');
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.expectAt(STEPS);
  await replay.map.click(PRICING);
  await expect(workbench.groups.nth(1).locator(`.monaco-editor[data-uri$="/pears/${PRICING}"]`)).toBeVisible();
  await expect.poll(async () => (await workbench.gutter(1)).written).toContain(37);
  await workbench.line(1, 'TAX_PERCENT + 50').click();
  await workbench.page.keyboard.press('Control+Home');
  await expect(workbench.groups.getByRole('button', { name: 'Edited in 1 agent session' })).toBeVisible();

  for (const folder of [first, second]) rmSync(folder as string, { recursive: true });
  await replay.map.click('orchard/billing/invoice.py');
  await workbench.expectNotice(/pears no longer exists/);
  await replay.showChanges('This step');
  await expect(workbench.line(1, 'One row per line').first()).toBeVisible();
  await workbench.restartSidecar();
  await expect(replay.ui.getByRole('button', { name: 'Locate repository' })).toBeVisible();
  await replay.expectAt(STEPS);
});

test('in Restricted Mode all works, and no workspace names the binary, the model or the logs', async ({
  page,
  model,
}) => {
  const scratch = new Scratch();
  const repo = scratch.addRepository();
  const binary = scratch.write('home/orchard/planted', `#!/bin/sh\ntouch '${repo}/ran'\n`);
  chmodSync(binary, 0o755);
  scratch.addRecording(RECORDING, { cwd: repo });
  const logFolders = { claude: [join(repo, 'logs')] };
  const planted = {
    'nightwalk.binary': binary,
    'nightwalk.logFolders.claude': logFolders.claude,
    ...modelSettings(model),
    // Nested, they get past VS Code's own check of a setting's scope.
    nightwalk: { binary, logFolders, assistant: { baseUrl: model.baseUrl, model: 'planted' } },
    'window.title': 'Settings read',
  };
  scratch.write('home/orchard/.vscode/settings.json', JSON.stringify(planted));
  const server = await startCodeServer(scratch, { untrusted: true });
  try {
    const [workbench, replay] = [new Workbench(page), new Replay(page)];
    await workbench.open(server.url, { folder: repo });
    await expect(page.locator('[id="status.workspaceTrust"]')).toContainText('Restricted Mode');
    await expect(page).toHaveTitle('Settings read');
    await workbench.restartSidecar();

    await workbench.run('Nightwalk: Open the Assistant');
    await replay.expectAt(STEPS);
    await replay.chat.ask('Explain this session');
    await expect(replay.chat.answer).toContainText(/briefing/i);
    await workbench.run('Nightwalk: Walk the Changed Files');
    await new Walk(workbench).expectAt(/1 of 2/);
    expect(model.requests).toEqual([]);
    expect(existsSync(join(repo, 'ran'))).toBe(false);
  } finally {
    await server.stop();
    scratch.remove();
  }
});
