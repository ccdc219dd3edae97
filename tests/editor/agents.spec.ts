import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { truthOf } from '../support/scratch.ts';
import { EDITOR_NODE, writeMachineSettings } from './support/code-server.ts';
import { expect, test } from './support/test.ts';

test("each agent's setting names its log folder, and its sessions are listed under its name", async ({ editor }) => {
  const { scratch, workbench } = editor;
  const into = join(scratch.home, 'work');
  for (const agent of ['claude', 'codex', 'gemini', 'pi', 'opencode'])
    scratch.addRecording(`${agent}/bugfix`, { into });
  const writeLog = (path: string, ...records: unknown[]) =>
    scratch.write(`home/work/${path}`, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  writeLog(
    'cli/one/events.jsonl',
    { type: 'session.start', id: 'a', data: { sessionId: 'one', context: { cwd: '/shop' } } },
    { type: 'user.message', id: 'b', data: { content: 'Count the pears' } },
  );
  writeLog('chat/one/chatSessions/two.json', {
    sessionId: 'two',
    responderUsername: 'GitHub Copilot',
    requests: [{ message: { text: 'Count the plums' }, response: [] }],
  });
  writeLog('cursor/shop/agent-transcripts/three/three.jsonl', {
    role: 'user',
    message: { content: [{ type: 'text', text: '<user_query>Count the figs</user_query>' }] },
  });
  const agents = [
    ['claude', 'Claude Code', '.claude/projects'],
    ['codex', 'Codex', '.codex/sessions'],
    ['gemini', 'Gemini CLI', '.gemini/tmp'],
    ['pi', 'pi', '.pi/agent/sessions'],
    ['opencode', 'opencode', '.local/share/opencode'],
    ['copilot-cli', 'Copilot CLI', 'cli'],
    ['copilot-chat', 'Copilot Chat', 'chat'],
    ['cursor', 'Cursor', 'cursor'],
  ];
  await workbench.showSessions();
  await expect(workbench.sideBar).toContainText('No agent sessions were found');

  const settings = agents.map(([key, , folder]) => [`nightwalk.logFolders.${key}`, [`~/work/${folder}`]]);
  // A single folder may stand without its list.
  const others = { 'nightwalk.logFolders.pi': '~/work/.pi/agent/sessions', 'nightwalk.hideEmptySessions': false };
  writeMachineSettings(scratch, { ...Object.fromEntries(settings), ...others });
  await expect(workbench.sessionRows.first()).toBeVisible();
  for (const [, name] of agents) {
    await workbench.filterSessions('Agent', name as string);
    await expect(workbench.sessionRows.filter({ hasText: new RegExp(`· ${name}$`) })).toHaveCount(1);
  }
  await workbench.filterSessions('Clear the filters');

  writeMachineSettings(scratch, {});
  await expect(workbench.sideBar).toContainText('No agent sessions were found');
});

test("each session of opencode's one file has one tab, however it is opened", async ({ editor }) => {
  const { scratch, workbench, replay } = editor;
  const store = scratch.addRecording('opencode/bugfix');
  addSession(store, scratch.addRecording('opencode/interrupted', { into: join(scratch.root, 'other') }), 'Second');
  const [first, second] = [truthOf('opencode/bugfix').calls, truthOf('opencode/interrupted').calls];

  await workbench.showSessions();
  await workbench.pickSession('Orchard maintenance');
  await replay.expectAt(first);
  await workbench.pickSession('Second', 2);
  await expect(workbench.tab('Second')).toBeVisible();
  await replay.expectAt(second);

  await workbench.run('Nightwalk: Replay an Agent Log');
  await workbench.answerDialog(store);
  await workbench.quickInput.getByRole('option', { name: 'Orchard maintenance' }).click();
  await expect(workbench.tab('Orchard maintenance')).toHaveClass(/\bactive\b/);
  await expect(workbench.tab(/./)).toHaveCount(2);

  const copy = scratch.write('downloads/copy.db', readFileSync(store));
  await workbench.run('Nightwalk: Replay an Agent Log');
  await workbench.answerDialog(copy);
  await workbench.quickInput.getByRole('option', { name: 'Orchard maintenance' }).click();
  await expect(workbench.tab('Orchard maintenance')).toHaveCount(2);
  await expect(replay.title).toHaveText('Orchard maintenance');
});

/** Copies the session of one opencode store into another, with the editor's Node, which has SQLite. */
function addSession(store: string, from: string, title: string): void {
  const script = `
    const [, store, from, title] = process.argv;
    const db = new (require('node:sqlite').DatabaseSync)(store, { enableForeignKeyConstraints: false });
    db.prepare('ATTACH ? AS other').run(from);
    db.prepare('UPDATE other.session SET title = ?').run(title);
    for (const table of ['session', 'message', 'part']) db.exec('INSERT INTO ' + table + ' SELECT * FROM other.' + table);
    db.close();`;
  execFileSync(EDITOR_NODE, ['--no-warnings', '--eval', script, store, from, title]);
}
