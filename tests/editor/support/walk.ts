import { expect, type Locator } from '@playwright/test';
import type { Workbench } from './workbench.ts';

/** The walk, as the editor shows it. */
export class Walk {
  /** In the status bar. */
  readonly progress: Locator;
  readonly tabs: Locator;

  constructor(private readonly workbench: Workbench) {
    this.progress = workbench.page.locator('[id="nightwalk.nightwalk.walk"]');
    this.tabs = workbench.tab(/ · \d+ of \d+/);
  }

  /** Above the diff. */
  button(name: 'Tick Off and Go On' | 'Take the Tick Back' | 'Next Changed File'): Locator {
    return this.workbench.groups.locator('.editor-actions').getByRole('button', { name });
  }

  /** The one tab of the walk has this name, and its keys are ready. */
  async expectAt(name: string | RegExp): Promise<void> {
    await expect(this.tabs).toHaveText([name]);
    await expect(this.button('Next Changed File')).toBeVisible();
  }
}
