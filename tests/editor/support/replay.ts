import { expect, type FrameLocator, type Locator, type Page } from '@playwright/test';
import { MapCanvas } from '../../support/map.ts';
import { Chat } from './chat.ts';

/** The replay on show in the editor. */
export class Replay {
  readonly ui: FrameLocator;
  readonly title: Locator;
  readonly playhead: Locator;
  readonly map: MapCanvas;
  readonly chat: Chat;

  constructor(private readonly page: Page) {
    this.ui = page.locator('iframe.webview.ready:visible').contentFrame().locator('#active-frame').contentFrame();
    this.title = this.ui.getByRole('heading', { level: 1 });
    this.playhead = this.ui.getByRole('slider', { name: 'Playhead' });
    this.map = new MapCanvas(this.ui);
    this.chat = new Chat(this.ui);
  }

  async showChanges(of: 'This step' | 'This turn' | 'Whole session'): Promise<void> {
    await this.ui.getByRole('button', { name: 'Changes', exact: true }).click();
    await this.ui.getByRole('menuitem', { name: of }).click();
  }

  async toggleFollow(): Promise<void> {
    await this.ui.getByRole('button', { name: 'Changes', exact: true }).click();
    await this.ui.getByRole('menuitemcheckbox', { name: 'Follow in the editor' }).click();
  }

  /** While the Review tab is open. */
  async showReview(part: 'Walk' | 'Scope'): Promise<void> {
    await this.ui.getByRole('group', { name: 'Parts of the review' }).getByRole('button', { name: part }).click();
  }

  async close(): Promise<void> {
    const tab = this.page.locator('.tab[data-resource-name^="webview-"]');
    await tab.click({ button: 'middle' });
    await expect(tab).toHaveCount(0);
  }

  async expectAt(step: number): Promise<void> {
    await expect(this.playhead).toHaveAttribute('aria-valuenow', String(step));
  }

  async expectOutlined(files: { active?: string; selected?: string }): Promise<void> {
    await expect.poll(() => this.map.ask('outlined')).toMatchObject(files);
  }
}
