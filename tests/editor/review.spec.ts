import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Call, madeUpLog } from '../support/made-up-log.ts';
import { modelSettings, writeMachineSettings } from './support/code-server.ts';
import { expect, test } from './support/test.ts';
import { Walk } from './support/walk.ts';

/** Its last edit, of the invoice's line 8, comes after its last check. */
const RECORDING = 'claude/bugfix-lines';
const INVOICE = 'orchard/billing/invoice.py';

test('the walk shows the riskiest file first, and keeps its ticks', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const { keyboard } = workbench.page;
  const walk = new Walk(workbench);
  const tickBox = (path: string) => replay.ui.getByRole('checkbox', { name: `Tick off ${path}` });
  scratch.addRecording('claude/showcase', { cwd: repo });

  await workbench.run('Nightwalk: Walk the Changed Files');
  await walk.expectAt('promo.py (created) · 1 of 14');
  await expect(workbench.line(1, 'HARVEST10')).toBeVisible();
  await expect(walk.progress).toContainText('0 of 14 ticked · no check passed');
  await replay.expectOutlined({ selected: 'orchard/billing/promo.py' });

  await keyboard.press('Control+Enter');
  await walk.expectAt('pricing.py (changed) · 2 of 14');
  await expect(walk.progress).toContainText('1 of 14 ticked');
  await replay.expectOutlined({ selected: 'orchard/billing/pricing.py' });
  await keyboard.press('Alt+[');
  await walk.expectAt(/^promo\.py/);
  await expect(walk.button('Take the Tick Back')).toBeVisible();
  await keyboard.press('Alt+[');
  await walk.expectAt(/14 of 14/);

  await walk.progress.click();
  await workbench.choose('old_import.sh');
  await walk.expectAt(/^old_import\.sh \(deleted/);
  await walk.button('Tick Off and Go On').click();
  await expect(walk.progress).toContainText('2 of 14 ticked');

  await walk.expectAt(/^(?!old_import)/);
  const before = await walk.tabs.innerText();
  await workbench.reload();
  await walk.expectAt(before);
  await workbench.run('Nightwalk: Walk the Changed Files');
  await walk.expectAt(/^pricing\.py/);
  await expect(walk.progress).toContainText('2 of 14 ticked');

  // The page and the editor are two views of one walk.
  await workbench.run('Nightwalk: Review the Session');
  await replay.showReview('Walk');
  await expect(tickBox('scripts/old_import.sh')).toBeChecked();
  await tickBox('orchard/billing/pricing.py').click();
  await expect(walk.progress).toContainText('3 of 14 ticked');
  await replay.ui
    .getByRole('list', { name: 'Changed files' })
    .getByRole('button', { name: /promo\.py no check/ })
    .click();
  await walk.expectAt(/^promo\.py/);
  await walk.button('Take the Tick Back').click();
  await expect(tickBox('orchard/billing/promo.py')).not.toBeChecked();

  await replay.close();
  await expect(walk.progress).toBeHidden();
  await expect(walk.button('Next Changed File')).toBeHidden();
});

test("a command about a file takes the walk's diff for that file", async ({ editor }) => {
  const { scratch, repo, workbench } = editor;
  scratch.addRecording(RECORDING, { cwd: repo });
  await workbench.run('Nightwalk: Walk the Changed Files');
  await new Walk(workbench).expectAt(/^invoice\.py/);
  await workbench.run('Nightwalk: Sessions That Touched This File');
  await expect(workbench.sessionRows.filter({ hasText: 'invoice.py' }).first()).toBeVisible();
  await workbench.run('Nightwalk: Clear the Search');
});

test('a tick covers only the edits that the diff showed, and the last one ends the walk', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const walk = new Walk(workbench);
  const write = (content: string, output: string): Call => ({
    tool: 'Write',
    input: { file_path: 'notes.txt', content },
    output,
  });
  const calls = [write('one\n', 'File created successfully.'), write('two\n', 'The file has been updated.')];
  const [short, long] = [madeUpLog(repo, calls.slice(0, 1)), madeUpLog(repo, calls)];
  const log = scratch.write('home/.claude/projects/orchard/made-up.jsonl', short);
  writeMachineSettings(scratch, { 'workbench.editor.enablePreview': false });
  await workbench.run('Nightwalk: Walk the Changed Files');
  await walk.expectAt('notes.txt (created) · 1 of 1');

  appendFileSync(log, long.slice(short.length));
  await expect(replay.playhead).toHaveAttribute('aria-valuemax', '2');
  await expect(workbench.line(1, 'one')).toBeVisible();
  await walk.button('Tick Off and Go On').click();
  await expect(workbench.line(1, 'two')).toBeVisible();
  await expect(walk.progress).toContainText('0 of 1 ticked · Edited since your tick');
  await walk.expectAt(/^notes\.txt/);

  await walk.button('Tick Off and Go On').click();
  await expect(walk.tabs).toHaveCount(0);
  await expect(walk.progress).toBeHidden();
  await workbench.expectNotice('Every changed file is ticked off.');
});

test('findings are in the Problems panel, on their lines of today, while their replay is open', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const { keyboard } = workbench.page;
  const unverified = workbench.problems.filter({ hasText: 'unverified-edit' });
  const stray = workbench.problems.filter({ hasText: 'out-of-scope' });
  const quickFix = async (title: string) => {
    await unverified.dblclick();
    await expect(workbench.cursorLine(0)).toHaveText('10');
    await workbench.quickFix(title);
  };
  scratch.addRepository({ after: RECORDING });
  scratch.write(`home/orchard/${INVOICE}`, `# One.\n# Two.\n${readFileSync(join(repo, INVOICE), 'utf8')}`);
  scratch.addRecording(RECORDING, { cwd: repo });
  await workbench.run('Nightwalk: Review the Session');
  await workbench.run('Problems: Focus on Problems View');
  await expect(unverified).toHaveText([/no check passed afterwards.*#10.*Nightwalk.*Ln 10,/]);

  // The text is replaced, so no mark that VS Code moves along could land on the right line.
  await workbench.openFile(INVOICE);
  await keyboard.press('Control+a');
  await workbench.paste(`# Zero.\n${readFileSync(join(repo, INVOICE), 'utf8')}`);
  await expect(unverified).toHaveText([/Ln 11,/]);
  await workbench.run('File: Revert File');
  await expect(unverified).toHaveText([/Ln 10,/]);
  await workbench.run('View: Close Editor');

  await workbench.chooseInExplorer('docs', 'Add to the Scope');
  await expect(stray).toHaveCount(2);
  await workbench.run('Nightwalk: Add to the Scope');
  await workbench.enter('where you expected', 'orchard/**/pricing.py');
  await expect(stray).toHaveText([/Ln 10,/]);
  await workbench.chooseInExplorer('docs', 'Remove from the Scope');
  await replay.showReview('Scope');
  await expect(replay.ui.getByRole('list', { name: 'Patterns of the scope' })).toHaveText('orchard/**/pricing.py');
  await workbench.run('Nightwalk: Remove from the Scope');
  await workbench.quickInput.getByText('orchard/**/pricing.py').click();
  await workbench.quickInput.getByRole('button', { name: 'OK' }).click();
  await expect(stray).toHaveCount(0);

  await quickFix('Show the evidence');
  await expect(replay.ui.getByRole('list', { name: 'Evidence' })).toContainText('invoice.py');
  // The replay has moved out from under the file, and must not have become a preview on the way.
  await expect(workbench.groups.nth(1).locator('.tab .monaco-icon-label')).not.toContainClass('italic');
  await quickFix('Dismiss this finding');
  await expect(unverified).toHaveCount(0);
  await replay.ui.getByText('1 dismissed').click();
  await replay.ui.getByRole('button', { name: 'Restore: Unverified edit' }).click();
  await expect(unverified).toHaveCount(1);

  await replay.close();
  await expect(workbench.problems).toHaveCount(0);
  await workbench.run('View: Toggle Panel Visibility');
});

test('Evaluate sends nothing before the user confirms, and shows its progress', async ({ editor, model }) => {
  const { scratch, repo, workbench, replay } = editor;
  const button = (name: string) => replay.ui.getByRole('button', { name, exact: true });
  scratch.addRecording(RECORDING, { cwd: repo });
  writeMachineSettings(scratch, modelSettings(model));
  await workbench.run('Nightwalk: Evaluate the Session');
  await expect(button('Evaluate')).toBeVisible();
  expect(model.requests).toEqual([]);

  const endless = model.stream().say('{"requirements": [');
  await button('Evaluate').click();
  await expect(replay.ui.getByText('18 characters')).toBeVisible();
  await button('Stop').click();
  await endless.closed;
  await expect(replay.ui.getByText('The evaluation was stopped')).toBeVisible();
});

test('an export shows what it holds first, and is saved where the user says', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const dialog = replay.ui.getByRole('dialog', { name: 'Share this replay' });
  const file = join(repo, 'shared.html');
  scratch.addRecording(RECORDING, { cwd: repo });
  await workbench.run('Nightwalk: Share as an HTML File');
  await dialog.getByRole('listitem', { name: 'Step summaries' }).getByRole('button').click();
  await expect(dialog).toContainText('python3 -m unittest');
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await workbench.answerDialog(file);

  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toContain('</html>');
  expect(readFileSync(file, 'utf8')).not.toContain('100 kg');
  const exported = await workbench.page.context().newPage();
  await exported.goto(pathToFileURL(file).href);
  await expect(exported.getByRole('slider', { name: 'Playhead' })).toHaveAttribute('aria-valuenow', '11');
  await exported.close();
});
