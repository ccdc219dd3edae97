import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BINARY } from '../support/binary.ts';
import { MODEL, ModelServer } from '../support/model-server.ts';
import { writeMachineSettings, writeUserSettings } from './support/code-server.ts';
import { expect, test } from './support/test.ts';

const KEY = 'a-key-for-one-address';

test('the gear sets a model, whose key goes to its own address and nowhere else', async ({ editor, model }) => {
  const { scratch, repo, workbench, replay } = editor;
  const { chat } = replay;
  const keySentTo = async (server: ModelServer) => {
    const answer = `Answer ${await chat.answers.count()}.`;
    server.reply(answer);
    await chat.ask('Go on.');
    await expect(chat.answer).toContainText(answer);
    return server.requests.at(-1)?.authorization;
  };
  scratch.addRecording('claude/bugfix', { cwd: repo });
  writeMachineSettings(scratch, { 'nightwalk.trace.server': 'verbose' });
  await workbench.setLogLevel('Trace');
  await workbench.run('Nightwalk: Open the Assistant');

  await chat.gear.click();
  await expect(workbench.option('Ollama')).toContainText('localhost:11434');
  await workbench.choose('Another address…');
  await workbench.enter('/chat/completions', model.baseUrl.replace('//', '//me:secret@'));
  await workbench.enter('may hold no password', `${model.baseUrl}/`);
  await expect(workbench.quickInput.locator('input[type=password]')).toBeVisible();
  await workbench.enter('The key goes only to', KEY);
  await workbench.choose(MODEL);
  await expect(replay.ui.getByText(MODEL).first()).toBeVisible();

  model.refuse(401, 'Incorrect API key');
  await chat.gear.click();
  await workbench.choose('Test the connection');
  await workbench.expectNotice(/API key/);
  model.reply('OK');
  await workbench.run('Nightwalk: Test the Connection');
  await workbench.expectNotice(`${MODEL} answers.`);
  expect(await keySentTo(model)).toBe(`Bearer ${KEY}`);

  await workbench.restartSidecar();
  await expect(replay.ui.getByText('Nightwalk has stopped')).toBeHidden();
  expect(await keySentTo(model)).toBe(`Bearer ${KEY}`);

  // Settings, logs, conversations and VS Code's own storage are all in here.
  const holding = (text: string) =>
    readdirSync(scratch.root, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(text))
      .map(({ name }) => name);
  await expect.poll(() => holding(model.baseUrl)).toEqual(expect.arrayContaining(['settings.json', 'Nightwalk.log']));
  expect(holding(KEY)).toEqual([]);
  await workbench.setLogLevel('Info');

  const other = await ModelServer.start();
  try {
    writeMachineSettings(scratch, {
      'nightwalk.assistant.baseUrl': other.baseUrl,
      'nightwalk.assistant.model': 'other',
    });
    await expect(replay.ui.getByText('other', { exact: true }).first()).toBeVisible();
    expect(await keySentTo(other)).toBeUndefined();

    await chat.gear.click();
    await workbench.choose('Another address…');
    await workbench.enter('/chat/completions', `${other.baseUrl}/unlisted`);
    await workbench.enter('The key goes only to', '');
    await expect(workbench.option('Type a name…')).toContainText('could not be listed');
    await workbench.choose('Type a name…');
    await workbench.enter("The model's name", 'typed');
    await expect(replay.ui.getByText('typed', { exact: true }).first()).toBeVisible();
  } finally {
    await other.stop();
  }

  writeMachineSettings(scratch, { 'nightwalk.assistant.baseUrl': model.baseUrl, 'nightwalk.assistant.model': 'first' });
  await expect(replay.ui.getByText('first', { exact: true }).first()).toBeVisible();
  expect(await keySentTo(model)).toBe(`Bearer ${KEY}`);
  await workbench.run('Nightwalk: Forget an API Key');
  await workbench.choose(model.baseUrl);
  await expect.poll(() => keySentTo(model)).toBeUndefined();

  await chat.gear.click();
  await workbench.choose('No model');
  await expect(replay.ui.getByText(/^No model/).first()).toBeVisible();
  const asked = model.requests.length;
  await chat.ask('Explain this session');
  await expect(chat.answer).toContainText(/briefing/i);
  expect(model.requests).toHaveLength(asked);
});

test("the sidecar gets the user's model and proxy once it needs them, and never a workspace's", async ({
  editor,
  model,
}) => {
  const { scratch, repo, workbench, replay } = editor;
  const wire = join(scratch.root, 'wire');
  const tapped = scratch.write('tapped', `#!/bin/sh\ntee '${wire}' | '${BINARY}' "$@"\n`);
  chmodSync(tapped, 0o755);
  const modelsSent = () => [...readFileSync(wire, 'utf8').matchAll(/useModel","params":(.*?)}(?:Content-Length|$)/gm)];

  const planted = `${model.baseUrl}/planted`;
  const workspace = {
    'window.title': 'Settings read',
    'nightwalk.assistant.baseUrl': planted,
    nightwalk: { assistant: { baseUrl: planted, model: 'planted', budget: 2000, timeout: 1 } },
    http: { proxy: planted, noProxy: ['planted'] },
  };
  const file = scratch.write('home/orchard/.vscode/settings.json', JSON.stringify(workspace));
  await workbench.run('Refresh Explorer');
  await expect(workbench.page).toHaveTitle('Settings read');
  const proxy = new URL(model.baseUrl).origin;
  const own = {
    'nightwalk.binary': tapped,
    'nightwalk.assistant.baseUrl': model.baseUrl,
    'nightwalk.assistant.model': MODEL,
    'nightwalk.assistant.budget': 9000,
    'nightwalk.assistant.timeout': 77,
  };
  writeUserSettings(scratch, { 'http.proxy': proxy, 'http.noProxy': ['127.0.0.1', 'localhost'] });
  writeMachineSettings(scratch, own);
  await workbench.reload();
  await expect.poll(() => existsSync(wire)).toBe(true);

  scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Replay the Latest Session');
  await expect(replay.playhead).toBeVisible();
  expect(modelsSent()).toEqual([]);
  await replay.chat.open();
  await expect(replay.ui.getByText(MODEL).first()).toBeVisible();
  const endpoint = { baseUrl: model.baseUrl, timeout: 77, proxy, noProxy: '127.0.0.1,localhost' };
  expect(modelsSent().map(([, params = '']) => JSON.parse(params))).toEqual([
    { model: { kind: 'endpoint', endpoint, name: MODEL, budget: 9000 } },
  ]);

  writeMachineSettings(scratch, { ...own, 'nightwalk.assistant.baseUrl': 'nowhere' });
  await workbench.expectNotice('The setting nightwalk.assistant.baseUrl is wrong');
  await expect(replay.ui.getByText(/^No model/).first()).toBeVisible();

  writeUserSettings(scratch, {});
  await workbench.expectNewSidecar(() => writeMachineSettings(scratch, {}));
  rmSync(dirname(file), { recursive: true });
  await expect(workbench.page).not.toHaveTitle('Settings read');
});

test("one of VS Code's models sees the map, uses a tool, is stopped, and refuses", async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const { chat } = replay;
  scratch.addRecording('claude/bugfix', { cwd: repo });
  await workbench.run('Nightwalk: Open the Assistant');
  await chat.gear.click();
  await workbench.choose("VS Code's models…");
  await workbench.choose('Polly');
  await expect(replay.ui.getByText('parrot/polly').first()).toBeVisible();
  await workbench.run('Nightwalk: Test the Connection');
  await workbench.expectNotice('parrot/polly answers.');

  await chat.attach(/picture/i);
  await chat.ask('Polly, read');
  await expect(chat.answer).toContainText(/I saw image\/(png 89504e47|jpeg ffd8ff|webp 52494646)\w* and .*config\.py/);
  await expect(chat.answer).toContainText('TAX_PERCENT');

  await chat.ask('Polly, hang');
  await expect(chat.answer).toContainText('Let me think');
  await chat.stop.click();
  await expect(chat.answer).toContainText('Stopped');

  await chat.ask('Polly, refuse');
  await expect(chat.answer).toContainText('perhaps because its quota is spent');
  await expect(chat.answers.filter({ hasText: 'Too late' })).toHaveCount(0);
});
