import { MODEL, type ModelServer } from '../support/model-server.ts';
import type { Scratch } from '../support/scratch.ts';
import { ReviewTab } from './support/review-tab.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, testWithoutMap as test } from './support/test.ts';

const session = (scratch: Scratch) =>
  new ScriptedLog(scratch.addRepository())
    .at(Date.now())
    .prompt('Add a tax rate, and test it')
    .read('README.md')
    .create('tax.py', 'RATE = 7\n');

function lineUpReport(model: ModelServer) {
  const claim = (text: string, ...steps: string[]) => ({ text, steps });
  const aspects = [
    { aspect: 'exploration', rating: 'good', claims: [claim('It read <b>first</b>.', '#0')] },
    { aspect: 'verification', rating: 'poor', claims: [claim('No test ran.', '#1'), claim('Made up.', '#40')] },
  ];
  model.reply(JSON.stringify({ requirements: [{ text: 'Add a tax rate.', quote: 'Add a tax rate' }] }));
  model.reply(
    JSON.stringify({ aspects, requirements: [{ number: 1, status: 'met', claims: [claim('Added.', '#1')] }] }),
  );
}

test('nothing is sent before it is asked for, and each claim leads to its step', async ({
  open,
  scratch,
  model,
  page,
}) => {
  const script = session(scratch);
  const log = script.save(scratch);
  const ui = await open('open', log, ...model.flags);
  const review = await ReviewTab.open(ui, 'Evaluation');
  await expect(review.panel).toContainText(`To ${MODEL} ${model.baseUrl}/chat/completions, on this computer`);
  await ui.button('What will be sent').click();
  await expect(page.getByRole('dialog')).toContainText('Add a tax rate, and test it');
  await ui.press('Escape');
  expect(model.requests).toEqual([]);

  lineUpReport(model);
  await ui.button('Evaluate').click();
  await expect(review.report.getByRole('heading', { level: 2 })).toHaveText(`Judged by ${MODEL}`);
  await expect(review.report.getByRole('listitem')).toHaveText([
    'Exploration goodIt read <b>first</b>. #0',
    'Scope unknown',
    'Wandering unknown',
    'Verification poorNo test ran. #1',
    'Add a tax rate. metTurn 1: “Add a tax rate”Added. #1',
  ]);
  await expect(review.report).toContainText('1 claim cited no real step, and was dropped.');
  await ui.button('Go to step #0').click();
  await ui.expectPlayhead(1);
  await expect(ui.detail.getByRole('heading')).toContainText('README.md');

  script.run('git status').appendTo(log);
  await expect(review.report).toContainText(/stale.*covers 2 of 3 steps/);

  // The report is stored, and needs no model to be read.
  await open('open', log);
  await ReviewTab.open(ui, 'Evaluation');
  await expect(review.report).toContainText(`Judged by ${MODEL} stale`);
  await expect(review.panel).toContainText('An evaluation needs a model.');
  await ui.button('Choose a model').click();
  await expect(page.getByRole('region', { name: 'Model settings' })).toContainText('--base-url');
});

test('a failure or a stop leaves the last report standing', async ({ open, scratch, model }) => {
  const ui = await open('open', session(scratch).save(scratch), ...model.flags);
  const review = await ReviewTab.open(ui, 'Evaluation');
  lineUpReport(model);
  await ui.button('Evaluate').click();

  model.refuse(401, 'No.');
  await ui.button('Evaluate again').click();
  await expect(review.panel.getByRole('alert')).toContainText('API key');

  const endless = model.stream().say('{"requirements": [');
  await ui.button('Evaluate again').click();
  await expect(review.panel.getByRole('status')).toHaveText('Listing what was asked for');
  await ui.button('Stop').click();
  await endless.closed;
  await expect(review.panel).toContainText('The evaluation was stopped');
  await expect(review.report).toContainText('No test ran.');
});
