import { join } from 'node:path';
import { Scratch } from '../support/scratch.ts';
import { startCodeServer } from './support/code-server.ts';
import { Replay } from './support/replay.ts';
import { expect, test } from './support/test.ts';
import { Workbench } from './support/workbench.ts';

/** VS Code takes a display language only from a language pack. This one translates nothing of VS Code's own. */
function addEmptyLanguagePack(scratch: Scratch): void {
  const write = (path: string, value: unknown) => scratch.write(path, JSON.stringify(value));
  write('extensions/pack/main.json', { contents: {} });
  write('extensions/pack/package.json', {
    name: 'pack',
    publisher: 'tests',
    version: '1.0.0',
    engines: { vscode: '*' },
    contributes: { localizations: [{ languageId: 'zh-cn', translations: [{ id: 'vscode', path: 'main.json' }] }] },
  });
  const translations = { vscode: join(scratch.root, 'extensions/pack/main.json') };
  const extensions = [{ extensionIdentifier: { id: 'tests.pack' }, version: '1.0.0' }];
  write('editor/languagepacks.json', { 'zh-cn': { hash: 'pack', label: '中文', extensions, translations } });
}

test('the walkthrough, the extension and the page follow the display language', async ({ page }) => {
  const scratch = new Scratch();
  addEmptyLanguagePack(scratch);
  const server = await startCodeServer(scratch, { locale: 'zh-cn' });
  try {
    const workbench = new Workbench(page);
    await page.goto(`${server.url}?folder=${encodeURIComponent(scratch.addRepository())}`);
    await expect(workbench.health).toHaveAttribute('aria-label', /Nightwalk 正在运行/, { timeout: 120_000 });

    // A narrow walkthrough has no pictures.
    await workbench.run('View: Toggle Primary Side Bar Visibility');
    await workbench.run('Welcome: Open Walkthrough...');
    await workbench.choose('Nightwalk 入门');
    const picture = page.getByRole('img', { name: /夜景城市/ });
    await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
    await page.getByRole('button', { name: '回放演示', exact: true }).click();
    await expect(new Replay(page).ui.getByRole('slider', { name: '播放头' })).toBeVisible();
  } finally {
    await server.stop();
    scratch.remove();
  }
});
