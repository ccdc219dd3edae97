import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { madeUpLog, read, run } from '../support/made-up-log.ts';
import { truthOf } from '../support/scratch.ts';
import { writeMachineSettings } from './support/code-server.ts';
import { type Editor, expect, test } from './support/test.ts';

const RECORDING = 'claude/bugfix-lines';
const STEPS = truthOf(RECORDING).calls;
const INVOICE = 'orchard/billing/invoice.py';
const DOCSTRING = 'One row per line';

test('a step, a turn and the session open as diffs, after a commit, an amend and a revert', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: repo,
      env: scratch.env,
    });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--message=Before');
  scratch.addRepository({ after: RECORDING });
  git('commit', '--all', '--message=The work');
  appendFileSync(join(repo, INVOICE), '# Added in the amend.\n');
  git('commit', '--all', '--amend', '--no-edit');
  const diffs = workbench.groups.nth(1);
  const added = diffs.locator('.editor.modified .view-lines:not(.line-delete) > .view-line');
  await openSession(editor);

  await replay.showChanges('This step');
  await expect(diffs.getByRole('tab', { name: 'invoice.py (changed) · Step #10' })).toBeVisible();
  await expect(diffs.locator('.line-insert').first()).toBeVisible();
  await expect(workbench.line(1, 'in the amend')).toHaveCount(0);
  await workbench.expectActiveGroup(0);
  await added.filter({ hasText: DOCSTRING }).click();
  await expect(workbench.page.locator('[id="status.editor.mode"]')).toHaveText('Python');
  await workbench.page.keyboard.type('x');
  await expect(workbench.page.getByText('Cannot edit in read-only editor').first()).toBeVisible();

  await replay.playhead.press('ArrowLeft');
  await replay.expectAt(STEPS - 1);
  await expect(async () => {
    await workbench.run('Nightwalk: Show What This Step Changed');
    await expect(workbench.notifications).toContainText(['Step #9: no change'], { timeout: 5000 });
  }).toPass();
  await workbench.run('Notifications: Clear All Notifications');

  await replay.showChanges('This turn');
  await expect(diffs.getByRole('tab', { name: /^Turn 1.*2 files/ })).toBeVisible();
  await workbench.run('Nightwalk: Show What the Session Changed');
  await expect(diffs.getByRole('tab', { name: /^Whole session.*2 files/ })).toBeVisible();
  await expect(added.filter({ hasText: DOCSTRING })).toBeVisible();
  await expect(added.filter({ hasText: 'if kg >= minimum' })).toBeVisible();
  await expect(workbench.groups).toHaveCount(2);

  // A new sidecar, and no replay for the diff to lean on.
  git('revert', '--no-edit', 'HEAD');
  await replay.close();
  await workbench.reload();
  await expect(workbench.line(0, DOCSTRING)).toBeVisible();

  // The diff still knows its session.
  await workbench.line(0, DOCSTRING).click();
  await workbench.page.keyboard.press('Control+l');
  await workbench.run('Nightwalk: Explain the Selection');
  await expect(replay.title).toContainText('100 kg');
  await expect(replay.chat.question).toHaveValue(`Explain line 8 of ${INVOICE}.`);
});

test('a text that is not certain says so', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  scratch.write('home/orchard/data/ones.py', 'x = 1\ny = 2\n# Not in the log.\n');
  const input = { file_path: 'data/ones.py', old_string: 'y = 1', new_string: 'y = 2' };
  const edit = { tool: 'Edit', input, output: 'The file has been updated.' };
  const calls = [run('rm CHANGELOG.md'), read('data/ones.py', 1, 1), edit];
  scratch.write('home/.claude/projects/orchard/made-up.jsonl', madeUpLog(repo, calls));
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.expectAt(3);

  await replay.showChanges('Whole session');
  await expect(workbench.tab('Whole session, 2 uncertain')).toBeVisible();
  await expect(workbench.groups.nth(1)).toContainText(/deleted; before: unknown.*a reconstruction/s);
  await replay.showChanges('This step');
  await expect(workbench.tab('ones.py (a reconstruction) · Step #2')).toBeVisible();
  await workbench.expectActiveGroup(0);
  await workbench.run('Nightwalk: Toggle Follow in the Editor');
  await expect(workbench.tab(/^ones\.py \(a reconstruction\)(?! ·)/)).toBeVisible();
  await expect(workbench.line(1, 'Not in the log')).toBeVisible();
  await expect.poll(() => workbench.textAfterLines(1)).toContain('is a reconstruction, and may be wrong');
  await workbench.run('Nightwalk: Toggle Follow in the Editor');
});

test('following shows each file as it was, in one tab, and never takes the keyboard', async ({ editor }) => {
  const { scratch, workbench, replay } = editor;
  const { keyboard } = workbench.page;
  const tabs = workbench.groups.nth(1).getByRole('tab');
  const goBackTo = async (step: number) => {
    for (let at = Number(await replay.playhead.getAttribute('aria-valuenow')); at > step; at--) {
      await keyboard.press('ArrowLeft');
    }
    await replay.expectAt(step);
  };
  await openSession(editor);
  await replay.toggleFollow();
  await expect(tabs).toHaveText([/^invoice\.py \(as it was\)/]);
  await expect(workbench.line(1, DOCSTRING)).toBeVisible();
  await expect(workbench.cursorLine(1)).toHaveText('8');

  await replay.playhead.focus();
  await goBackTo(10);
  await expect(workbench.cursorLine(1)).toHaveText('5');
  await expect(workbench.line(1, DOCSTRING)).toBeHidden();
  await goBackTo(8);
  await expect(workbench.line(1, 'TAX_PERCENT + 50')).toBeInViewport();
  await expect(workbench.cursorLine(1)).toHaveText('37');
  await expect(tabs).toHaveText([/^pricing\.py/]);

  writeMachineSettings(scratch, { 'workbench.editor.enablePreview': false, 'window.title': 'No previews' });
  await expect(workbench.page).toHaveTitle('No previews');
  await goBackTo(3);
  await expect(workbench.line(1, 'if kg > minimum')).toBeInViewport();
  await expect(tabs).toHaveCount(1);
  await keyboard.press('Space');
  await replay.expectAt(STEPS);
  await expect(tabs).toHaveText([/^invoice\.py/]);
  await keyboard.press('Home');
  await expect(workbench.tab(/as it was/)).toHaveCount(0);

  // The user goes to work in the group that following would use.
  await workbench.chooseInExplorer('Makefile', 'Open to the Side');
  await replay.playhead.press('Space');
  await workbench.groups.nth(1).getByRole('tab', { name: 'Makefile' }).click();
  await replay.expectAt(STEPS);
  await keyboard.insertText('still mine');
  await expect(workbench.line(1, 'still mine')).toBeVisible();
  await workbench.run('File: Revert File');
  await workbench.run('Nightwalk: Toggle Follow in the Editor');
});

test("marks and badges follow the playhead and today's text, and one switch hides them", async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const lines = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
  scratch.addRepository({ after: RECORDING });
  scratch.write(`home/orchard/${INVOICE}`, `# One.\n# Two.\n${readFileSync(join(repo, INVOICE), 'utf8')}`);
  await openSession(editor);

  // The floors of lines 5 to 14 were read, which are now two lines further down.
  await replay.map.click(INVOICE, 6);
  await expect(workbench.cursorLine(1)).toHaveText('7');
  await replay.map.click(INVOICE);
  await expect(workbench.cursorLine(1)).toHaveText('10');
  await expect.poll(() => workbench.gutter(1)).toEqual({ written: [10], read: [7, 8, 9, ...lines(11, 16)] });
  await workbench.line(1, 'def render').click();
  await workbench.run('File: Reveal Active File in Explorer View');
  await expect.poll(() => workbench.badge('invoice.py')).toBe('■');

  // A line of the user's own, not yet saved, in the middle of what was read.
  await workbench.line(1, 'rows = [').click();
  await workbench.page.keyboard.press('End');
  await workbench.page.keyboard.insertText('\n    mine = 1');
  await expect.poll(() => workbench.gutter(1)).toEqual({ written: [10], read: [7, 8, 9, 11, ...lines(13, 17)] });
  await workbench.run('File: Revert File');

  await replay.playhead.press('ArrowLeft');
  await expect.poll(() => workbench.gutter(1)).toEqual({ written: [], read: [7, 8, 9, ...lines(11, 16)] });
  await expect.poll(() => workbench.badge('invoice.py')).toBe('◧');
  await replay.playhead.press('ArrowLeft');
  await expect.poll(() => workbench.badge('invoice.py')).toBe('□');
  await replay.playhead.press('End');

  for (const hide of [() => workbench.run('Nightwalk: Toggle Marks and Badges'), () => replay.close()]) {
    await expect.poll(() => workbench.badge('invoice.py')).toBe('■');
    await expect.poll(async () => (await workbench.gutter(1)).written).toEqual([10]);
    await expect.poll(() => workbench.rulerShows(-1, 'nightwalk-edited')).toBe(true);
    await hide();
    await expect.poll(() => workbench.rulerShows(-1, 'nightwalk-edited')).toBe(false);
    await expect.poll(() => workbench.badge('invoice.py')).toBe('');
    await expect.poll(() => workbench.gutter(-1)).toEqual({ written: [], read: [] });
    await workbench.run('Nightwalk: Toggle Marks and Badges');
  }
  await workbench.run('Collapse Folders in Explorer');
});

test('the hover and the lens lead to the step that wrote a line, and each can be turned off', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const hover = workbench.page.locator('.monaco-hover:visible');
  const lens = workbench.groups.getByRole('button', { name: /1 .*session/ });
  scratch.addRepository({ after: RECORDING });
  scratch.addRecording(RECORDING, { cwd: repo });
  await workbench.openFile('orchard/billing/pricing.py');

  await lens.click();
  await expect(workbench.quickInput.getByRole('option')).toHaveText([/100 kg.*Claude Code · 2 edits/]);
  await workbench.page.keyboard.press('Enter');
  await replay.expectAt(8);
  await replay.close();

  await workbench.line(0, 'if kg >= minimum').getByText('minimum').click();
  await workbench.run('Show or Focus Hover');
  await expect(hover).toContainText('An order of exactly 100 kg gets the wrong discount');
  await hover.getByRole('link', { name: /replay/i }).click();
  await replay.expectAt(5);
  await replay.expectOutlined({ selected: 'orchard/billing/pricing.py' });
  await replay.close();

  await workbench.line(0, 'if kg >= minimum').getByText('minimum').click();
  await expect(lens).toBeVisible();
  writeMachineSettings(scratch, { 'nightwalk.codeLens': false });
  await expect(lens).toBeHidden();
  await workbench.run('Count the Hovers');
  await workbench.expectNotice('Hovers: 1.');
  writeMachineSettings(scratch, { 'nightwalk.hover': false });
  await expect(lens).toBeVisible();
  await workbench.run('Count the Hovers');
  await workbench.expectNotice('Hovers: 0.');
});

async function openSession({ scratch, repo, workbench, replay }: Editor): Promise<void> {
  scratch.addRecording(RECORDING, { cwd: repo });
  await workbench.run('Nightwalk: Replay the Latest Session');
  await replay.expectAt(STEPS);
}
