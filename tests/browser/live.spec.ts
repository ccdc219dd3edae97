import { appendFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MapCanvas } from '../support/map.ts';
import { truthOf } from '../support/scratch.ts';
import { ScriptedLog } from './support/scripted-log.ts';
import { expect, NARROW, test } from './support/test.ts';

const [MONEY, PRICING, FRESH] = ['orchard/util/money.py', 'orchard/billing/pricing.py', 'orchard/frost/alarm.py'];

const running = (repo: string) => new ScriptedLog(repo).at(Date.now()).prompt('Guard against frost').read(MONEY);

test('the map lights up as the log grows, and nothing else moves', async ({ open, scratch, page }) => {
  await page.setViewportSize(NARROW);
  const script = running(scratch.addRepository());
  const log = script.save(scratch);
  const ui = await open('open', log);
  const map = new MapCanvas(page);
  await expect(ui.button('Live')).toHaveAttribute('aria-pressed', 'true');
  await map.settled();
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, 300);
  const standing = () =>
    Promise.all([MONEY, 'README.md', 'web/src/api.ts'].map(async (path) => (await map.file(path)).roof));
  const before = await standing();

  script.begin('Bash', { command: 'pytest' }).appendTo(log);
  await expect(ui.caption).toHaveText(/#1.*pytest.*running/);
  script.finish('3 passed in 0.1s').appendTo(log);
  await expect(ui.caption).toHaveText(/#1\s*Check passed\s*pytest\s*$/);

  scratch.write(`home/orchard/${FRESH}`, 'ALARM = 2\n');
  script.read(PRICING).create(FRESH, 'ALARM = 2\n').appendTo(log);
  await ui.expectPlayhead(4);
  expect(await map.file(PRICING)).toMatchObject({ touch: 'read' });
  expect(await map.file(FRESH)).toMatchObject({ touch: 'edit', ghost: false });
  // The review follows a moment later, and its new finding draws the map again.
  await expect(ui.button('Unverified edits')).toBeVisible();
  expect(await standing()).toEqual(before);

  await map.expectIdle();
});

test('a camera that the user has not taken keeps new work in sight', async ({ open, scratch, page }) => {
  await page.setViewportSize(NARROW);
  const repo = scratch.addRepository();
  const far = Array.from({ length: 1500 }, (_, file) => `lib/d${file % 30}/f${file}.py`);
  for (const path of far) scratch.write(`home/orchard/${path}`, 'x = 1\n');
  const script = running(repo);
  const log = script.save(scratch);
  const ui = await open('open', log);
  const map = new MapCanvas(page);
  const inSight = async (path: string) => {
    const { x, y } = (await map.file(path)).roof;
    return x > 0 && x < NARROW.width && y > 0 && y < NARROW.height;
  };
  const sights = await Promise.all(far.slice(0, 30).map(inSight));
  const hidden = far[sights.indexOf(false)] as string;
  script.read(hidden).appendTo(log);
  await ui.expectPlayhead(2);
  expect([await inSight(hidden), await inSight(MONEY)]).toEqual([true, true]);
});

test('scrubbing back leaves the live edge, L returns, and what came meanwhile is marked', async ({
  open,
  scratch,
  page,
}) => {
  const script = running(scratch.addRepository()).run('ls');
  const log = script.save(scratch);
  const ui = await open('open', log);
  await expect(ui.button('Live')).toBeVisible();
  await ui.press('ArrowLeft');
  await expect(ui.button('Go live')).toHaveAttribute('aria-pressed', 'false');

  script.read(PRICING).run('pwd').appendTo(log);
  await expect(ui.button('2 new')).toBeVisible();
  await ui.expectPlayhead(1);
  await ui.press('l');
  await ui.expectPlayhead(4);
  script.run('date').appendTo(log);
  await ui.expectPlayhead(5);
  const marked = ui.rows('Steps').filter({ hasText: /new$/ });
  await expect(marked).toHaveText([/#2/, /#3/]);
  await expect(page.getByLabel('2 new steps')).toBeAttached();

  await ui.press('Home');
  script.run('whoami').appendTo(log);
  await ui.button('1 new').click();
  await expect(marked).toHaveText([/#5/]);
  await expect(page).not.toHaveURL(/playhead/);
});

test('subagents join, and a log that arrives in pieces ends as a fresh reading does', async ({
  open,
  scratch,
  page,
}) => {
  const log = scratch.addRecording('claude/subagents', { cwd: scratch.addRepository() });
  const folder = join(log.replace(/\.jsonl$/, ''), 'subagents');
  const subagents = readdirSync(folder).map((name) => [join(folder, name), readFileSync(join(folder, name))] as const);
  const whole = readFileSync(log);
  const start = whole.indexOf('\n', whole.indexOf('"tool_use"')) + 1;
  rmSync(dirname(folder), { recursive: true });
  writeFileSync(log, whole.subarray(0, start));
  const ui = await open('open', log);
  await ui.expectPlayhead(1);

  for (let at = start; at < whole.length; at += 3001) {
    appendFileSync(log, whole.subarray(at, at + 3001));
    await page.waitForTimeout(15);
  }
  const { calls, subagents: truths } = truthOf('claude/subagents');
  await ui.expectPlayhead(calls);
  await ui.press('ArrowLeft');
  const caption = (await ui.caption.textContent()) ?? '';

  // Their steps come late, and belong before the one on show.
  mkdirSync(folder, { recursive: true });
  for (const [path, bytes] of subagents) writeFileSync(path, bytes);
  const theirs = truths.reduce((sum: number, truth: { calls: number }) => sum + truth.calls, 0);
  await expect(ui.button(`${theirs} new`)).toBeVisible();
  await expect(ui.caption).toHaveText(caption);
  await expect(ui.button('Lens: All agents')).toBeVisible();
  await ui.press('l');
  await ui.expectPlayhead(calls + theirs);
  const shown = async () => [
    (await ui.rows('Steps').allTextContents()).map((row) => row.replace(/new$/, '')),
    await ui.buttonsOf('Files by touch').allTextContents(),
  ];
  const grown = await shown();
  await expect(page).not.toHaveURL(/playhead=/);
  await page.reload();
  await expect.poll(shown).toEqual(grown);
});

test('a log that is cut short, goes, comes back and moves is followed throughout', async ({ open, scratch, page }) => {
  const script = running(scratch.addRepository());
  const log = script.save(scratch);
  const short = readFileSync(log);
  script.run('ls').run('pwd').appendTo(log);
  const whole = readFileSync(log);
  const ui = await open('open', log);
  await expect(ui.button('Live')).toBeVisible();
  writeFileSync(log, short);
  await expect(ui.slider).toHaveAttribute('aria-valuemax', '1');

  const gone = page.getByRole('status').filter({ hasText: 'log has gone' });
  rmSync(log);
  await expect(gone).toBeVisible();
  await expect(ui.button('Live')).toBeHidden();
  await expect(ui.caption).toContainText('money.py');
  writeFileSync(log, whole);
  await expect(gone).toBeHidden();
  await ui.expectPlayhead(3);

  const moved = join(dirname(log), 'moved.jsonl');
  renameSync(log, moved);
  await expect(page).toHaveURL(/moved\.jsonl/);
  script.run('date').appendTo(moved);
  await ui.expectPlayhead(4);
});
