import { appendFileSync } from 'node:fs';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, testWithoutMap as test } from './support/test.ts';

test('a step with no result is unconfirmed, and no failure is ruled out', async ({ open, scratch }) => {
  const ui = await open('open', scratch.addRecording('gemini/interrupted', { cwd: scratch.addRepository() }));
  await ui.button('No known failures').click();
  await ui.rows('Steps').filter({ hasText: 'unconfirmed' }).click();
  await expect(ui.caption).toContainText('unconfirmed');
  await expect(ui.detail).toContainText('The log does not say whether this step succeeded.');
});

test('a log with no times, results or folder claims none', async ({ open, scratch, page }) => {
  const records = [
    { role: 'user', message: { content: [{ type: 'text', text: '<user_query>\nLook\n</user_query>' }] } },
    { role: 'assistant', message: { content: [{ type: 'tool_use', name: 'Shell', input: { command: 'make docs' } }] } },
  ];
  const ui = await open(
    'open',
    scratch.write('cursor.jsonl', records.map((record) => `${JSON.stringify(record)}\n`).join('')),
  );
  await expect(page.getByText('This log does not name its repository')).toBeVisible();
  await expect(ui.buttonsOf('Review')).toHaveText(['No findings', 'Failures unknown']);
  await expect(ui.caption).toHaveText(/^#0 Ran .*make docs unconfirmed/);
  await expect(ui.button('Time axis')).toBeDisabled();
});

test('edits after a check with no verdict claim no earlier pass', async ({ open, scratch, page }) => {
  const log = new ScriptedLog(scratch.addRepository()).prompt('Go').run('python3 -m unittest > /dev/null; true');
  const ui = await open('open', log.create('orchard/tax.py', 'RATE = 1\n').save(scratch));
  await ui.button('Unverified edits').click();
  await expect(page.getByRole('heading', { name: 'No check passed' })).toBeVisible();
});

test('a guess and a failing last check are called so', async ({ open, scratch }) => {
  const log = new ScriptedLog(scratch.addRepository()).prompt('Go').run('cat orchard/billing/pri*.py', 'text');
  log.create('draft.txt', 'one\n').run('python3 -m unittest', 'Ran 2 tests in 0.1s\n\nOK');
  log.run('python3 -m unittest | tail', 'Ran 3 tests in 0.1s\n\nFAILED (failures=1)').run('git status');
  const ui = await open('open', log.save(scratch));
  await expect(ui.rows('Touched files').filter({ hasText: 'pricing.py' })).toContainText('read, inferred');
  await expect(ui.buttonsOf('Review')).toHaveText(['1 finding', 'Failing check', '1 step failed · 20%']);
  await ui.button('Failing check').click();
  await expect(ui.caption).toHaveText(/^#3 Check failed/);

  await ui.press('Home', 'ArrowRight');
  await expect(ui.caption).toHaveText('#0 Read orchard/billing/pricing.py whole file inferred');
  await expect(ui.detail).toContainText('The log does not prove');
});

test('the steps of a turn that was rolled back are undone, and their edits stand', async ({ open, scratch }) => {
  const log = scratch.addRecording('codex/bugfix', { cwd: scratch.addRepository() });
  const payload = { type: 'thread_rolled_back', num_turns: 1 };
  appendFileSync(log, `${JSON.stringify({ timestamp: '2026-12-25T11:00:00Z', type: 'event_msg', payload })}\n`);
  const ui = await open('open', log);
  await expect(ui.rows('Touched files').filter({ hasText: 'billing/pricing.py' })).toContainText('edited');
  await ui.tab('Steps').click();
  await ui.press('e');
  await expect(ui.caption).toHaveText('#4 Edited orchard/billing/pricing.py line 26 undone');
  await expect(ui.detail).toContainText('The user rewound the conversation');
});
