import { expect, type FrameLocator, type Locator, type Page } from '@playwright/test';
import { MapCanvas } from '../../support/map.ts';

/** The replay on show in the editor. */
export class Replay {
  readonly ui: FrameLocator;
  readonly title: Locator;
  readonly playhead: Locator;
  readonly map: MapCanvas;

  constructor(page: Page) {
    this.ui = page.locator('iframe.webview.ready:visible').contentFrame().locator('#active-frame').contentFrame();
    this.title = this.ui.getByRole('heading', { level: 1 });
    this.playhead = this.ui.getByRole('slider', { name: 'Playhead' });
    this.map = new MapCanvas(this.ui);
  }

  async expectAt(step: number): Promise<void> {
    await expect(this.playhead).toHaveAttribute('aria-valuenow', String(step));
  }

  async expectOutlined(files: { active?: string; selected?: string }): Promise<void> {
    await expect.poll(() => this.map.ask('outlined')).toMatchObject(files);
  }
}
