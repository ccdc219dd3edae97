import { expect, test } from './support/test.ts';

test('the map and the editor lead to each other', async ({ editor }) => {
  const { workbench, replay } = editor;
  await workbench.openFile('orchard/config.py');
  await workbench.run('Nightwalk: Map the Repository');
  await expect(replay.title).toContainText('orchard');
  await expect(replay.playhead).toHaveCount(0);
  await replay.expectOutlined({ active: 'orchard/config.py' });

  await replay.map.click('README.md');
  await expect(workbench.groups.nth(0).getByRole('tab', { name: 'README.md' })).toBeVisible();
  await replay.expectOutlined({ active: 'README.md' });

  await workbench.chooseInExplorer('CHANGELOG.md', 'Reveal on the Map');
  await replay.expectOutlined({ selected: 'CHANGELOG.md' });
});

test('revealing a file with no replay open maps its folder beside it, and any folder can be mapped', async ({
  editor,
}) => {
  const { workbench, replay } = editor;
  await workbench.openFile('orchard/util/money.py');
  await workbench.chooseFromMenu(workbench.groups.locator('.view-line').first(), 'Reveal on the Map');

  await replay.expectOutlined({ selected: 'orchard/util/money.py' });
  await expect(workbench.groups).toHaveCount(2);

  await workbench.chooseInExplorer('docs', 'Map the Repository');
  await expect(replay.title).toHaveText('docs');
});
