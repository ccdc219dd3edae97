import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { ReplayPage } from './support/replay-page.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, testWithoutMap as test } from './support/test.ts';

test('a session whose repository has gone replays, and the repository can be located', async ({
  open,
  scratch,
  page,
}) => {
  const log = scratch.addRecording('claude/bugfix-lines', { cwd: join(scratch.home, 'gone') });
  const moved = scratch.addRepository({ name: 'moved', after: 'claude/bugfix-lines' });
  const ui = await open('open', log);
  const banner = page.getByText('The repository is not where this session left it');
  const file = ui.rows('Touched files').filter({ hasText: 'billing/pricing.py' });
  await expect(banner).toContainText(join(scratch.home, 'gone'));
  await ui.press('Home', 'e');
  await expect(ui.caption).toContainText('Edited orchard/billing/pricing.py');
  await expect(ui.button(/unvisited/)).toBeHidden();
  await file.click();
  await expect(page.getByRole('alert')).toHaveText('Files open once the repository is located and trusted.');

  const locate = async (folder: string) => {
    await ui.button('Locate repository…').click();
    await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
    await ui.button('Use this folder').click();
  };
  await locate(join(scratch.home, 'nowhere'));
  await expect(page.getByRole('alert')).toContainText(`There is no folder at ${join(scratch.home, 'nowhere')}.`);
  await expect(banner).toContainText('gone');
  await ui.button('Locate repository…').click();
  await ui.button('Close').click();
  await locate(moved);
  await expect(banner).toBeHidden();
  await expect(ui.button(/unvisited/)).toBeVisible();
  await expect(ui.caption).toContainText('Edited orchard/billing/pricing.py');
  await file.click();
  await expect(ui.viewer.getByRole('mark')).toContainText('>=');
});

test('a log from elsewhere opens files only once its folder is trusted', async ({ open, scratch }) => {
  const cwd = scratch.addRepository();
  const ui = await open('open', scratch.addRecording('claude/bugfix', { cwd, into: join(scratch.root, 'downloads') }));
  await ui.rows('Touched files').first().click();
  await expect(ui.page.getByRole('alert')).toContainText('located and trusted');
  await ui.button('Trust this folder').click();
  await expect(ui.button('Trust this folder')).toBeHidden();
  await ui.rows('Touched files').first().click();
  await expect(ui.viewer.getByRole('mark').first()).toBeVisible();
});

test('a damaged line is skipped and shown', async ({ open, scratch, page }) => {
  const log = new ScriptedLog(scratch.addRepository())
    .prompt('Go')
    .run('echo one')
    .raw('{"type":"user","mess')
    .run('echo two');
  const ui = await open('open', log.save(scratch));
  await expect(ui.caption).toHaveText('#1 Ran echo two');
  await ui.button('1 gap in the log').click();
  await expect(page.getByRole('list', { name: 'Skipped in the log' })).toHaveText(/^Line 4 \S/);
});

test('a log that has gone is named, and can be tried again', async ({ open, scratch, page }) => {
  const log = new ScriptedLog(scratch.addRepository()).prompt('Go').run('ls').save(scratch);
  const ui = await open('open', log);
  renameSync(log, `${log}.away`);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText(`${log} does not exist.`);
  renameSync(`${log}.away`, log);
  await ui.button('Try again').click();
  await expect(ui.title).toHaveText('Go');
});

test('the page says when it is loading, and still plays when the server has stopped', async ({ nightwalk, page }) => {
  const server = await nightwalk('demo');
  const ui = new ReplayPage(page);
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.routeWebSocket(/rpc/, (socket) => released.then(() => socket.connectToServer()));
  await page.goto(server.url);
  await expect(page.getByRole('status')).toHaveText('Reading the session…');
  release();
  await ui.expectPlayhead(71);
  await server.stop();
  await expect(page.getByText('Nightwalk has stopped.')).toBeVisible();
  await ui.press('x');
  await expect(ui.caption).toHaveText(/^#24 /);
});

test('markup in a log stays text', async ({ open, scratch, page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const name = `${markup}.txt`;
  const cwd = scratch.addRepository();
  scratch.write(`home/orchard/${name}`, markup);
  const log = new ScriptedLog(cwd)
    .prompt(`Fix ${markup}`)
    .say(`${'> '.repeat(5000)}deep`)
    .create(name, markup);
  log.say(`See ${markup} [this](command:quit) ![that](/picture.png)`);
  log.run(`echo '${markup}'`, `\u001b[31m${markup}\u001b[0m\u202e`);
  const ui = await open('open', log.save(scratch));

  await expect(ui.title).toHaveText(`Fix ${markup}`);
  await ui.rows('Touched files').getByText(name).click();
  await expect(ui.viewer.getByRole('mark')).toHaveText(markup);
  await ui.tab('Steps').click();
  await expect(ui.caption).toHaveText(`#1 Ran echo '${markup}'`);
  await expect(ui.detail.getByRole('paragraph')).toHaveText(`See ${markup} this that`);
  await expect(ui.detail.locator('pre').last()).toHaveText(markup);
  await ui.press('Control+b');
  await expect(ui.sessions).toContainText(markup);
  await expect(page.locator('body').locator('a, [onerror], img:not([src$="icon.svg"])')).toHaveCount(0);

  await ui.press('ArrowLeft');
  await expect(ui.detail.locator('pre').first()).toHaveText(/^> > .*deep$/);
  await expect(ui.detail.locator('[data-kind=added]')).toContainText(markup);
});
