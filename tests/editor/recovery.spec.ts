import { chmodSync, rmSync } from 'node:fs';
import { BINARY } from '../support/binary.ts';
import { truthOf } from '../support/scratch.ts';
import { modelSettings, writeMachineSettings } from './support/code-server.ts';
import { expect, test } from './support/test.ts';
import { Walk } from './support/walk.ts';

const STEPS = truthOf('claude/bugfix').calls;

test('a replay survives a crash; after repeated crashes the sidecar waits for a restart', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.playhead.press('ArrowLeft');
  await replay.expectAt(STEPS - 1);

  await workbench.crashSidecar();
  await workbench.crashSidecar();
  await workbench.crashSidecar();
  await expect(workbench.health).toHaveText('Nightwalk stopped');
  await expect(replay.ui.getByText('Nightwalk has stopped')).toBeVisible();
  await workbench.run('Notifications: Clear All Notifications');
  await workbench.run('Nightwalk: Replay the Demo');
  const notice = workbench.notifications.filter({ hasText: 'crashed 3 times' });
  await notice.getByRole('button', { name: 'Restart' }).click();

  await workbench.crashSidecar();
  await workbench.sidecarPid();
  await expect(replay.ui.getByText('Nightwalk has stopped')).toBeHidden();
  await replay.expectAt(STEPS - 1);
  await replay.map.click('orchard/billing/pricing.py');
  await expect(workbench.tab('pricing.py')).toBeVisible();
});

test('a crash during an opening, a save or an answer loses nothing that was done', async ({ editor, model }) => {
  const { scratch, repo, workbench, replay } = editor;
  const { chat } = replay;
  const walk = new Walk(workbench);
  /** The sidecar hears the request, and dies before it answers. */
  const crashDuring = async (request: () => Promise<void>) => {
    process.kill(await workbench.sidecarPid(), 'SIGSTOP');
    await request().finally(() => workbench.crashSidecar());
  };
  scratch.addRecording('claude/bugfix', { cwd: repo });
  writeMachineSettings(scratch, modelSettings(model));
  await workbench.restartSidecar();

  await crashDuring(async () => {
    await workbench.run('Nightwalk: Replay the Demo');
    await expect(replay.ui.locator('#root > *')).not.toHaveCount(0);
  });
  await expect(replay.title).toContainText('promo codes');

  await workbench.run('Nightwalk: Walk the Changed Files');
  await walk.button('Tick Off and Go On').click();
  await replay.expectOutlined({ selected: 'orchard/billing/pricing.py' });
  await walk.expectAt(/2 of 14/);
  await crashDuring(() => walk.button('Tick Off and Go On').click());
  await workbench.expectNotice('stopped before it could answer');
  await expect(walk.progress).toContainText('1 of 14 ticked');
  await walk.button('Tick Off and Go On').click();
  await expect(walk.progress).toContainText('2 of 14 ticked');

  await workbench.run('View: Close All Editor Groups');
  await workbench.restartSidecar();
  await workbench.run('Nightwalk: Open the Assistant');
  const cut = model.stream().say('The tax is ');
  await chat.ask('Why did it fail?');
  await expect(chat.answer).toContainText('The tax is');
  await workbench.crashSidecar();
  await cut.closed;
  await workbench.sidecarPid();
  await expect(replay.ui.getByText('Nightwalk has stopped')).toBeHidden();
  await expect(chat.question).toHaveValue('Why did it fail?');
  model.reply('The tax is cut off.');
  await chat.send.click();
  await expect(chat.answer).toContainText('The tax is cut off.');
});

test('a command waits for a replay that opens again, and passes over one that cannot open', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const gate = scratch.write('gate', '');
  const slow = scratch.write('slow', `#!/bin/sh\nuntil [ -e '${gate}' ]; do sleep 0.1; done\nexec '${BINARY}' "$@"\n`);
  chmodSync(slow, 0o755);
  scratch.addRecording('claude/bugfix', { cwd: repo });
  scratch.write('home/orchard/a.json', '{}');
  await workbench.expectNewSidecar(() => writeMachineSettings(scratch, { 'nightwalk.binary': slow }));
  await workbench.chooseInExplorer('a.json', 'Replay an Agent Log');
  await expect(replay.ui.getByRole('alert')).toContainText('not the session log');
  await workbench.run('Nightwalk: Review the Session');
  await replay.expectAt(STEPS);
  await workbench.run('View: Close Other Editors in Group');

  rmSync(gate);
  await workbench.run('Nightwalk: Restart');
  await workbench.run('Nightwalk: Walk the Changed Files');
  scratch.write('gate', '');
  await new Walk(workbench).expectAt(/1 of 2/);
  await workbench.expectNewSidecar(() => writeMachineSettings(scratch, {}));
});

test('a command passes over a replay whose log is gone after a restart', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const log = scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.expectAt(STEPS);
  rmSync(log);
  await workbench.restartSidecar();
  await expect(replay.ui.getByRole('alert')).toBeVisible();

  scratch.addRecording('codex/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Walk the Changed Files');
  await new Walk(workbench).expectAt(/1 of \d/);
});

test('a binary that cannot run is named, as text, until the setting is mended', async ({ editor }) => {
  const { scratch, workbench } = editor;
  writeMachineSettings(scratch, { 'nightwalk.binary': scratch.write('[run](command:run)', '') });
  const notice = workbench.notifications.filter({ hasText: 'is not marked as executable' });
  await expect(notice).toContainText('[run](command:run)');
  await expect(workbench.health).toHaveText('Nightwalk stopped');

  const failing = scratch.write('failing', '#!/bin/sh\nexit 1\n');
  chmodSync(failing, 0o755);
  writeMachineSettings(scratch, { 'nightwalk.binary': failing });
  await expect(workbench.health).toHaveAttribute('aria-label', /ended as soon as it began/);

  writeMachineSettings(scratch, {});
  await workbench.sidecarPid();
  await workbench.run('Notifications: Clear All Notifications');
});

test('a replay comes back after a reload at its step, and a hidden one gives way to its twin', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Replay the Demo');
  await expect(replay.title).toContainText('promo codes');
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.expectAt(STEPS);
  await replay.playhead.press('ArrowLeft');
  await replay.expectAt(STEPS - 1);

  await workbench.reload();
  await replay.expectAt(STEPS - 1);
  await replay.map.click('orchard/billing/pricing.py');
  await expect(workbench.tab('pricing.py')).toBeVisible();

  // VS Code hands back a hidden tab only once it is shown.
  const demoTabs = workbench.tab(/promo codes/);
  await workbench.run('Nightwalk: Replay the Demo');
  await expect(demoTabs).toHaveCount(2);
  await demoTabs.first().click();
  await expect(demoTabs).toHaveCount(1);
  await expect(replay.title).toContainText('promo codes');
});
