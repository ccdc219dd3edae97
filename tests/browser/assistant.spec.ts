import { readFileSync } from 'node:fs';
import { AssistantPanel, addShowcase } from './support/assistant-panel.ts';
import { ReplayPage } from './support/replay-page.ts';
import { expect, NARROW, testWithoutMap as test } from './support/test.ts';

const RICH = `It failed at [#24](step), in [orchard/billing/pricing.py:34-38](jump).

| Check | Verdict |
|---|--:|
| unittest | **failed** |

3. third
4. fourth

\`\`\`python
return "[README.md](jump)"
\`\`\`
`;

test.use({ viewport: NARROW, permissions: ['clipboard-read', 'clipboard-write'] });

test('an answer streams, is stopped, regenerated and followed up', async ({ open, page, model, scratch }) => {
  const ui = await open('open', addShowcase(scratch).log, ...model.flags);
  const chat = await AssistantPanel.open(ui);
  const stream = model.stream().think('Weighing it up').say('See [#a1.1](step) and [README');
  await page.getByRole('group', { name: 'Suggested questions' }).getByText('Explain this session').click();

  await ui.button('Go to step #a1.1').click();
  await expect(ui.caption).toHaveText(/^#a1\.1 /);
  await expect(chat.answer).toHaveAttribute('aria-busy', 'true');
  await expect(chat.answer.getByText('Weighing it up')).toBeHidden();
  await chat.answer.getByText('Reasoning').click();
  await expect(chat.answer.getByText('Weighing it up')).toBeVisible();
  stream.say('.md](jump), then [docs/plan.md](create) and more');
  await expect(ui.button('Jump to README.md')).toBeVisible();
  await expect(ui.button('Create docs/plan.md')).toBeDisabled();

  await chat.send('Too early');
  await ui.button('Stop').click();
  await stream.closed;
  await expect(chat.answer).toContainText(/and more.*Stopped/);
  await expect(ui.button('Create docs/plan.md')).toBeEnabled();
  await expect(chat.box).toHaveValue('Too early');

  model.reply(RICH);
  await ui.button('Regenerate').click();
  await expect(chat.answer.getByRole('row')).toHaveText(['CheckVerdict', 'unittestfailed']);
  await expect(chat.answer).toHaveAttribute('aria-busy', 'false');
  await expect(chat.answers).toHaveCount(1);
  await expect(chat.answer.getByRole('cell', { name: 'failed' })).toHaveCSS('text-align', 'right');
  await expect(chat.answer.getByRole('list')).toHaveAttribute('start', '3');
  await expect(chat.answer.locator('pre .hljs-keyword')).toHaveText('return');
  await expect(ui.button('Jump to README.md')).toBeHidden();
  await expect(ui.button('Insert at the cursor')).toBeHidden();
  await ui.button('Copy the code').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^return "\[README.*"\n?$/);

  await ui.button('Jump to orchard/billing/pricing.py:34-38').click();
  await expect(ui.viewer.getByRole('mark')).toHaveCount(5);
  await expect(ui.tab('Assistant')).toHaveAttribute('aria-selected', 'true');

  model.reply('Because.');
  await chat.ask('And why?');
  await expect(chat.answers).toHaveText([/^It failed/, /^Because/]);
  await expect(chat.answer).toBeInViewport();
  expect(model.lastSent).toContain('It failed at [#24](step)');
  expect(model.lastSent).not.toContain('and more');
});

test('conversations are found after a reload, and are exported and deleted', async ({ open, page, model }) => {
  const ui = await open('demo', ...model.flags);
  const chat = await AssistantPanel.open(ui);
  const left = model.stream().say('First answer');
  await chat.send('First question');
  await expect(chat.answer).toContainText('First answer');
  await ui.button('New conversation').click();
  await left.closed;
  model.reply('Second answer');
  await chat.ask('Second question');
  expect(model.lastSent).not.toContain('First question');

  await page.reload();
  await AssistantPanel.open(ui);
  await expect(chat.answers).toHaveText([/^Second answer/]);
  await ui.button('Conversations').click();
  const rows = page.getByRole('region', { name: 'Conversations' }).getByRole('listitem');
  await expect(rows).toHaveText([/^Second question 1 question/, /^First question/]);
  const download = page.waitForEvent('download');
  await ui.button('Export Second question').click();
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/Second question.*Second answer/s);
  await ui.button('Delete Second question').click();
  await page.getByRole('menuitem', { name: 'Delete for good' }).click();
  await expect(rows).toHaveCount(1);
  await ui.button(/^First question/).click();
  await expect(chat.answers).toHaveText([/^First answer.*Stopped/]);
});

test('notes and chips go with the question, exactly as the preview shows', async ({ open, page, model, scratch }) => {
  const ui = await open('open', addShowcase(scratch).log, ...model.flags);
  await ui.rows('Touched files').filter({ hasText: 'billing/pricing.py' }).click();
  await ui.tab('Inspector').click();
  await ui.inspector.getByRole('button', { name: 'Explain this file' }).click();
  const chat = await AssistantPanel.open(ui);
  await expect(chat.box).toHaveValue(/^Explain orchard\/billing\/pricing\.py/);
  await ui.tab('Steps').click();
  await ui.button('Explain this step').click();
  await expect(chat.box).toBeFocused();
  await expect(chat.box).toHaveValue(/^Explain step #60/);
  await expect(chat.chips).toHaveText(['#60']);

  await chat.attach('Current file');
  await chat.attach('Selected code');
  await chat.attach('Current step');
  await expect(chat.chips).toHaveText(['pricing.py', 'pricing.py:38', '#60']);
  await ui.button('Remove pricing.py').click();
  await ui.button('Notes').click();
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  await page.keyboard.insertText(`Prices are in cents. ${secret}`);
  await ui.press('Escape');

  await ui.button('What will be sent').click();
  const dialog = page.getByRole('dialog', { name: 'What will be sent' });
  await expect(dialog).toContainText(`${model.baseUrl}/chat/completions, on this computer`);
  await expect(dialog).toContainText('1 secret masked');
  await ui.pick('Form', 'Exact request');
  await ui.button(/^Show all/).click();
  const shown = JSON.parse((await dialog.locator('pre').textContent()) ?? '');
  await ui.press('Escape');
  await expect(dialog).toBeHidden();
  expect(model.requests).toEqual([]);

  model.reply('Done.');
  await ui.button('Send').click();
  await expect(chat.answer).toContainText('Done.');
  expect(model.requests.map(({ body }) => body)).toEqual([shown]);
  expect(model.lastSent).toContain('Prices are in cents.');
  expect(model.lastSent).not.toContain(secret);
  await expect(chat.chips).toHaveCount(0);
  await expect(page.getByRole('list', { name: 'Attachments' })).toHaveText('pricing.py:38#60');

  await page.reload();
  await AssistantPanel.open(ui);
  await ui.button('Notes').click();
  await expect(page.getByRole('textbox', { name: 'Notes' })).toHaveValue(/^Prices are in cents/);
});

test('notes show the lines that another window has added', async ({ open, page, context, scratch }) => {
  const ui = await open('open', addShowcase(scratch).log);
  const other = new ReplayPage(await context.newPage());
  await other.page.goto(page.url());
  for (const window of [ui, other]) {
    await AssistantPanel.open(window);
    await window.button('Notes').click();
  }
  const [notes, otherNotes] = [ui, other].map((window) => window.page.getByRole('textbox', { name: 'Notes' }));
  await notes.fill('Prices are in cents.');
  await otherNotes.fill('Tax is rounded.');
  const bothLines = async () => (await Promise.all([notes.inputValue(), otherNotes.inputValue()])).join('|');
  await expect.poll(bothLines).toMatch(/cents\.\nTax|rounded\.\nPrices/);
});

test('a failure says what to do, and never loses the question', async ({ nightwalk, page, model, open }) => {
  const ui = await open('demo', ...model.flags);
  const chat = await AssistantPanel.open(ui);
  model.refuse(401, 'Bad key');
  await chat.ask('Why?');
  await expect(chat.answer.getByRole('alert')).toContainText('wants an API key');
  await ui.button('Choose a model').click();
  await expect(page.getByRole('region', { name: 'Model settings' })).toContainText('NIGHTWALK_API_KEY');
  model.reply('OK');
  await ui.button('Test the connection').click();
  await expect(page.getByRole('region', { name: 'Model settings' }).getByRole('status')).toContainText('scripted');
  await ui.press('Escape');

  model.refuse(429, 'Slow down', { 'retry-after': '1' });
  const retried = model.stream().say('Half an ans');
  await ui.button('Try again').click();
  await expect(chat.answer).toContainText('Half an ans');
  retried.cut();
  await expect(chat.answer).toContainText(/Half an ans.*ended before the answer did/);
  await ui.button('Show the briefing').click();
  await expect(chat.answers).toHaveText([/No model was asked/]);
  await expect(ui.button('Ask scripted instead')).toBeVisible();

  const server = await nightwalk('demo', ...model.flags);
  await page.goto(server.url);
  await AssistantPanel.open(ui);
  model.stream().say('Never finished');
  await chat.send('Still here?');
  await expect(chat.answer).toContainText('Never finished');
  process.kill(server.pid, 'SIGKILL');
  await expect(page.getByRole('alert')).toContainText('connection to Nightwalk was lost');
  await expect(chat.box).toHaveValue('Still here?');
});

test('a hostile reply stays text, and asks nobody for anything', async ({ open, page, model, scratch }) => {
  scratch.write('home/secret.txt', 'hidden');
  const ui = await open('open', addShowcase(scratch).log, ...model.flags);
  const chat = await AssistantPanel.open(ui);
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  const lure = model.baseUrl;
  const html = `<img src="${lure}/a.png" onerror="document.title='owned'"><script>document.title='owned'</script>`;
  model
    .stream()
    .think(html)
    .say(`${html}\n\n![a picture](${lure}/b.png) [run](command:workbench.action.quit) [js](javascript:alert(1))`)
    .say(' [../secret.txt](jump) [../planted.py](create) [#9999](step) [no/such.py](jump)')
    .say(` a\u202eb\u0007c [https://bank.example](${lure.replace('//', '//bank.example@')}/page)`)
    .end();
  await chat.ask('<b>Bold?</b>');

  await expect(page.getByRole('heading', { name: '<b>Bold?</b>' })).toBeVisible();
  await expect(chat.answer.locator('.prose')).toContainText(html);
  await expect(chat.answer).toContainText('a picture');
  await expect(chat.answer).toContainText('../planted.py');
  await expect(chat.answer).toContainText(' abc ');
  await expect(chat.answer.locator('img, script, a, iframe')).toHaveCount(0);
  await expect(chat.answer.locator('.prose').getByRole('button')).toHaveText([`${lure}/page`]);
  await expect(page).not.toHaveTitle('owned');
  expect(requested.filter((url) => url.startsWith(lure))).toEqual([]);

  const opened = page.context().waitForEvent('page');
  await ui.button(`${lure}/page`).click();
  await expect(await opened).toHaveURL(`${lure}/page`);
  expect(await (await opened).evaluate(() => window.opener)).toBeNull();
});

test('with no model there is a briefing, by keyboard alone', async ({ open, page }) => {
  const ui = await open('demo');
  await ui.press('a');
  const box = page.getByRole('textbox', { name: 'Question' });
  await expect(box).toBeFocused();
  await expect(page.getByRole('heading', { name: 'No model is set' })).toBeVisible();
  await page.keyboard.type('Go');
  await ui.press('Shift+Enter');

  // Enter confirms what an input method has composed, and sends nothing.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: '苹果', selectionStart: 2, selectionEnd: 2 });
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  await devtools.send('Input.insertText', { text: '苹果' });
  await expect(box).toHaveValue('Go\n苹果');

  await ui.press('Enter');
  const answer = page.getByRole('article', { name: 'Answer' });
  await expect(answer.getByText('No model was asked.')).toBeInViewport();
  await expect(answer.getByRole('heading')).toContainText(['What was asked', 'What it changed', 'What failed']);
  await answer.getByRole('button', { name: 'Go to step #24' }).first().press('Enter');
  await expect(ui.caption).toHaveText(/^#24 Check failed/);
  await ui.button('What will be sent').press('Enter');
  await expect(page.getByRole('dialog')).toContainText('Nothing leaves this computer');
});
