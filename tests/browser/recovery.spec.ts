import { AssistantPanel } from './support/assistant-panel.ts';
import { ReplayPage } from './support/replay-page.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, testWithoutMap as test } from './support/test.ts';

const LOST = 'The connection to Nightwalk was lost.';

test('a killed sidecar costs no typed word, and the page goes on with the next', async ({
  nightwalk,
  model,
  scratch,
  page,
}) => {
  const log = new ScriptedLog(scratch.addRepository()).prompt('Go').run('date', 'one').run('pwd', 'two').save(scratch);
  let server = await nightwalk('open', log, ...model.flags);
  await page.goto(server.url);
  const ui = new ReplayPage(page);
  const stopped = page.getByText('Nightwalk has stopped.');
  const kill = async () => {
    await server.stop('SIGKILL');
    await expect(stopped).toBeVisible();
  };
  /** The new address gives the browser the new token, as the tab that Nightwalk opens would. */
  const restart = async () => {
    server = await nightwalk('open', log, '--port', new URL(server.url).port, ...model.flags);
    await page.request.get(server.url);
    await expect(stopped).toBeHidden();
  };

  await test.step('during a reply', async () => {
    const panel = await AssistantPanel.open(ui);
    model.stream().say('It listed');
    await panel.send('What did it do?');
    await expect(panel.answer).toContainText('It listed');
    await kill();
    await expect(panel.box).toHaveValue('What did it do?');
    await expect(page.getByRole('alert')).toContainText(LOST);
  });

  await test.step('while it is down, the replay plays and nothing waits for ever', async () => {
    await ui.tab('Steps').click();
    await ui.press('ArrowLeft');
    await expect(ui.caption).toHaveText('#0 Ran date');
    await expect(ui.detail.getByRole('alert')).toHaveText(LOST);
    await restart();
    await expect(ui.detail.locator('pre').last()).toHaveText('one');
  });

  await test.step('during a save', async () => {
    await ui.chooseFromMore('Share as an HTML file');
    const failure = page.getByRole('dialog').getByRole('alert');
    await expect(ui.button('Save')).toBeEnabled();
    process.kill(server.pid, 'SIGSTOP');
    await ui.button('Save').click();
    await kill();
    await expect(failure).toHaveText(LOST);
    await restart();
    await expect(failure).toBeHidden();
    const saved = page.waitForEvent('download');
    await ui.button('Save').click();
    expect((await saved).suggestedFilename()).toMatch(/\.html$/);
  });
});
