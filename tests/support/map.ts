import { expect, type FrameLocator, type Page } from '@playwright/test';
import type { MapProbe } from '../../web/src/scene/probe.ts';
import { Picture } from './picture.ts';

/** The map in a page or a webview, as its probe tells it. */
export class MapCanvas {
  readonly canvas;

  constructor(private readonly within: Page | FrameLocator) {
    this.canvas = within.getByRole('img', { name: 'The repository as a city at night' });
  }

  /** Asks once the map has come to rest. */
  async ask<K extends keyof MapProbe>(question: K, ...args: Parameters<MapProbe[K]>) {
    await this.settled();
    return this.askNow(question, ...args);
  }

  askNow<K extends keyof MapProbe>(question: K, ...args: Parameters<MapProbe[K]>): Promise<ReturnType<MapProbe[K]>> {
    return this.canvas.evaluate((canvas, [name, given]) => canvas.probe[name](...given), [question, args]);
  }

  async settled() {
    await expect
      .poll(async () => (await this.askNow('stats')).settled, { timeout: 60_000, intervals: [50] })
      .toBe(true);
  }

  async expectIdle() {
    const { frames } = await this.ask('stats');
    await this.canvas.page().waitForTimeout(3000);
    expect((await this.ask('stats')).frames).toBe(frames);
  }

  /** What the screen shows of the map at rest. */
  async picture() {
    await this.settled();
    return new Picture(await this.canvas.screenshot());
  }

  async file(path: string) {
    const drawn = await this.ask('drawn', path);
    if (!drawn) throw new Error(`${path} is not on the map`);
    return drawn;
  }

  /** Where the file's roof is, or the floor that holds a line. */
  async position(path: string, line?: number) {
    const position = await this.ask('locate', path, line);
    if (!position) throw new Error(`${path}${line ? `:${line}` : ''} is not in sight on the map`);
    return position;
  }

  async click(path: string, line?: number) {
    await this.canvas.click({ position: await this.position(path, line) });
  }

  /** Flies to a file or a folder by way of the find box. */
  async find(path: string) {
    await this.within.getByRole('button', { name: 'Find a file' }).click();
    const box = this.within.getByRole('combobox', { name: 'Find a file' });
    await box.fill(path);
    await box.press('Enter');
  }

  async hover(path: string, line?: number) {
    await this.canvas.hover({ position: await this.position(path, line) });
  }
}
