import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ScriptedLog } from '../browser/support/scripted-log.ts';
import { addCrowd, addWeek } from '../browser/support/week.ts';
import { inSlowMotion } from '../support/process.ts';
import { writeMachineSettings } from './support/code-server.ts';
import { expect, test } from './support/test.ts';

test('a running session is marked, followed as its log grows, and searched to a step', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const status = workbench.page.locator('[id="nightwalk.nightwalk.running"]');
  await expect(status).toBeHidden();
  const script = new ScriptedLog(repo).at(Date.now()).prompt('Guard against frost').read('orchard/util/money.py');
  const log = script.save(scratch);
  await expect(status).toHaveText('Claude Code');
  await status.click();
  await expect(replay.ui.getByRole('button', { name: 'Live' })).toHaveAttribute('aria-pressed', 'true');

  const caption = replay.ui.getByRole('status', { name: 'Caption' });
  script.begin('Bash', { command: 'pytest -k thermometer' }).appendTo(log);
  await expect(caption).toContainText('running');
  scratch.write('home/orchard/orchard/frost.py', 'ALARM = 2\n');
  script.finish('3 passed in 0.1s').create('orchard/frost.py', 'ALARM = 2\n').appendTo(log);
  await replay.expectAt(3);
  expect(await replay.map.file('orchard/frost.py')).toMatchObject({ touch: 'edit', ghost: false });

  await workbench.run('Nightwalk: Search Sessions');
  await workbench.enter('Search prompts', 'THERMOM');
  await expect(workbench.sessionRows).toHaveText([
    /Guard against frost.*running/,
    /pytest -k thermometer.*#1 · command/,
  ]);
  await expect(workbench.sessionRows.locator('.highlight')).toHaveText('thermom');
  await workbench.pickSession('pytest -k');
  await replay.expectAt(2);
  await expect(caption).toContainText('Check passed');

  script.run('ls').appendTo(log);
  await expect(replay.ui.getByRole('button', { name: '1 new' })).toBeVisible();
  await replay.expectAt(2);
  await workbench.run('Nightwalk: Follow the Running Session');
  await replay.expectAt(4);

  await workbench.run('Nightwalk: Restart');
  script.run('pwd').appendTo(log);
  await replay.expectAt(5);
  await workbench.run('Nightwalk: Clear the Search');
  rmSync(log);
  await expect(replay.ui.getByText('log has gone')).toBeVisible();
  await expect(status).toBeHidden();
});

test('the view groups and filters sessions, and lists those that touched a file', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  addWeek(scratch, repo);
  await workbench.showSessions();
  await expect(workbench.sessionRows).toHaveText([
    'orchardthis workspace',
    'Today2 sessions',
    /^Round the totals\w+ · main · 1 edited · Claude Code$/,
    'frostworktree',
    /^Guard against frost\w+ · frost-alarm · Claude Code$/,
    /1 session$/,
    /^整理苹果的品种/,
    /^grove/,
    'Yesterday1 session',
    /^Prune the pears/,
  ]);
  const indentOf = async (row: number) =>
    (await workbench.sessionRows.nth(row).locator('.label-name').boundingBox())?.x ?? Number.NaN;
  expect(await indentOf(2)).toBeGreaterThan(await indentOf(1));
  expect(await indentOf(2)).toBe(await indentOf(3));
  await expect.poll(() => workbench.badge(/Round the totals/)).toBe('✓');
  await expect.poll(() => workbench.badge(/Guard against frost/)).toBe('✗');

  await workbench.filterSessions('Project', 'grove');
  await workbench.filterSessions('Show empty sessions');
  await expect(workbench.sessionRows).toHaveText([/^grove/, 'Yesterday2 sessions', /^Prune/, /^Just a question/]);
  await workbench.filterSessions('Date', 'Today');
  await expect(workbench.sideBar).toContainText('No session matches · grove · Today');
  await workbench.filterSessions('Clear the filters');
  await workbench.filterSessions('Hide empty sessions');

  await workbench.openFile('orchard/util/money.py');
  await workbench.chooseFromMenu(workbench.groups.locator('.view-line').first(), 'Sessions That Touched This File');
  await expect(workbench.sessionRows).toHaveText([/^Round/, 'money.py#0 · read', /^Guard/, 'money.py#1 · read']);
  await workbench.pickSession('Round the totals', 2);
  await replay.expectAt(1);

  await workbench.chooseInExplorer('Makefile', 'Sessions That Touched This File');
  await expect(workbench.sideBar).toContainText('0 sessions touched Makefile');
  await workbench.run('Nightwalk: Clear the Search');
});

test('a subagent opens from under its session, which a link and a terminal both find again', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const { page } = workbench;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const clipboard = () => page.evaluate('navigator.clipboard.readText()') as Promise<string>;
  const openUrl = async (url: string) => {
    await workbench.run('Developer: Open URL');
    await workbench.enter('URL to open', url);
    await page.getByRole('dialog').getByRole('button', { name: 'Open', exact: true }).click();
  };
  scratch.addRecording('claude/subagents', { cwd: repo });
  await workbench.showSessions();
  const session = workbench.sessionRows.filter({ hasText: 'Claude Code' });
  await session.locator('.monaco-tl-twistie.collapsible').click();
  await workbench.pickSession('a2 · ');
  await expect(replay.ui.getByRole('button', { name: /^Lens: a2/ })).toBeVisible();

  await replay.ui.getByRole('button', { name: 'More' }).click();
  await replay.ui.getByText('Copy a link to this step').click();
  await expect
    .poll(clipboard)
    .toMatch(/^[\w-]+:\/\/nightwalk\.nightwalk\/replay\?session=claude-code:[\w-]+&step=a2\.\d$/);
  const link = await clipboard();
  await workbench.chooseFromMenu(session, 'Copy Link');
  await expect.poll(clipboard).toBe(link.replace(/&step.*/, ''));
  await replay.close();
  await openUrl(link.replace(/a2\.\d$/, 'a1.1'));
  await expect(replay.ui.getByRole('status', { name: 'Caption' })).toContainText('#a1.1');
  await openUrl(link.replace(/session=.*/, `session=${join(repo, 'README.md')}`));
  await workbench.expectNotice('in none of your log folders');

  // It stands in for the agent, and leaves a trace of where it ran.
  scratch.write('home/.bashrc', 'claude() { echo "$@" > resumed; }\n');
  writeMachineSettings(scratch, {
    'terminal.integrated.gpuAcceleration': 'off',
    'terminal.integrated.defaultProfile.linux': 'bash',
  });
  await workbench.chooseFromMenu(session, 'Resume in a Terminal');
  await expect(page.locator('.xterm-rows')).toContainText(/[$#] claude --resume [\w-]+/);
  const trace = join(repo, 'resumed');
  expect(existsSync(trace)).toBe(false);
  await page.keyboard.press('Enter');
  await expect.poll(() => existsSync(trace)).toBe(true);
  rmSync(trace);
  await workbench.run('Terminal: Kill All Terminals');
});

test('indexing shows its progress, stops, outlasts a crash, and a long day ends in Show more', async ({ editor }) => {
  const { scratch, repo, workbench } = editor;
  const elsewhere = { write: (path: string, text: string) => scratch.write(path.replace('.claude', 'crowd'), text) };
  addCrowd(elsewhere, repo, 1200);
  await workbench.showSessions();
  await workbench.run('View: Show Explorer');
  const folders = { 'nightwalk.logFolders.claude': ['~/nowhere', '~/crowd/projects'] };
  await workbench.expectNewSidecar(() => writeMachineSettings(scratch, folders));
  await inSlowMotion(await workbench.sidecarPid(), async () => {
    await workbench.health.click();
    await expect(workbench.sideBar).toContainText(/Indexing [\d,]+ of 1,200…/);
    await workbench.sideBar.getByRole('button', { name: 'Stop Indexing' }).click();
  });
  await expect(workbench.sideBar).toContainText('Indexing is stopped.');
  const day = workbench.sessionRows.nth(1);
  await expect(day).toHaveText(/1,200 sessions$/);
  const indexer = await workbench.sidecarPid();
  await inSlowMotion(indexer, async () => {
    await workbench.sideBar.getByRole('button', { name: 'Go On Indexing' }).click();
    await expect(workbench.sideBar).toContainText(/Indexing [\d,]+ of [\d,]+…/);
  });
  process.kill(indexer, 'SIGKILL');
  await expect.poll(() => workbench.sidecarPid()).not.toBe(indexer);
  await expect(day).toHaveText(/1,199 sessions$/);

  await workbench.sideBar.getByRole('tree').focus();
  await workbench.page.keyboard.press('End');
  await expect(workbench.sessionRows.filter({ hasText: 'Show more' })).toHaveText('Show more999');
  await workbench.page.keyboard.press('Enter');
  await expect(workbench.sessionRows.filter({ hasText: 'Chore 999' })).toBeVisible();
});
