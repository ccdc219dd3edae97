import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { MapCanvas } from '../support/map.ts';
import { Picture } from '../support/picture.ts';
import { expect, test } from '../support/test.ts';

const [WIDTH, HEIGHT] = [640, 760];
const [NEAR, FAR] = ['CHANGELOG.md', 'docs/promo-codes.md'];

test.use({ viewport: { width: WIDTH, height: HEIGHT }, contextOptions: { reducedMotion: 'reduce' } });
test.beforeEach(async ({ page, nightwalk }) => {
  await page.goto((await nightwalk('demo')).url);
  await new MapCanvas(page).settled();
});

const press = (page: Page, name: string) => page.getByRole('button', { name }).click();

test('the camera orbits, pans, zooms, flies, follows and returns', async ({ page }) => {
  const map = new MapCanvas(page);
  /** Where one tower is, how large, and in which direction another stands. */
  const view = async () => {
    const [{ roof, width }, other] = [await map.file(NEAR), (await map.file(FAR)).roof];
    const bearing = Math.round((Math.atan2(other.y - roof.y, other.x - roof.x) * 180) / Math.PI);
    return { x: Math.round(roof.x), y: Math.round(roof.y), width: Math.round(width), bearing };
  };
  const drag = async (button: 'left' | 'right') => {
    await page.mouse.move(300, 350);
    await page.mouse.down({ button });
    await page.mouse.move(400, 350, { steps: 2 });
    await page.mouse.up({ button });
  };
  const first = await view();
  for (const path of [NEAR, FAR, 'web/src/api.ts', 'orchard/billing/pricing.py']) await map.position(path);

  await drag('right');
  const panned = await view();
  expect(panned.x - first.x).toBeGreaterThan(70);
  expect(panned.width).toBe(first.width);
  await drag('left');
  expect(Math.abs((await view()).bearing - panned.bearing)).toBeGreaterThan(10);
  expect(await map.ask('outlined')).not.toHaveProperty('selected');
  await page.mouse.wheel(0, 400);
  await expect.poll(async () => (await view()).width).toBeLessThan(first.width * 0.85);
  const byHand = await view();

  await map.find(FAR);
  const found = await map.file(FAR);
  expect(found.width).toBeGreaterThan(first.width);
  expect(Math.abs(found.roof.x - WIDTH / 2)).toBeLessThan(WIDTH / 10);
  await press(page, 'Return the camera');
  expect(await view()).toEqual(byHand);
  await press(page, 'Frame all activity');
  expect(await view()).toEqual(first);

  const follow = page.getByRole('button', { name: 'Follow the agent' });
  await follow.click();
  const places = new Set<number>();
  for (let edit = 0; edit < 5; edit++) {
    await page.keyboard.press('Shift+E');
    const [agent] = await map.ask('agents');
    expect(Math.abs(agent.x - WIDTH / 2)).toBeLessThan(WIDTH * 0.4);
    places.add((await view()).x);
  }
  expect(places.size).toBeGreaterThan(1);
  await drag('left');
  await expect(follow).toHaveAttribute('aria-pressed', 'false');
});

test('a click opens and pins a file, and one on a lit floor opens those lines', async ({ page }) => {
  const map = new MapCanvas(page);
  const viewer = page.getByRole('region', { name: 'File viewer' });
  await map.hover(NEAR);
  await expect(page.getByRole('tooltip')).toContainText(NEAR);
  expect(await map.ask('outlined')).toEqual({ hovered: NEAR });
  // The tower sinks under a pointer that stays where it is.
  await page.keyboard.press('Home');
  expect((await map.ask('outlined')).hovered).not.toBe(NEAR);
  await page.keyboard.press('End');

  await map.click(NEAR);
  await expect(viewer).toContainText(NEAR);
  await expect(viewer).toContainText('lines 5–10');
  await page.keyboard.press('Escape');
  expect((await map.ask('outlined')).selected).toBe(NEAR);
  await map.click(NEAR, 3);
  await expect(viewer).toContainText('lines 2–3');
  await page.keyboard.press('Escape');

  await map.settled();
  await map.canvas.click({ position: { x: 4, y: 110 } });
  expect(await map.ask('outlined')).toEqual({});
});

test('the change of view is animated, and keeps the selection', async ({ page }) => {
  const map = new MapCanvas(page);
  await map.find(NEAR);
  await press(page, 'Frame all activity');
  const inCity = (await map.file(NEAR)).roof;
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const { frames } = await map.ask('stats');
  await page.getByText('Tree', { exact: true }).click();
  const inTree = (await map.file(NEAR)).roof;
  expect((await map.ask('stats')).frames - frames).toBeGreaterThan(1);
  expect(Math.hypot(inTree.x - inCity.x, inTree.y - inCity.y)).toBeGreaterThan(50);
  expect((await map.ask('outlined')).selected).toBe(NEAR);
  const labels = await map.ask('labels');
  expect(labels).toContainEqual(expect.objectContaining({ kind: 'selected', text: NEAR }));
  // The branches to edited files meet at the trunk, under the repository's name.
  const trunk = labels.find(({ text }) => text === 'orchard')?.area ?? { left: 0, right: 0, bottom: 0 };
  const fork = { x: (trunk.left + trunk.right) / 2, y: trunk.bottom + 5 };
  expect((await map.picture()).count('amber', fork, 15)).toBeGreaterThan(30);
});

test('the view is saved as PNG, and the replay as a WebM that plays', async ({ page, context }) => {
  const save = async (item: string) => {
    const download = page.waitForEvent('download');
    await press(page, 'More');
    await page.getByRole('menuitem', { name: item }).click();
    return readFileSync(await (await download).path());
  };
  const shown = await new MapCanvas(page).picture();
  const image = new Picture(await save('Save the view as PNG'));
  expect(image.size).toEqual(shown.size);
  expect(image.count('amber') / shown.count('amber')).toBeCloseTo(1, 0);

  for (let faster = 0; faster < 3; faster++) await page.keyboard.press('s');
  const video = await save('Save the replay as WebM');
  const player = await context.newPage();
  await player.setContent(`<video src="data:video/webm;base64,${video.toString('base64')}"></video>`);
  const frameAt = async (share: number) => {
    const url = await player.locator('video').evaluate(async (video: HTMLVideoElement, share) => {
      if (video.readyState === 0) await new Promise((loaded) => video.addEventListener('loadeddata', loaded));
      video.currentTime = video.duration * share;
      await new Promise((seeked) => video.addEventListener('seeked', seeked));
      const canvas = document.createElement('canvas');
      Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
      canvas.getContext('2d')?.drawImage(video, 0, 0);
      return canvas.toDataURL();
    }, share);
    return new Picture(Buffer.from(url.split(',')[1], 'base64'));
  };
  expect((await frameAt(0)).count('amber')).toBeLessThan(image.count('amber') / 10);
  expect((await frameAt(1)).count('amber') / image.count('amber')).toBeCloseTo(1, 0);
});
