import { rmSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import { ScriptedLog } from '../browser/support/scripted-log.ts';
import { expect, test } from './support/test.ts';
import { Walk } from './support/walk.ts';

/** An icon, a link and HTML. It is short, so that no label cuts it off, and fit for a file's name. */
const MARKUP = '$(ruby)[a](command:x)<s>';
const TEXT = `${MARKUP}\u001b[31m\u202e"'\`\\ ../..`;
const FILE = `${MARKUP}"'%41#?.py`;
const DRAWN = '.codicon-ruby, s, [href^="command:x"], [data-href^="command:x"]';

test('every text of a log stays text, wherever the editor shows or uses it', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  const { page } = workbench;
  const walk = new Walk(workbench);
  const expectText = async (place: Locator) => {
    await expect(place).toContainText(MARKUP);
    await expect(page.locator(DRAWN)).toHaveCount(0);
  };
  const file = scratch.write(`home/orchard/${FILE}`, 'frost = 2\n');
  const log = new ScriptedLog(repo, `a; ${MARKUP}`).at(Date.now()).onBranch(TEXT).prompt(TEXT).say(TEXT);
  log
    .read('../../outside.py')
    .create(FILE, 'frost = 2\n')
    .fail(`pytest -k '${MARKUP}'`, `FAILED ${TEXT}\n1 failed in 0.1s`);
  log.save(scratch);
  new ScriptedLog(`/${TEXT}/${MARKUP}`, 'other').prompt(TEXT).run('ls').save(scratch);

  await workbench.showSessions();
  const session = workbench.sessionRows.filter({ hasText: 'running' });
  await expectText(session);
  await expectText(workbench.sessionRows.and(page.getByRole('treeitem', { level: 1 })).last());
  await workbench.chooseFromMenu(session, 'Compare With Another Session');
  await expectText(workbench.quickInput.getByRole('option'));
  await page.keyboard.press('Escape');
  await workbench.chooseFromMenu(session, 'Resume in a Terminal');
  await workbench.expectNotice('not safe to type into a terminal');

  await workbench.run('Nightwalk: Search Sessions');
  await workbench.enter('Search prompts', MARKUP);
  await expectText(workbench.sideBar.locator('.message'));
  await expectText(workbench.sessionRows.filter({ hasText: 'command' }).last());
  await workbench.run('Nightwalk: Clear the Search');
  await workbench.run('View: Show Explorer');

  await workbench.run('Nightwalk: Walk the Changed Files');
  await expectText(workbench.groups.nth(0).getByRole('tab'));
  await expectText(walk.tabs);
  await expect(workbench.line(1, 'frost = 2')).toBeVisible();
  await walk.progress.click();
  await expectText(workbench.quickInput.getByRole('option'));
  await page.keyboard.press('Escape');

  await workbench.run('Problems: Focus on Problems View');
  await expectText(page.locator('.markers-panel').getByRole('treeitem', { level: 1 }));
  await workbench.run('View: Toggle Panel Visibility');

  await replay.map.click(FILE);
  await workbench.groups.getByRole('button', { name: 'Edited in 1 agent session' }).click();
  await expectText(workbench.quickInput.getByRole('option'));
  await page.keyboard.press('Escape');
  await workbench.line(1, 'frost = 2').getByText('frost').click();
  await workbench.run('Show or Focus Hover');
  const hover = page.locator('.monaco-hover:visible');
  await expectText(hover.filter({ hasText: 'Written by' }));
  await hover.getByRole('link', { name: /replay/i }).click();
  await replay.expectAt(2);

  rmSync(file);
  await replay.map.click(FILE);
  await expectText(workbench.notifications.last());
  await workbench.run('Notifications: Clear All Notifications');
});
