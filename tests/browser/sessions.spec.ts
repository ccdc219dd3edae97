import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inSlowMotion } from '../support/process.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, testWithoutMap as test } from './support/test.ts';
import { addCrowd, addWeek } from './support/week.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('the rail lists, filters and opens the sessions of several agents', async ({ open, scratch, page }) => {
  const cwd = scratch.addRepository();
  for (const name of ['claude/showcase', 'codex/bugfix', 'gemini/subagents']) scratch.addRecording(name, { cwd });
  scratch.addRecording('pi/failures', { cwd: scratch.addRepository({ name: 'grove' }) });
  scratch.addRecording('opencode/subagents');
  const ui = await open('serve');
  await expect(ui.sessions).toHaveText([/Claude Code/, /Gemini CLI/, /Codex/, / pi/, /opencode/]);
  await expect(ui.title).toContainText('Add promo codes');

  await ui.pick('Agent', 'opencode');
  await ui.sessions.click();
  await expect(ui.title).toHaveText('Orchard maintenance');
  await expect(page).toHaveTitle('Orchard maintenance – Nightwalk');
  await expect(ui.button('Lens: All agents')).toBeVisible();
  await ui.pick('Agent', 'All agents');
  await ui.rail.getByRole('tree').focus();
  await ui.press('ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft');
  await expect(ui.sessions).toHaveCount(4);
  await ui.press('ArrowUp', 'Enter');
  await expect(ui.button('pi · grove')).toBeVisible();

  const search = ui.rail.getByRole('searchbox');
  await search.fill('subagents gemini');
  await expect(ui.sessions).toHaveCount(1);
  await ui.sessions.click();
  await expect(ui.button('Gemini CLI · orchard')).toBeVisible();
  await ui.pick('Project', 'grove');
  await expect(ui.rail).toContainText('0 sessions with “subagents gemini”');
  await search.fill('');
  await expect(ui.sessions).toHaveText([/ pi/]);

  await expect(page).toHaveURL(/gemini/);
  await page.reload();
  await expect(ui.button('Gemini CLI · orchard')).toBeVisible();
});

test('sessions stand under their project, day and worktree, and empty ones are hidden', async ({ open, scratch }) => {
  addWeek(scratch, scratch.addRepository());
  const ui = await open('serve');
  await expect(ui.railRows).toHaveText([
    /^orchard/,
    'Today 2',
    /^Round the totals \w+ Claude Code · main 1 edited$/,
    'frost worktree',
    /^Guard against frost \w+ Claude Code · frost-alarm $/,
    /^\w+,? .* 1$/,
    /^整理苹果的品种 1\dd/,
    /^grove/,
    'Yesterday 1',
    /^Prune the pears/,
  ]);
  await expect(ui.sessions.nth(0).getByRole('img')).toHaveAccessibleName('checks passed');
  await expect(ui.sessions.nth(1).getByRole('img')).toHaveAccessibleName('failing check');
  await expect(ui.rail).toContainText('4 sessions · 1 empty hidden');

  await ui.button('Show empty sessions').click();
  await ui.pick('Date', 'Since yesterday');
  await expect(ui.sessions).toHaveText([/Round/, /Guard/, /Prune/, /Just a question/]);
  await ui.pick('Date', 'Today');
  await expect(ui.sessions).toHaveText([/Round/, /Guard/]);
  await ui.pick('Project', 'grove');
  await expect(ui.rail).toContainText('No session matches');
});

test('subagents and forks stand under their sessions, and open from there', async ({ open, scratch, page }) => {
  const cwd = scratch.addRepository();
  for (const name of ['claude/subagents', 'codex/forked']) scratch.addRecording(name, { cwd });
  const ui = await open('serve');
  await expect(ui.sessions).toHaveCount(3);
  for (const session of await ui.sessions.all()) await session.locator('.twisty .codicon').click();
  await ui.railRows.filter({ hasText: /^a2 · / }).click();
  await expect(ui.button(/^Lens: a2 · /)).toBeVisible();

  for (const [link, other] of [
    ['Continues', 'Continued in'],
    ['Continued in', 'Continues'],
  ]) {
    await ui.railRows.filter({ hasText: link }).click();
    await expect(page.locator('[role=treeitem][aria-selected=true] + *')).toContainText(other as string);
  }
});

test('a search shows the matching text, and opens the replay at its step', async ({ open, scratch }) => {
  addWeek(scratch, scratch.addRepository());
  const ui = await open('serve');
  const search = ui.rail.getByRole('searchbox');
  await search.fill('HALF-even');
  await expect(ui.railRows).toHaveText([/^Round the totals/, /half-even rounding.*#1 · agent$/]);
  await expect(ui.rail.locator('mark')).toHaveText('half-even');
  await ui.railRows.last().click();
  await expect(ui.caption).toContainText('#1');
  await ui.expectPlayhead(2);

  await search.fill('苹果');
  await expect(ui.railRows.first()).toContainText('整理苹果的品种');
  await ui.railRows.first().click();
  await expect(ui.title).toHaveText('整理苹果的品种');
  await ui.expectPlayhead(1);

  await search.fill('"<b>" OR *');
  await expect(ui.railRows).toHaveText([/^Prune/, /grep "<b>" OR \*.*#0 · command$/]);
  await search.fill('frost-alarm');
  await expect(ui.railRows).toHaveText([/^Guard against frost/]);
  await search.fill('a question');
  await expect(ui.sessions).toHaveText([/^Just a question/]);
  await search.fill('x'.repeat(501));
  await expect(ui.rail).toContainText('Search for at most 500 characters.');
});

test('the inspector leads to the other sessions that touched a file, in any worktree', async ({ open, scratch }) => {
  addWeek(scratch, scratch.addRepository());
  const ui = await open('serve');
  await ui.tab('Files').click();
  await ui.rows('Touched files').filter({ hasText: 'money.py' }).click();
  await ui.tab('Inspector').click();
  await ui.button('Sessions that touched this file').click();
  await expect(ui.rail.locator(':focus')).toHaveCount(1);
  await expect(ui.railRows).toHaveText([/^Round/, 'money.py #0 · read', /^Guard/, 'money.py #1 · read']);
  await ui.button('Clear the search').click();
  await expect(ui.sessions).toHaveCount(4);
});

test('a copied link opens its step, and a dead one says so', async ({ open, scratch, page, context }) => {
  scratch.addRecording('claude/subagents', { cwd: scratch.addRepository() });
  const clipboard = () => page.evaluate('navigator.clipboard.readText()') as Promise<string>;
  const ui = await open('serve');
  await ui.tab('Steps').click();
  await page.getByRole('searchbox', { name: 'Filter steps' }).fill('#a1.1');
  await ui.rows('Steps').filter({ hasText: '#a1.1' }).click();
  await ui.chooseFromMore('Copy a link to this step');
  await expect.poll(clipboard).toMatch(/^http:\/\/[^?]*#session=claude-code:[\w-]+&step=a1\.1$/);
  const link = await clipboard();

  await ui.sessions.hover();
  await ui.button('Session actions').click();
  await page.getByRole('menuitem', { name: 'Copy the command that resumes it' }).click();
  await expect.poll(clipboard).toMatch(/^claude --resume [\w-]+$/);

  await page.goto(link.replace('a1.1', '999'));
  await expect(page.getByRole('alert')).toHaveText('This session has no step #999.');
  const other = await context.newPage();
  await other.goto(link);
  await expect(other.getByRole('status', { name: 'Caption' })).toContainText('#a1.1');
  await other.goto('about:blank');
  await other.goto(link.replace(/claude-code:[\w-]+/, join(scratch.home, 'log.jsonl')));
  await expect(other.getByRole('alert')).toContainText('in none of your log folders');
});

test('with no sessions the demo opens, and the rail follows a log that comes and goes', async ({ open, scratch }) => {
  const ui = await open('serve');
  await ui.button('Sessions').click();
  await expect(ui.rail).toContainText('No sessions yet');
  await expect(ui.title).toContainText('Add promo codes');
  const log = new ScriptedLog(scratch.addRepository()).at(Date.now()).prompt('A new start').run('ls').save(scratch);
  await expect(ui.sessions).toHaveText([/^A new start running/]);
  await ui.sessions.click();
  await expect(ui.title).toHaveText('A new start');
  await ui.button('Replay the demo').click();
  await expect(ui.title).toContainText('Add promo codes');
  rmSync(log);
  await expect(ui.rail).toContainText('No sessions yet');
});

test('indexing shows its progress, stops when cancelled, and goes on', async ({ nightwalk, scratch, page }) => {
  addCrowd(scratch, scratch.addRepository(), 1200);
  const { url, pid } = await nightwalk('demo');
  await page.goto(url);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  const rail = page.getByRole('navigation', { name: 'Sessions' });
  await inSlowMotion(pid, async () => {
    await page.keyboard.press('Control+b');
    await expect(rail).toContainText(/Indexing [\d,]+ of 1,200…/);
    await rail.getByRole('button', { name: 'Cancel' }).click();
  });
  await expect(rail).toContainText('Indexing is stopped.');
  // The oldest session is empty, which only its indexing can show.
  await rail.getByRole('button', { name: 'Refresh' }).click();
  await page.waitForTimeout(3000);
  await expect(rail.getByRole('status')).toHaveText('1,200 sessions');
  await rail.getByRole('button', { name: 'Go on' }).click();
  await expect(rail.getByRole('status')).toHaveText('1,199 sessions · 1 empty hidden');
  await expect(rail.getByRole('progressbar')).toBeHidden();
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
