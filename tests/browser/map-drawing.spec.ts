import type { Label } from '../../web/src/scene/overlay/labels.ts';
import { setHidden, watchGl } from '../support/gl.ts';
import { edit, failing, madeUpLog, read, run, search } from '../support/made-up-log.ts';
import { MapCanvas } from '../support/map.ts';
import { expect, test } from '../support/test.ts';

test.use({ viewport: { width: 640, height: 760 }, contextOptions: { reducedMotion: 'reduce' } });

test('each state of a file has its own look', async ({ page, scratch, nightwalk }) => {
  const names = ['dark', 'seen', 'half', 'edited', 'refused', 'guess', 'fact', 'often'];
  for (const name of names) scratch.write(`repo/${name}/file.go`, 'x = 1\n'.repeat(200));
  // Dark files keep the towers apart.
  for (let file = 0; file < 80; file++) scratch.write(`repo/${names[file % 8]}/${file}.txt`, '');
  const repo = `${scratch.root}/repo`;
  const calls = [
    search(['seen/file.go']),
    read('half/file.go', 1, 100),
    edit('edited/file.go', 1, 100),
    read('edited/file.go', 1, 200),
    ...Array(12).fill(read('often/file.go', 1, 100)),
    failing(edit('refused/file.go', 5)),
    run('gofmt -w guess/file.go'),
    run('sed -i s/x/y/ fact/file.go'),
    read('../notes.md', 1, 20),
    read('dark/gone.go', 1, 200),
    run('rm dark/gone.go'),
  ];
  await page.goto((await nightwalk('open', scratch.write('log.jsonl', madeUpLog(repo, calls)), '--repo', repo)).url);
  const map = new MapCanvas(page);
  /** Flies to a file, and takes a picture with no outline on it. */
  const visit = async (path: string) => {
    await map.find(path);
    await page.keyboard.press('Escape');
    const [file, picture] = [await map.file(path), await map.picture()];
    return { ...file, picture, glow: picture.brightness(file.roof, file.width / 4) };
  };

  await test.step('a file outside the repository stands on a named islet', async () => {
    expect(await map.file(`${scratch.root}/notes.md`)).toMatchObject({ touch: 'read' });
    await page.getByText('Tree', { exact: true }).click();
    expect((await map.ask('labels')).map(({ text }) => text)).toContain('outside the repository');
    await page.getByText('City', { exact: true }).click();
  });

  await test.step('floors light where lines were read or written, and visits add glow', async () => {
    const half = await visit('half/file.go');
    expect(half.picture.count('moon', await map.position('half/file.go', 50))).toBeGreaterThan(10);
    expect(half.picture.count('moon', await map.position('half/file.go', 150))).toBe(0);
    expect((await visit('often/file.go')).glow).toBeGreaterThan(half.glow * 1.15);
    const edited = await visit('edited/file.go');
    expect(edited.touch).toBe('edit');
    expect(edited.picture.count('amber', await map.position('edited/file.go', 50))).toBeGreaterThan(10);
    expect(edited.picture.count('moon', await map.position('edited/file.go', 130))).toBeGreaterThan(10);
    const seen = await visit('seen/file.go');
    expect(seen.picture.count('moss', seen.roof, seen.width)).toBeGreaterThan(30);
  });

  await test.step('a guess is fainter than a fact', async () => {
    const [guess, fact] = [await visit('guess/file.go'), await visit('fact/file.go')];
    expect([guess.guess, fact.guess]).toEqual([true, false]);
    expect(guess.glow).toBeLessThan(fact.glow * 0.75);
  });

  await test.step('a failed edit leaves a mark and no light', async () => {
    const { touch, picture, roof } = await visit('refused/file.go');
    expect(touch).toBeUndefined();
    expect(picture.count('red', roof, 8)).toBeGreaterThan(20);
  });

  await test.step('a deleted file is a ghost from that step on', async () => {
    const ghost = await visit('dark/gone.go');
    await page.keyboard.press('ArrowLeft');
    const [standing, picture] = [await map.file('dark/gone.go'), await map.picture()];
    expect([standing.ghost, ghost.ghost]).toEqual([false, true]);
    const wall = await map.position('dark/gone.go', 60);
    expect(picture.count('moon', wall)).toBeGreaterThan(10);
    expect(ghost.picture.count('moon', wall)).toBe(0);
    expect(ghost.picture.count('amber', ghost.roof, ghost.width)).toBeGreaterThan(10);
  });
});

test('agents are lights, a lens shows one alone, and labels never collide', async ({ page, nightwalk }) => {
  await page.goto((await nightwalk('demo')).url);
  const map = new MapCanvas(page);
  const expectClearLabels = async () => {
    const labels = await map.ask('labels');
    const [files, folders] = [
      ['edit', 'read'],
      ['district', 'folder'],
    ];
    for (const kinds of [files, folders]) expect(labels.some(({ kind }) => kinds.includes(kind))).toBe(true);
    expect(labels.filter((a) => labels.some((b) => a !== b && collide(a, b)))).toEqual([]);
  };
  await expectClearLabels();
  await page.keyboard.press('v');
  await expectClearLabels();
  await page.keyboard.press('v');

  await page.keyboard.press('Home');
  expect(await map.ask('agents')).toEqual([]);
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('ArrowRight');
  const [agents, picture] = [await map.ask('agents'), await map.picture()];
  expect(agents.map(({ agent }) => agent).sort()).toEqual([0, 1]);
  for (const light of agents) expect(picture.brightness(light, 2)).toBeGreaterThan(200);
  const trails = await map.ask('trails');
  expect(new Set(trails.map(({ colour }) => colour))).toEqual(new Set(agents.map(({ colour }) => colour)));
  await page.keyboard.press('Home');
  const unlit = await map.picture();
  for (const at of trails) expect(picture.brightness(at, 1)).toBeGreaterThan(unlit.brightness(at, 1) + 30);

  await page.keyboard.press('End');
  await page.getByRole('button', { name: /^Lens/ }).click();
  await page.getByRole('menuitemradio', { name: /^a1/ }).click();
  expect((await map.ask('agents')).map(({ agent }) => agent)).toEqual([1]);
  expect((await map.file('orchard/billing/pricing.py')).touch).toBe('read');
  expect((await map.file('CHANGELOG.md')).touch).toBeUndefined();
  const { roof, width } = await map.file('orchard/billing/pricing.py');
  expect((await map.picture()).count('amber', roof, width)).toBe(0);
});

test('draws only what changes, and comes back after a lost context', async ({ page, nightwalk }) => {
  const gl = await watchGl(page);
  await page.goto((await nightwalk('demo')).url);
  const map = new MapCanvas(page);
  const lit = (await map.picture()).count('amber');
  expect(await gl.during(async () => {}, 30)).toMatchObject({ frames: 0, calls: 0 });
  expect(await gl.during(() => map.hover('README.md'))).toMatchObject({ calls: 0 });
  await page.mouse.move(0, 0);

  await test.step('with reduced motion, a seek is one frame', async () => {
    const { calls, triangles } = await gl.during(() => page.keyboard.press('Home'), 10);
    expect(await map.ask('stats')).toMatchObject({ calls, triangles });
    expect(calls).toBeLessThan(30);
    expect((await map.picture()).count('amber')).toBeLessThan(lit / 10);
  });

  await test.step('a hidden page draws nothing, and then catches up', async () => {
    await setHidden(page, true);
    expect(await gl.during(() => page.keyboard.press('End'), 30)).toMatchObject({ calls: 0 });
    await setHidden(page, false);
    expect((await map.picture()).count('amber') / lit).toBeCloseTo(1, 1);
  });

  await test.step('a lost context is filled again', async () => {
    const loser = await map.canvas.evaluateHandle((canvas: HTMLCanvasElement) =>
      canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context'),
    );
    await loser.evaluate((own) => own?.loseContext());
    await expect.poll(() => map.askNow('labels')).toEqual([]);
    expect((await map.picture()).count('amber')).toBeLessThan(lit / 10);
    await loser.evaluate((own) => own?.restoreContext());
    await expect.poll(() => map.askNow('labels')).not.toEqual([]);
    expect((await map.picture()).count('amber') / lit).toBeCloseTo(1, 1);
  });
});

test('a large map with no session draws far files as points, and near ones as buildings', async ({
  page,
  scratch,
  nightwalk,
}) => {
  const files = 6000;
  for (let file = 0; file < files; file++) scratch.write(`repo/d${file % 40}/f${file}.txt`, 'x\n'.repeat(file % 90));
  const gl = await watchGl(page);
  await page.goto((await nightwalk('map', `${scratch.root}/repo`)).url);
  const map = new MapCanvas(page);
  await map.settled();
  const far = await gl.during(() => page.getByRole('button', { name: 'Frame all activity' }).click());
  expect(far.points).toBe(files);
  expect(far.triangles).toBeLessThan(files / 10);
  const near = await gl.during(() => map.find('d9/f89.txt'));
  expect(near.triangles).toBeGreaterThan(far.triangles);
  expect(near.triangles).toBeLessThan(files * 5);
  await map.hover('d9/f89.txt');
  await expect(page.getByRole('tooltip')).toContainText('f89.txt');
});

/** Goes along both labels a pixel at a time, since they may slant. */
function collide({ area: a }: Label, { area: b }: Label): boolean {
  for (let x = Math.max(a.left, b.left); x < Math.min(a.right, b.right); x++) {
    const drop = ({ left, right, slope = 0 }: Label['area']) => (x - (left + right) / 2) * slope;
    if (a.top + drop(a) < b.bottom + drop(b) && b.top + drop(b) < a.bottom + drop(a)) return true;
  }
  return false;
}
