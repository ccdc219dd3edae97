import { expect, testWithoutMap as test } from './support/test.ts';

test("the page follows the system's colour scheme, and shows its choices under forced colours", async ({
  open,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'light' });
  const ui = await open('demo');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('body')).toHaveCSS('background-color', /^rgb\(\d\d?, \d\d?, \d\d?\)$/);

  await ui.tab('Files').click();
  await page.emulateMedia({ forcedColors: 'active' });
  await expect(ui.tab('Files')).toHaveCSS('text-decoration-line', 'underline');
  await expect(ui.tab('Steps')).toHaveCSS('text-decoration-line', 'none');
});
