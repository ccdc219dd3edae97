import { expect, type Locator, type Page } from '@playwright/test';

/** The parts of the page around the map, found as a screen reader would name them. */
export class ReplayPage {
  readonly title: Locator;
  readonly slider: Locator;
  readonly caption: Locator;
  readonly detail: Locator;
  readonly inspector: Locator;
  readonly viewer: Locator;
  readonly rail: Locator;
  /** Every row of the rail's tree that is in view, and those that are sessions. */
  readonly railRows: Locator;
  readonly sessions: Locator;

  constructor(readonly page: Page) {
    this.title = page.getByRole('heading', { level: 1 });
    this.slider = page.getByRole('slider', { name: 'Playhead' });
    this.caption = page.getByRole('status', { name: 'Caption' });
    this.detail = page.getByRole('region', { name: 'Step detail' });
    this.inspector = page.getByRole('region', { name: 'Inspector' });
    this.viewer = page.getByRole('region', { name: 'File viewer' });
    this.rail = page.getByRole('navigation', { name: 'Sessions' });
    this.railRows = this.rail.getByRole('treeitem');
    this.sessions = this.railRows.and(page.locator('[data-kind=session]'));
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name });
  }

  /** The buttons of a group, such as the review strip. */
  buttonsOf(group: string) {
    return this.page.getByRole('group', { name: group }).getByRole('button');
  }

  list(name: string) {
    return this.page.getByRole('listbox', { name, exact: true });
  }

  /** A virtual list holds only the rows in view. */
  rows(list: string) {
    return this.list(list).getByRole('option');
  }

  selected(list: string) {
    return this.list(list).getByRole('option', { selected: true });
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Chooses from the picker that is labelled `label: its value`. */
  async pick(label: string, option: string) {
    await this.button(new RegExp(`^${label}: `)).click();
    await this.page.getByRole('menuitemradio', { name: option, exact: true }).click();
  }

  async chooseFromMore(item: string) {
    await this.button('More').click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  /** The page's pixel at a share of the histogram's width. */
  async onTrack(share: number): Promise<[x: number, y: number]> {
    const box = await this.slider.boundingBox();
    if (!box) throw new Error('The histogram is not shown');
    return [box.x + box.width * share, box.y + box.height / 2];
  }

  async expectPlayhead(stepsDone: number) {
    await expect(this.slider).toHaveAttribute('aria-valuenow', String(stepsDone));
  }

  async expectRowCount(list: string, count: number) {
    await expect(this.rows(list).first()).toHaveAttribute('aria-setsize', String(count));
  }
}
