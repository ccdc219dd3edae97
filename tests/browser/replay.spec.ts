import { readFileSync } from 'node:fs';
import { MapCanvas } from '../support/map.ts';
import { expect, NARROW, test } from './support/test.ts';

test.use({ viewport: NARROW, reducedMotion: 'reduce' });

test('`open` plays a recording, and a click on a lit file shows it at the right line', async ({
  open,
  scratch,
  page,
}) => {
  const path = 'orchard/billing/pricing.py';
  const cwd = scratch.addRepository({ after: 'claude/bugfix-lines' });
  const ui = await open('open', scratch.addRecording('claude/bugfix-lines', { cwd }));
  const map = new MapCanvas(page);
  await expect(page.getByRole('tabpanel')).toBeHidden();
  await ui.press('Home', 's', 's', 's');
  expect((await map.ask('drawn', path))?.touch).toBeUndefined();
  await ui.button('Play').click();
  await ui.expectPlayhead(Number(await ui.slider.getAttribute('aria-valuemax')));
  expect((await map.ask('drawn', path))?.touch).toBe('edit');

  await map.hover(path);
  await expect(page.getByRole('tooltip')).toContainText(new RegExp(`${path}.*edited`));
  await map.click(path);
  const lines = readFileSync(`${cwd}/${path}`, 'utf8').split('\n');
  const lastEdited = lines.findIndex((line) => line.includes('TAX_PERCENT + 50'));
  await expect(ui.viewer).toContainText(`${path}line ${lastEdited + 1}After #`);
  await expect(ui.viewer.getByRole('mark')).toHaveText(lines[lastEdited] ?? '');
  await expect(ui.viewer.getByRole('mark')).toBeInViewport();
  await ui.tab('Inspector').click();
  await expect(ui.inspector.getByRole('heading')).toHaveText('pricing.py');
});

test('the controls and keys over the map steer it', async ({ open, page }) => {
  const ui = await open('demo');
  const map = new MapCanvas(page);
  const roof = async () => (await map.ask('drawn', 'README.md'))?.roof;
  const framed = await roof();

  await ui.press('v');
  await expect(page.getByRole('radio', { name: 'Tree' })).toBeChecked();
  await expect.poll(roof).not.toEqual(framed);
  await page.getByRole('radio', { name: 'City' }).click();
  await expect.poll(roof).toEqual(framed);

  const follow = ui.button('Follow the agent');
  await ui.press('f');
  await expect(follow).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(roof).not.toEqual(framed);
  await follow.click();
  await expect(follow).toHaveAttribute('aria-pressed', 'false');
  await ui.button('Frame all activity').click();
  await expect.poll(roof).toEqual(framed);

  await ui.press('/');
  await page.getByRole('combobox').fill('readme');
  await ui.press('Enter');
  await expect(ui.tab('Inspector')).toContainText('README.md');
  await expect.poll(roof).not.toEqual(framed);
  await ui.button('Return the camera').click();
  await expect.poll(roof).toEqual(framed);

  await ui.tab('Inspector').click();
  await expect.poll(roof).not.toEqual(framed);
  const beside = await roof();
  await ui.button('Show on the map').click();
  await expect.poll(roof).not.toEqual(beside);
});

test('the drawer gives way to the map when the page narrows, unless it is in use', async ({ open, page }) => {
  const wide = { width: 1000, height: 400 };
  await page.setViewportSize(wide);
  const ui = await open('demo');
  await expect(ui.list('Steps')).toBeVisible();
  await page.setViewportSize(NARROW);
  await expect(ui.list('Steps')).toBeHidden();
  await page.setViewportSize(wide);
  await ui.list('Steps').focus();
  await page.setViewportSize(NARROW);
  await expect(ui.button('Hide the panel').locator('.codicon-chevron-down')).toBeVisible();
});

test('a recording is abandoned by its button or by Escape, and the playhead comes back', async ({ open, page }) => {
  const ui = await open('demo');
  const recording = page.getByText('Recording the replay…');
  await ui.press('Shift+S');
  for (const abandon of [() => ui.button('Cancel').click(), () => ui.press('Escape')]) {
    await ui.chooseFromMore('Save the replay as WebM');
    await expect(recording).toBeVisible();
    await abandon();
    await expect(recording).toBeHidden();
    await ui.expectPlayhead(71);
  }
});

test('the map of an empty folder says so', async ({ open, scratch, page }) => {
  scratch.write('bare/.gitignore', '*\n');
  await open('map', `${scratch.root}/bare`);
  await expect(page.getByText('There are no files to show')).toBeVisible();
});
