import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { dice } from '../../web/src/playback/made-up.ts';
import { startNightwalk } from '../support/binary.ts';
import { chromiumLaunchOptions } from '../support/chromium.ts';
import { setHidden, watchGl } from '../support/gl.ts';
import { madeUpLog } from '../support/made-up-log.ts';
import { MapCanvas } from '../support/map.ts';
import type { Bench } from './bench.ts';
import { wander } from './wander.ts';
import { monorepo, type Tree, writeTree } from './workloads.ts';

const FILES = 100_000;
const STEPS = 50_000;
const SAMPLES = 20;
/** The first rounds of an action compile its code. */
const WARM_UP = 5;
const ROUNDS = [...Array(WARM_UP + SAMPLES).keys()];
const WATCHED_FRAMES = 60;
const VIEWPORT = { width: 640, height: 760 };

/** The real page in Chromium, on a made-up session in a large repository. */
export async function scene(bench: Bench): Promise<void> {
  const tree = monorepo(FILES);
  const root = join(bench.scratch.root, 'monorepo');
  writeTree(root, tree);
  const log = bench.scratch.write('session.jsonl', madeUpLog(root, wander(tree, STEPS)));
  await inBrowser(bench, ['map', root], (page, url) => darkMap(bench, page, url, tree[FILES / 2][0]));
  await inBrowser(bench, ['open', log, '--repo', root], (page, url) => replay(bench, page, url, tree));
}

async function darkMap(bench: Bench, page: Page, url: string, file: string) {
  const [gl, map] = [await watchGl(page), new MapCanvas(page)];
  await page.goto(url);
  await map.settled();
  const far = await gl.during(() => page.getByRole('button', { name: 'Frame all activity' }).click());
  bench.report('no session, whole city: draw calls', far.calls, '', { atMost: 29 });
  bench.report('no session, whole city: files drawn as points', (100 * far.points) / FILES, '%', { atLeast: 100 });
  bench.report('no session, whole city: triangles', far.triangles, '', { atMost: FILES / 4 });
  const near = await gl.during(() => map.find(file));
  bench.report('no session, at one file: triangles', near.triangles, '', { atMost: FILES });
}

async function replay(bench: Bench, page: Page, url: string, tree: Tree) {
  const [gl, map] = [await watchGl(page), new MapCanvas(page)];
  await page.goto(url);
  await map.settled();
  const slider = page.getByRole('slider', { name: 'Playhead' });
  bench.report('steps', Number(await slider.getAttribute('aria-valuemax')), '', { atLeast: STEPS });
  const track = await slider.boundingBox();
  if (!track) throw new Error('The deck has no track.');

  // The thread's own clock leaves out the time that it waits for software GL.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const scriptMs = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? Number.NaN);
  };
  const time = async (name: string, action: (round: number) => Promise<unknown>) => {
    const times: number[] = [];
    let frames = 0;
    for (const round of ROUNDS) {
      const before = await scriptMs();
      frames += (await gl.during(() => action(round))).frames;
      times.push((await scriptMs()) - before);
    }
    if (frames < SAMPLES) throw new Error(`${name}: the map did not answer.`);
    const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
    bench.report(`${name}, median`, sorted[SAMPLES / 2], 'ms', { atMost: 4 });
    bench.report(`${name}, slowest of ${SAMPLES}`, sorted[SAMPLES - 1], 'ms', { atMost: 8 });
  };

  const roll = dice(2);
  for (const view of ['City', 'Tree']) {
    await page.getByText(view, { exact: true }).click();
    await page.keyboard.press('Home');
    await map.settled();
    const { calls, triangles } = await gl.during(() => page.keyboard.press('End'));
    bench.report(`${view}: draw calls`, calls, '', { atMost: 29 });
    bench.report(`${view}: triangles`, triangles, '');
    const roofs = await Promise.all(ROUNDS.map(async () => (await map.file(tree[roll(FILES)][0])).roof));
    await time(`${view}: script to pick`, (round) => page.mouse.move(roofs[round].x, roofs[round].y));
    await page.mouse.move(track.x + 1, track.y + track.height / 2);
    await page.mouse.down();
    await time(`${view}: script to seek`, () => page.mouse.move(track.x + roll(Math.floor(track.width)), track.y + 5));
    await page.mouse.up();
  }

  await map.settled();
  bench.report('frames while idle', (await gl.during(async () => {}, WATCHED_FRAMES)).frames, '', { atMost: 0 });
  await setHidden(page, true);
  const hidden = await gl.during(() => page.keyboard.press('Space'), WATCHED_FRAMES);
  bench.report('frames while hidden and told to play', hidden.frames, '', { atMost: 0 });
}

/** With reduced motion, each change takes exactly one frame. */
async function inBrowser(bench: Bench, args: string[], measure: (page: Page, url: string) => Promise<void>) {
  const server = await startNightwalk(bench.scratch, args);
  try {
    const browser = await chromium.launch(chromiumLaunchOptions());
    try {
      const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: 'reduce' });
      page.setDefaultTimeout(120_000);
      await measure(page, server.url);
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}
