import { utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MapCanvas } from '../support/map.ts';
import type { Scratch } from '../support/scratch.ts';
import type { ReplayPage } from './support/replay-page.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, test, testWithoutMap } from './support/test.ts';

const FIRST = Array.from({ length: 12 }, (_, at) => `line ${at + 1}\n`).join('');

/** Today, `notes.txt` has three lines at its top that the session never saw. */
function twoTurns(scratch: Scratch): string {
  const log = new ScriptedLog(scratch.addRepository())
    .prompt('Write notes')
    .create('notes.txt', FIRST)
    .run("sed -i 's/line 9/ninth/' notes.txt")
    .prompt('Add a list')
    .create('list.txt', 'apples\n')
    .run('echo pears >> list.txt');
  scratch.write('home/orchard/notes.txt', `one\ntwo\nthree\n${FIRST.replace('line 9', 'ninth')}`);
  return log.save(scratch);
}

async function changes(ui: ReplayPage, item: string) {
  await ui.button('Changes').click();
  await ui.page.getByRole('menu').getByText(item).click();
}

testWithoutMap('the viewer shows a file at the playhead or today, and follows the agent', async ({ open, scratch }) => {
  const ui = await open('open', twoTurns(scratch));
  const marked = ui.viewer.getByRole('mark');
  await ui.press('Home', 'ArrowRight', 'ArrowRight');
  await expect(ui.caption).toHaveText('#1 Edited notes.txt line 9');
  await ui.rows('Touched files').getByText('notes.txt').click();
  await expect(ui.viewer).toContainText('line 9After #1');
  await expect(marked).toHaveText(['ninth']);
  await expect(ui.viewer.getByRole('note')).toBeHidden();

  await ui.press('ArrowLeft');
  await expect(ui.viewer).toContainText(/After #0.*9line 9/);
  await ui.press('ArrowLeft');
  await expect(ui.viewer).toContainText('The file did not exist at this moment.');
  await ui.press('ArrowRight', 'ArrowRight');
  await expect(marked).toHaveText(['ninth']);
  await ui.pick('Text', 'Today');
  await expect(ui.viewer).toContainText('line 12Today');
  await expect(marked).toHaveText(['ninth']);

  await changes(ui, 'Follow in the viewer');
  await ui.press('End');
  await expect(ui.viewer.getByRole('heading')).toHaveText('list.txt');
  await expect(marked).toHaveText(['pears']);
  await ui.press('Home');
  await expect(ui.viewer).toContainText('The agent has opened no file yet.');
  await ui.press('Escape');
  await ui.button('Changes').click();
  await expect(ui.page.getByRole('menuitemcheckbox')).not.toBeChecked();
  await expect(ui.page.getByRole('menuitem', { disabled: true })).toHaveText(['This step', 'This turn']);
});

testWithoutMap('a step, a turn and the session each have their diff', async ({ open, scratch }) => {
  const ui = await open('open', twoTurns(scratch));
  const changed = ui.viewer.locator('[data-kind=added], [data-kind=removed]');
  await changes(ui, 'This step');
  await expect(changed).toHaveText(['2+pears']);
  await changes(ui, 'This turn');
  await expect(changed).toHaveText(['1+apples', '2+pears']);
  await changes(ui, 'Whole session');
  await expect(ui.viewer.getByRole('figure')).toHaveText([/^list\.txtnew/, /^notes\.txtnew.*9\+ninth/]);

  await ui.tab('Steps').click();
  await ui.press('ArrowLeft', 'ArrowLeft');
  await expect(ui.detail.getByRole('heading')).toContainText('#1');
  await ui.button('Open this step’s diff').click();
  await expect(changed).toHaveText(['−line 9', '9+ninth']);
  await ui.viewer.getByRole('button', { name: 'Open notes.txt' }).click();
  await expect(ui.viewer.getByRole('mark')).toHaveText(['ninth']);
});

testWithoutMap('a text that is not certain says so, and so does its diff', async ({ open, scratch }) => {
  const repo = scratch.addRepository();
  const part = (path: string) => ({ file_path: join(repo, path), offset: 3, limit: 2 });
  const log = new ScriptedLog(repo)
    .prompt('Look')
    .call('Read', part('gone.txt'), '3\tline 3\n4\tline 4')
    .call('Read', part('kept.txt'), '3\tline 3\n4\tline 4')
    .run('shuf kept.txt > drawn.txt');
  // Written long after the session, so it may fit the log and still differ.
  utimesSync(scratch.write('home/orchard/kept.txt', FIRST), new Date(2030, 0), new Date(2030, 0));
  const ui = await open('open', log.save(scratch));
  const note = ui.viewer.getByRole('note');

  await ui.rows('Touched files').getByText('gone.txt').click();
  await expect(note).toContainText('Only parts are known.');
  await expect(ui.viewer).toContainText('1⋯2⋯3line 34line 4');
  await ui.rows('Touched files').getByText('kept.txt').click();
  await expect(note).toContainText('A reconstruction, which may be wrong.');
  await expect(ui.viewer).toContainText('1line 1');
  await changes(ui, 'This step');
  await expect(ui.viewer.getByRole('figure')).toContainText(/drawn\.txt.*The text is not known\./);
});

test.describe(() => {
  test.use({ viewport: NARROW, contextOptions: { reducedMotion: 'reduce' } });

  test('the floor that `sed -i` wrote burns amber, and a click on it opens its line', async ({ open, scratch }) => {
    const filePath = join(scratch.addRepository(), 'notes.txt');
    const file = { filePath, content: FIRST, startLine: 1, numLines: 13, totalLines: 13 };
    const numbered = FIRST.split('\n').map((line, at) => `${at + 1}\t${line}`);
    const log = new ScriptedLog(dirname(filePath))
      .prompt('Fix')
      .call('Read', { file_path: filePath }, numbered.join('\n'), { type: 'text', file })
      .run("sed -i 's/line 12/last/' notes.txt");
    scratch.write('home/orchard/notes.txt', FIRST.replace('line 12', 'last'));
    const ui = await open('open', log.save(scratch));
    const map = new MapCanvas(ui.page);
    await expect(ui.caption).toContainText('line 12');
    const { floors } = await map.file('notes.txt');
    expect([floors[0], floors.at(-1)]).toEqual(['read', 'edit']);
    await map.click('notes.txt', 12);
    await expect(ui.viewer.getByRole('mark')).toHaveText(['last']);
  });

  test('a floor that a later edit has shifted still opens its own line, today too', async ({ open, scratch }) => {
    const file_path = join(scratch.addRepository(), 'notes.txt');
    const edit = (old_string: string, new_string: string, originalFile: string): Parameters<ScriptedLog['call']> => [
      'Edit',
      { file_path, old_string, new_string },
      'Updated',
      { filePath: file_path, oldString: old_string, newString: new_string, originalFile },
    ];
    const marked = FIRST.replace('line 9', 'ninth');
    const log = new ScriptedLog(dirname(file_path))
      .prompt('Fix')
      .call(...edit('line 9', 'ninth', FIRST))
      .call(...edit('line 2\n', 'line 2\nextra\nextra\n', marked));
    scratch.write('home/orchard/notes.txt', `by hand\n${marked.replace('line 2\n', 'line 2\nextra\nextra\n')}`);
    const ui = await open('open', log.save(scratch));
    const map = new MapCanvas(ui.page);
    await expect(ui.caption).toContainText('lines 3–4');
    await map.click('notes.txt', 11);
    await expect(ui.viewer).toContainText('line 11After #1');
    await expect(ui.viewer.getByRole('mark')).toHaveText(['ninth']);
    await ui.pick('Text', 'Today');
    await expect(ui.viewer).toContainText('line 12Today');
    await expect(ui.viewer.getByRole('mark')).toHaveText(['ninth']);
  });
});
