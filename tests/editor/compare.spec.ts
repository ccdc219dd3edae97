import { addRivals } from '../browser/support/rivals.ts';
import { expect, test } from './support/test.ts';

test('two sessions are compared from the view or the palette, and outlast a restart', async ({ editor }) => {
  const { scratch, repo, workbench, replay } = editor;
  addRivals(scratch, repo);
  await workbench.showSessions();
  const row = workbench.sessionRows.filter({ hasText: 'Round the totals' });
  await workbench.chooseFromMenu(row, 'Compare With Another Session');
  await workbench.choose('Round with decimals');
  await expect(workbench.tab(/^Round the totals ↔ Round with/)).toBeVisible();
  const left = replay.ui.getByRole('slider', { name: 'Playhead A' });
  await left.press('ArrowLeft');
  await expect(left).toHaveAttribute('aria-valuenow', '5');

  await workbench.restartSidecar();
  await replay.ui.getByRole('tab', { name: 'Final texts' }).click();
  await expect(replay.ui.getByRole('figure').first()).toContainText('return Decimal(total)');

  await replay.ui.getByRole('button', { name: 'Open the replay of A at this step' }).click();
  await expect(workbench.tab(/./)).toHaveCount(2);
  await expect(replay.title).toHaveText('Round the totals');
  await replay.expectAt(5);

  await workbench.run('Nightwalk: Compare With Another Session');
  await expect(workbench.quickInput.getByRole('option')).toHaveCount(1);
  await workbench.choose('Round with decimals');
  await expect(replay.title).toHaveText('Two Claude Code sessions');
  await expect(workbench.tab(/./)).toHaveCount(2);

  await workbench.reload();
  await expect(left).toHaveAttribute('aria-valuenow', '6');
});
