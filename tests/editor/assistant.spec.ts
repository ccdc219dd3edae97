import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MODEL, type ModelServer } from '../support/model-server.ts';
import { modelSettings, writeMachineSettings } from './support/code-server.ts';
import { type Editor, expect, test } from './support/test.ts';

const RECORDING = 'claude/bugfix-lines';
const PACKAGE = 'orchard/billing/__init__.py';
const NEW_FILE = 'orchard/billing/rounding.py';
const CODE = 'def half_up(cents):  \n    return (cents + 50) // 100\n';
const FENCED = `\`\`\`python\n${CODE}\`\`\``;

test('a conversation streams, jumps, creates, undoes, stops, and is there after a reload', async ({
  editor,
  model,
}) => {
  const { repo, workbench, replay } = editor;
  const { chat } = replay;
  const text = (path: string) => readFileSync(join(repo, path), 'utf8');
  const unwired = text(PACKAGE);
  // Stands for any formatter: an ordinary save would change the code, and need an undo of its own.
  await openSession(editor, model, { 'files.trimTrailingWhitespace': true });

  const stream = model.stream().say('The tax is cut off in [orchard/billing/pricing.py:36-37](jump), and then ');
  await chat.ask('Why did the tests fail?');
  await expect(chat.answer).toContainText('The tax is cut off in');
  await expect(chat.stop).toBeVisible();
  stream.say(`[#5](step) fails.\n\nAdd [${NEW_FILE}](create):\n\n${FENCED}\n`).end();
  await expect(chat.stop).toBeHidden();
  expect(model.lastSent).toContain('Why did the tests fail?');

  await chat.button(/^Jump to .*pricing\.py/).click();
  await expect(workbench.groups.nth(1).getByRole('tab', { name: 'pricing.py' })).toBeVisible();
  await expect(workbench.cursorLine(1)).toHaveText('36');
  await replay.expectOutlined({ selected: 'orchard/billing/pricing.py' });

  await chat.button('Go to step #5').click();
  await replay.expectAt(6);

  await chat.create(/^Create .*rounding\.py/);
  await expect(chat.preview).toBeHidden();
  await expect(workbench.line(1, 'half_up')).toBeVisible();
  expect(text(NEW_FILE)).toBe(CODE);
  expect(text(PACKAGE)).toContain('from . import rounding');
  await expect.poll(() => replay.map.ask('drawn', NEW_FILE)).toMatchObject({ ghost: false });
  expect(await replay.map.ask('ties')).toContainEqual([NEW_FILE, PACKAGE]);
  const wired = text(PACKAGE);

  await workbench.page.keyboard.press('Control+z');
  await expect.poll(() => existsSync(join(repo, NEW_FILE))).toBe(false);
  await expect.poll(() => text(PACKAGE)).toBe(unwired);
  await expect.poll(() => replay.map.ask('drawn', NEW_FILE)).toMatchObject({ ghost: true });

  await workbench.page.keyboard.press('Control+y');
  await expect.poll(() => existsSync(join(repo, NEW_FILE)) && text(NEW_FILE)).toBe(CODE);
  await expect.poll(() => text(PACKAGE)).toBe(wired);
  await expect.poll(() => replay.map.ask('drawn', NEW_FILE)).toMatchObject({ ghost: false });
  await workbench.page.keyboard.press('Control+z');
  await expect.poll(() => text(PACKAGE)).toBe(unwired);

  const endless = model.stream().say('Nothing tests the rounding, ');
  await chat.ask('What is missing?');
  await expect(chat.answer).toContainText('Nothing tests the rounding');
  await chat.stop.click();
  await endless.closed;
  await expect(chat.stop).toBeHidden();

  await workbench.reload();
  await chat.open();
  await expect(chat.answers).toHaveText([/The tax is cut off in/, /Nothing tests the rounding/]);
  model.reply('Still here.');
  await chat.ask('And now?');
  await expect(chat.answer).toContainText('Still here.');
  expect(model.lastSent).toContain('Nothing tests the rounding');
});

test('a chain keeps unsaved work, and one undo takes it back with its folders', async ({ editor, model }) => {
  const { repo, workbench, replay } = editor;
  const { chat } = replay;
  const text = (path: string) => readFileSync(join(repo, path), 'utf8');
  const [first, second] = ['orchard/billing/tax/rates.py', 'tests/test_rates.py'];
  await openSession(editor, model);
  model.reply(`See [${PACKAGE}:1](jump). Add [${first}](create) and [${second}](create).`);
  await chat.ask('What next?');
  await chat.button(/^Jump to/).click();
  await workbench.line(1, 'orchard.billing').click();
  await workbench.page.keyboard.press('Control+End');
  await workbench.page.keyboard.insertText('MINE = 1\n');
  const saved = text(PACKAGE);

  const dialog = workbench.page.getByRole('dialog').filter({ hasText: 'Save __init__.py first?' });
  await chat.create('Create all');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(replay.ui.getByText('Nothing was created')).toBeVisible();
  expect(existsSync(join(repo, first))).toBe(false);
  expect(text(PACKAGE)).toBe(saved);

  await chat.preview.getByRole('button', { name: 'Create', exact: true }).click();
  await dialog.getByRole('button', { name: 'Save and Create' }).click();
  await expect(chat.preview).toBeHidden();
  expect(text(PACKAGE)).toMatch(/MINE = 1\n+from \. import tax\n/);
  expect(text('orchard/billing/tax/__init__.py')).toContain('from . import rates');
  expect(text(second)).toContain('from orchard.billing.tax import rates');

  await workbench.run('View: Close Other Editors in Group');
  await workbench.page.keyboard.press('Control+z');
  await expect.poll(() => text(PACKAGE)).toBe(`${saved}MINE = 1\n`);
  await expect.poll(() => [join(first, '..'), second].filter((path) => existsSync(join(repo, path)))).toEqual([]);
});

test('Explain opens the session that wrote a selection, and an answer reaches the editor', async ({
  editor,
  model,
}) => {
  const { scratch, repo, workbench, replay } = editor;
  const { chat } = replay;
  const { page } = workbench;
  scratch.addRepository({ after: RECORDING });
  scratch.addRecording(RECORDING, { cwd: repo });
  writeMachineSettings(scratch, modelSettings(model));
  await workbench.openFile('orchard/billing/invoice.py');
  await workbench.line(0, 'One row per line').click();
  await page.keyboard.press('Control+l');
  await workbench.chooseFromMenu(workbench.line(0, 'One row per line').getByText('One'), 'Explain the Selection');
  await expect(chat.question).not.toBeEmpty();
  await expect(replay.title).toContainText('100 kg');
  await expect(replay.ui.getByText('invoice.py:8').first()).toBeVisible();
  expect(model.requests).toEqual([]);

  model.reply(`[Run](command:workbench.action.closeAllEditors) or [read](${model.baseUrl}/models).\n\n${FENCED}`);
  await chat.send.click();
  await expect(chat.answer).toContainText('half_up');
  expect(model.lastSent).toContain('One row per line, then the total.');
  await expect(chat.button(/Run|closeAllEditors/).or(chat.answer.getByRole('link'))).toHaveCount(0);

  await chat.button('Insert at the cursor').click();
  await expect(workbench.line(0, 'half_up')).toHaveCount(1);
  await expect(workbench.line(0, 'One row per line')).toBeVisible();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await chat.button('Copy the code').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(CODE.trim());
  await workbench.line(0, 'half_up').click();
  await workbench.run('File: Revert File');

  const [opened] = await Promise.all([page.context().waitForEvent('page'), chat.button(model.baseUrl).click()]);
  // code-server leads a local address through a proxy of its own.
  await expect(opened).toHaveURL(new RegExp(`\\b${new URL(model.baseUrl).port}/`));
  await opened.close();

  // The clip offers what the editor shows, though the replay has the keyboard.
  await workbench.line(0, 'def render').click();
  await page.keyboard.press('Control+l');
  await chat.attach(/Selected code invoice\.py:7/);
  await chat.attach(/Current file invoice\.py/);
  await chat.attach(/Current step #10/);
  await expect(chat.chips).toHaveText(['invoice.py:7', 'invoice.py', '#10']);
  await chat.chips.getByRole('button', { name: 'Remove #10' }).click();
  model.reply('Both came.');
  await chat.ask('And these?');
  await expect(chat.answer).toContainText('Both came.');
  expect(model.lastSent).toMatch(/"selected_code":[^}]*7\| def render[^}]*},{"current_file":[^}]*Plain text invoices/);

  const exported = join(repo, 'conversation.md');
  await replay.ui.getByRole('button', { name: 'Conversations' }).click();
  await replay.ui.getByRole('button', { name: /^Export/ }).click();
  await workbench.answerDialog(exported);
  await expect.poll(() => existsSync(exported) && readFileSync(exported, 'utf8')).toContain(CODE);
  rmSync(exported);

  // No session edited this one, so the map's assistant takes it.
  await workbench.run('View: Close All Editor Groups');
  await workbench.chooseInExplorer('README.md', 'Explain This File');
  await expect(replay.title).toHaveText('orchard');
  model.reply('It describes the orchard.');
  await chat.send.click();
  await expect(chat.answer).toContainText('It describes the orchard.');
  expect(model.lastSent).toContain(readFileSync(join(repo, 'README.md'), 'utf8').split('\n')[0]);
});

async function openSession({ scratch, repo, workbench, replay }: Editor, model: ModelServer, settings = {}) {
  scratch.addRecording(RECORDING, { cwd: repo });
  writeMachineSettings(scratch, { ...modelSettings(model), ...settings });
  await workbench.run('Nightwalk: Open the Assistant');
  await expect(replay.ui.getByText(MODEL).first()).toBeVisible();
}
