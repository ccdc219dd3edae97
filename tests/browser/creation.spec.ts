import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MapCanvas } from '../support/map.ts';
import { AssistantPanel, addShowcase } from './support/assistant-panel.ts';
import { expect, test, testWithoutMap } from './support/test.ts';

const [TEST, MODULE, INDEX] = ['tests/test_money.py', 'orchard/billing/rules.py', 'orchard/billing/__init__.py'];
const CODE = 'from orchard.util.money import format_cents\n\nassert format_cents(5)\n';
const OFFER = `Add [${TEST}](create)\n\n\`\`\`python\n${CODE}\`\`\`\n\nand [${MODULE}](create).`;

test.describe(() => {
  test.use({ viewport: { width: 640, height: 780 }, contextOptions: { reducedMotion: 'reduce' } });

  test('a chain is previewed, wired in, built on the map and undone', async ({ open, model, scratch, page }) => {
    const { repo, log } = addShowcase(scratch);
    const textOf = (path: string) => readFileSync(join(repo, path), 'utf8');
    const index = textOf(INDEX);
    const ui = await open('open', log, ...model.flags);
    const [chat, map] = [await AssistantPanel.open(ui), new MapCanvas(page)];
    model.reply(`${OFFER} See [web/src/api.ts](jump) and [docs](jump).`);
    await chat.attach('Picture of the map');
    await chat.ask('What is missing?');
    expect(JSON.stringify(model.requests[0]?.body)).toMatch(/"url":"data:image\/jpeg;base64,[^"]{5000}/);

    const others = ['CHANGELOG.md', 'orchard/billing/pricing.py', 'orchard/models/order.py', 'data/harvests.csv'];
    const standing = () => Promise.all(others.map((path) => map.file(path)));
    const before = await standing();
    await ui.button('Create all').click();
    await expect(chat.preview.getByRole('figure')).toContainText([/format_cents\(5\)/, /rules\.py/, /wiring.*rules/s]);
    expect(existsSync(join(repo, TEST))).toBe(false);
    await ui.button('Create').click();

    await expect(ui.button(`Jump to ${TEST}`)).toBeVisible();
    expect(textOf(TEST)).toBe(CODE);
    expect(textOf(INDEX)).toContain('rules');
    expect(await map.file(TEST)).toMatchObject({ made: true, ghost: false, touch: undefined });
    expect((await map.picture()).count('violet', (await map.file(TEST)).roof, 12)).toBeGreaterThan(20);
    expect(await map.ask('ties')).toEqual([
      [TEST, 'orchard/util/money.py'],
      [MODULE, INDEX],
    ]);
    expect(await standing()).toEqual(before);

    await ui.button('Undo').click();
    await expect(ui.button(`Create ${TEST}`)).toBeVisible();
    expect([existsSync(join(repo, TEST)), existsSync(join(repo, MODULE)), textOf(INDEX)]).toEqual([
      false,
      false,
      index,
    ]);
    expect(await map.file(TEST)).toMatchObject({ made: false, ghost: true });
    expect(await map.ask('ties')).toEqual([]);
    await expect(ui.button('Undo')).toBeHidden();

    await ui.button('Jump to docs').click();
    // The folder's two outermost towers now stand either side of the map's middle.
    const [left, right] = [await map.file('docs/pricing.md'), await map.file('docs/品种/苹果.md')];
    expect((left.roof.x + right.roof.x) / 2).toBeCloseTo(320, -2);
    await ui.button('Jump to web/src/api.ts').click();
    await expect(ui.viewer).toContainText('api.ts');
    expect(await map.ask('outlined')).toMatchObject({ selected: 'web/src/api.ts' });
    await map.position('web/src/api.ts');
  });

  test('in a short window, a jump still shows its file large', async ({ open, model, scratch, page }) => {
    const path = 'orchard/billing/pricing.py';
    await page.setViewportSize({ width: 640, height: 540 });
    const ui = await open('open', addShowcase(scratch).log, ...model.flags);
    const [chat, map] = [await AssistantPanel.open(ui), new MapCanvas(page)];
    model.reply(`See [${path}:37](jump).`);
    await chat.ask('Where is the tax?');
    await ui.button(`Jump to ${path}:37`).click();
    await expect(ui.viewer.getByRole('mark')).toBeInViewport();
    const [first, last] = [await map.position(path, 1), await map.position(path, 38)];
    expect(last.y - first.y).toBeGreaterThan(50);
    await expect(chat.box).toBeInViewport();
  });
});

testWithoutMap('a source is chosen, and nobody’s work is overwritten', async ({ open, model, scratch, page }) => {
  const { repo, log } = addShowcase(scratch);
  const ui = await open('open', log, ...model.flags);
  const chat = await AssistantPanel.open(ui);
  model.reply(OFFER);
  await chat.ask('What is missing?');

  await ui.button(`Create ${MODULE}`).click();
  await expect(ui.button('Create')).toBeEnabled();
  writeFileSync(join(repo, MODULE), 'mine = 1\n');
  await ui.button('Create').click();
  await expect(chat.preview.getByRole('alert')).toContainText(MODULE);
  expect(readFileSync(join(repo, MODULE), 'utf8')).toBe('mine = 1\n');
  await ui.press('Escape');

  await ui.button(`Create ${TEST}`).click();
  await ui.pick(`Source of ${TEST}`, 'Template: pytest test');
  await expect(chat.preview).not.toContainText('format_cents(5)');
  await ui.button('Create').click();
  await expect(ui.button(`Jump to ${TEST}`)).toBeVisible();
  expect(readFileSync(join(repo, TEST), 'utf8')).toMatch(/orchard\.util.*def test/s);

  writeFileSync(join(repo, TEST), 'mine = 2\n');
  await ui.button('Undo').click();
  await expect(page.getByRole('alert')).toContainText('has changed since, so nothing was undone');
  await ui.button(`Jump to ${TEST}`).click();
  await expect(ui.viewer).toContainText('mine = 2');
});
