import { chmodSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { truthOf } from '../support/scratch.ts';
import { writeMachineSettings } from './support/code-server.ts';
import { expect, test } from './support/test.ts';
import type { Workbench } from './support/workbench.ts';

const STEPS = truthOf('claude/bugfix').calls;

test('a replay survives a crash; after repeated crashes the sidecar waits for a restart', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.playhead.press('ArrowLeft');
  await replay.expectAt(STEPS - 1);

  await crash(workbench);
  await crash(workbench);
  await crash(workbench);
  await expect(workbench.health).toHaveText('Nightwalk stopped');
  await expect(replay.ui.getByText('Nightwalk has stopped')).toBeVisible();
  await workbench.run('Notifications: Clear All Notifications');
  await workbench.run('Nightwalk: Replay the Demo');
  const notice = workbench.notifications.filter({ hasText: 'crashed 3 times' });
  await notice.getByRole('button', { name: 'Restart' }).click();

  await crash(workbench);
  await workbench.sidecarPid();
  await expect(replay.ui.getByText('Nightwalk has stopped')).toBeHidden();
  await replay.expectAt(STEPS - 1);
  await replay.map.click('orchard/billing/pricing.py');
  await expect(workbench.tab('pricing.py')).toBeVisible();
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

test('a workspace cannot name the binary', async ({ editor }) => {
  const { scratch, repo, workbench } = editor;
  const binary = join(repo, 'planted');
  const settings = { 'nightwalk.binary': binary, nightwalk: { binary }, 'window.title': 'Settings read' };
  const file = scratch.write('home/orchard/.vscode/settings.json', JSON.stringify(settings));
  await workbench.run('Refresh Explorer');
  await expect(workbench.page).toHaveTitle('Settings read');

  const pid = await workbench.sidecarPid();
  await workbench.run('Nightwalk: Restart the Sidecar');
  await expect.poll(() => workbench.sidecarPid()).not.toBe(pid);
  rmSync(dirname(file), { recursive: true });
  await expect(workbench.page).not.toHaveTitle('Settings read');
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

/** Kills the sidecar of this test's editor, and waits for the status bar to notice. */
async function crash(workbench: Workbench): Promise<void> {
  const pid = await workbench.sidecarPid();
  process.kill(pid, 'SIGKILL');
  await expect(workbench.health).not.toHaveAttribute('aria-label', new RegExp(`process ${pid}\\b`));
}
