import { MapCanvas } from '../support/map.ts';
import type { Scratch } from '../support/scratch.ts';
import { ReviewTab } from './support/review-tab.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, test, testWithoutMap } from './support/test.ts';

const FOOTPRINT = 'Where the session and the scope differ';
const [READ, SKIPPED, STRAY] = ['core/read.py', 'core/skipped.py', 'site/stray.css'];

function straying(scratch: Scratch): string {
  for (const path of [READ, SKIPPED, STRAY, 'site/glanced.css', 'other/far.txt'])
    scratch.write(`home/repo/${path}`, 'x\n');
  const log = new ScriptedLog(`${scratch.home}/repo`).prompt('Mend the core');
  return log.read(READ).read('site/glanced.css').create(STRAY, 'x\n').save(scratch);
}

testWithoutMap('a glob sets the scope, which is stored, and all strays are one finding', async ({ open, scratch }) => {
  const log = straying(scratch);
  const ui = await open('open', log);
  const review = await ReviewTab.open(ui, 'Scope');
  await review.addToScope('core/[');
  await expect(review.panel.getByRole('alert')).toContainText('is no glob');
  await review.addToScope('core/*.py');
  await expect(ui.buttonsOf(FOOTPRINT)).toHaveText([
    '1 edited outside',
    '1 never opened inside',
    '1 only read outside',
  ]);
  await expect(ui.rows('edited outside')).toHaveText([STRAY]);
  await ui.button('1 only read outside').click();
  await expect(ui.rows('only read outside')).toHaveText(['site/glanced.css']);
  await ui.button('1 never opened inside').click();
  await expect(review.panel.getByRole('alert')).toBeHidden();
  await ui.rows('never opened inside').getByText('skipped.py').click();
  await expect(ui.viewer.getByRole('heading')).toHaveText(SKIPPED);

  await open('open', log);
  await ReviewTab.open(ui);
  await expect(review.finding('Out of scope')).toContainText('stray.css');
  await review.section('Scope').click();
  await ui.button('Remove core/*.py').click();
  await expect(review.panel).toContainText('What did you expect it to touch?');
  await review.section('Findings').click();
  await expect(review.finding('Out of scope')).toHaveCount(0);
});

test.describe(() => {
  test.use({ viewport: { width: 640, height: 900 }, contextOptions: { reducedMotion: 'reduce' } });

  test('folders are marked on the map, which fences them and signs what differs', async ({ open, scratch, page }) => {
    const ui = await open('open', straying(scratch));
    const map = new MapCanvas(page);
    const review = await ReviewTab.open(ui, 'Scope');
    const signs = async () => {
      const picture = await map.picture();
      const over = async (path: string, hue: 'mint' | 'rose', share: number) => {
        const { roof, width } = await map.file(path);
        return picture.count(hue, roof, width * share) > 0;
      };
      return [await over(SKIPPED, 'mint', 0.35), await over(STRAY, 'rose', 1), await over(READ, 'rose', 0.5)];
    };
    expect(await signs()).toEqual([false, false, false]);
    const { calls } = await map.ask('stats');

    await ui.button('Pick on the map').click();
    await map.hover(READ);
    await expect(page.getByRole('tooltip')).toHaveText('core Click to put it in the scope');
    await map.click(READ);
    await expect(review.patterns).toHaveText(['core']);
    await expect(ui.viewer).toBeHidden();
    await page.mouse.move(0, 0);
    expect(await signs()).toEqual([true, true, false]);
    expect((await map.ask('stats')).calls).toBe(calls + 3);
    await ui.press('v');
    expect(await signs()).toEqual([true, true, false]);
    await ui.press('v');

    await map.click(STRAY);
    await expect(review.patterns).toHaveText(['core', 'site']);
    await expect(ui.buttonsOf(FOOTPRINT).first()).toHaveText('0 edited outside');
    await map.click(READ);
    await expect(review.patterns).toHaveText(['site']);
    await ui.press('Escape');
    await map.click(READ);
    await expect(ui.viewer.getByRole('heading')).toHaveText(READ);
  });
});
