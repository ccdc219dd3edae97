import { pathToFileURL } from 'node:url';
import { ReplayPage } from './support/replay-page.ts';
import { expect, NARROW, testWithoutMap as test } from './support/test.ts';

test.describe('in Simplified Chinese', () => {
  test.use({ locale: 'zh-CN', viewport: NARROW });

  test('a replay and its export speak the language of the browser', async ({ page, nightwalk }) => {
    await page.goto((await nightwalk('demo')).url);
    const ui = new ReplayPage(page);
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await expect(ui.button('下一步')).toBeVisible();
    await ui.tab('会话').click();
    await expect(page.getByRole('tabpanel', { name: '会话' })).toContainText(/开始时间\s*\d{4}年\d+月\d+日/);

    await ui.button('更多').click();
    await page.getByRole('menuitem', { name: '共享为 HTML 文件' }).click();
    const downloaded = page.waitForEvent('download');
    await ui.button('保存').click();
    const file = test.info().outputPath('replay.html');
    await (await downloaded).saveAs(file);
    await page.goto(pathToFileURL(file).href);
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await expect(ui.tab('审阅')).toBeVisible();
  });
});

test.describe('in Traditional Chinese', () => {
  test.use({ locale: 'zh-TW' });

  test('the page is in English', async ({ page, open }) => {
    const ui = await open('demo');
    await expect(ui.button('Next step')).toBeVisible();
    await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  });
});
