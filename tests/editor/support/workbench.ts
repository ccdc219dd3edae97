import { expect, type Locator, type Page } from '@playwright/test';

/** For a step inside `toPass`, which is tried again when it fails. */
const BRIEFLY = { timeout: 5000 };
const PATIENTLY = { timeout: 60_000 };

/** A folder, a `.code-workspace` file, or an empty window. */
export type Opening = { folder: string } | { workspace: string } | { ew: 'true' };

/** VS Code's window, as a user works it. */
export class Workbench {
  readonly health: Locator;
  readonly sideBar: Locator;
  readonly sessionRows: Locator;
  readonly groups: Locator;
  readonly notifications: Locator;
  readonly quickInput: Locator;
  /** The rows of the Problems panel, without those that name a file. */
  readonly problems: Locator;

  constructor(readonly page: Page) {
    this.health = page.locator('[id="nightwalk.nightwalk.health"]');
    this.sideBar = page.locator('.part.sidebar');
    this.sessionRows = this.sideBar.getByRole('tree', { name: 'Sessions' }).getByRole('treeitem');
    this.groups = page.locator('.editor-group-container');
    this.notifications = page.locator('.notification-toast .notification-list-item');
    this.quickInput = page.locator('.quick-input-widget');
    this.problems = page.locator('.markers-panel').getByRole('treeitem', { level: 2 });
  }

  async open(url: string, opening: Opening): Promise<void> {
    await this.page.goto(`${url}?${new URLSearchParams(opening)}`);
    await this.sidecarPid();
  }

  /** Waits until the status bar says that the sidecar is running. */
  async sidecarPid(): Promise<number> {
    const running = /running as process (\d+)/;
    await expect(this.health).toHaveAttribute('aria-label', running, { timeout: 180_000 });
    return Number(running.exec((await this.health.getAttribute('aria-label')) ?? '')?.[1]);
  }

  /** Waits until what `cause` did has replaced the sidecar. */
  async expectNewSidecar(cause: () => unknown): Promise<void> {
    const before = await this.sidecarPid();
    await cause();
    await expect.poll(() => this.sidecarPid()).not.toBe(before);
  }

  restartSidecar(): Promise<void> {
    return this.expectNewSidecar(() => this.run('Nightwalk: Restart'));
  }

  /** Kills this window's sidecar, and waits for the status bar to notice. */
  async crashSidecar(): Promise<void> {
    const pid = await this.sidecarPid();
    process.kill(pid, 'SIGKILL');
    await expect(this.health).not.toHaveAttribute('aria-label', new RegExp(`process ${pid}\\b`));
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
    await this.sidecarPid();
  }

  /** As when the user goes to another window and comes back. Under Playwright, every page believes that it has the focus. */
  async setFocused(focused: boolean): Promise<void> {
    await this.page.evaluate((has) => {
      if (has) Reflect.deleteProperty(document, 'hasFocus');
      else document.hasFocus = () => false;
      // VS Code ignores a `blur` while a webview has the keyboard.
      document.dispatchEvent(new Event('visibilitychange'));
    }, focused);
  }

  /** Runs a command from the palette. */
  run(title: string): Promise<void> {
    return this.pick(`>${title}`, title);
  }

  async openFile(path: string): Promise<void> {
    const name = path.split('/').at(-1) as string;
    await this.pick(path, name);
    await expect(this.tab(name)).toHaveClass(/\bactive\b/);
    // The tab comes before the editor has the keyboard.
    await expect(this.groups.locator(`.monaco-editor.focused[data-uri$="/${encodeURIComponent(name)}"]`)).toBeVisible();
  }

  /** Unlike typing, this adds no indentation and no closing quotes. */
  async paste(text: string): Promise<void> {
    await this.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('Control+v');
  }

  /** Chooses from a list that is open. */
  async choose(label: string): Promise<void> {
    await this.quickInput.locator('input[type=text]').fill(label);
    await this.option(label).click();
  }

  option(label: string): Locator {
    return this.quickInput.getByRole('option').filter({ has: this.page.getByText(label, { exact: true }) });
  }

  /** Types into the input box whose prompt has these words. */
  async enter(prompt: string, text: string): Promise<void> {
    await expect(this.quickInput).toContainText(prompt);
    await this.quickInput.locator('.quick-input-box input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Waits for a notification and clears it away. It looks in the list, since VS Code drops toasts that come fast. */
  async expectNotice(text: string | RegExp): Promise<void> {
    await this.run('Notifications: Show Notifications');
    await expect(this.page.locator('.notifications-center').getByText(text).first()).toBeVisible();
    await this.run('Notifications: Clear All Notifications');
  }

  /** Of our output channel. */
  async setLogLevel(level: 'Trace' | 'Info'): Promise<void> {
    await this.run('Developer: Set Log Level...');
    await this.choose('Nightwalk');
    await expect(this.option('Nightwalk')).toBeHidden();
    await this.quickInput.getByRole('option', { name: level }).click();
  }

  /** Answers a file dialog, which code-server draws as a quick input. */
  async answerDialog(path: string): Promise<void> {
    const input = this.quickInput.locator('input[type=text]');
    const ok = this.quickInput.getByRole('button', { name: 'OK' });
    await expect(ok).toBeVisible();
    const entry = (name: string) => this.quickInput.getByRole('option').getByText(name, { exact: true });
    await expect(entry('..')).toBeVisible();
    let tries = 0;
    await expect(async () => {
      if (await ok.isVisible()) {
        if (tries++ > 0) {
          // The same text again would be no change, so a dialog that missed it is led to another folder first.
          await input.fill('/', BRIEFLY);
          await entry('bin').waitFor(BRIEFLY);
        }
        await input.fill(path, BRIEFLY);
        await ok.click(BRIEFLY);
      }
      await expect(ok).toBeHidden(BRIEFLY);
    }).toPass(PATIENTLY);
  }

  async showSessions(): Promise<void> {
    await this.health.click();
    await this.sideBar.getByRole('button', { name: 'Refresh Sessions' }).click();
  }

  /** Chooses from the filter's menu, and then from the list that this leads to. */
  async filterSessions(...choices: string[]): Promise<void> {
    await this.run('Nightwalk: Filter Sessions');
    for (const choice of choices) await this.option(choice).click();
  }

  /** Clicks a session until `tabs` tabs are open: VS Code drops a click on a row that it is just replacing. */
  async pickSession(text: string, tabs = 1): Promise<void> {
    await expect(async () => {
      await this.sessionRows.filter({ hasText: text }).click(BRIEFLY);
      await expect(this.tab(/./)).toHaveCount(tabs, BRIEFLY);
    }).toPass(PATIENTLY);
  }

  /** Chooses from the context menu of an entry at the top of the Explorer. */
  async chooseInExplorer(entry: string, item: string): Promise<void> {
    await this.run('Refresh Explorer');
    await this.chooseFromMenu(this.sideBar.getByRole('treeitem', { name: entry, exact: true }), item);
  }

  async chooseFromMenu(target: Locator, item: string): Promise<void> {
    const menuItem = this.page.getByRole('menuitem', { name: item });
    await target.click({ button: 'right' });
    // A menu ignores clicks in its first moments, but never the keyboard.
    await menuItem.hover();
    await expect(menuItem).toBeFocused();
    await this.page.keyboard.press('Enter');
  }

  /** At the cursor. */
  async quickFix(title: string): Promise<void> {
    const focused = this.page.locator('.action-widget .monaco-list-row.focused');
    await expect(async () => {
      await this.page.keyboard.press((await focused.isVisible()) ? 'ArrowDown' : 'Control+.');
      await expect(focused).toContainText(title, { timeout: 2000 });
    }).toPass(PATIENTLY);
    await this.page.keyboard.press('Enter');
  }

  tab(name: string | RegExp): Locator {
    return this.page.locator('.tabs-container').getByRole('tab', { name });
  }

  async expectActiveGroup(group: number): Promise<void> {
    await expect(this.groups.nth(group)).toContainClass('active');
  }

  /** The line of the cursor in the editor of a group, counted from 0 at the left. */
  cursorLine(group: number): Locator {
    return this.groups.nth(group).locator('.line-numbers.active-line-number');
  }

  /** A line of text that is on screen in a group. */
  line(group: number, text: string): Locator {
    return this.groups.nth(group).locator('.view-line').filter({ hasText: text });
  }

  /** The lines on screen that have one of our marks in the gutter. */
  gutter(group: number): Promise<{ read: number[]; written: number[] }> {
    return this.groups.nth(group).evaluate((editor) => {
      const top = (element: Element) => element.getBoundingClientRect().top;
      const icon = (mark: Element) => atob(/base64,([^"]*)/.exec(getComputedStyle(mark).backgroundImage)?.[1] ?? '');
      const linesWith = (stroke: string) => {
        const marks = [...editor.querySelectorAll('.glyph-margin-widgets > *')].filter((mark) =>
          icon(mark).includes(stroke),
        );
        return [...editor.querySelectorAll('.line-numbers')]
          .filter((number) => marks.some((mark) => top(mark) === top(number)))
          .map(({ textContent }) => Number(textContent))
          .sort((a, b) => a - b);
      };
      return { read: linesWith('dasharray'), written: linesWith('stroke-width="4"') };
    });
  }

  /** Whether a group's overview ruler has a mark in one of the theme's colours. */
  rulerShows(group: number, colour: string): Promise<boolean> {
    const canvas = this.groups.nth(group).locator('canvas.decorationsOverviewRuler');
    return canvas.evaluate((ruler: HTMLCanvasElement, name) => {
      const wanted = getComputedStyle(ruler).getPropertyValue(`--vscode-${name}`);
      const pixels = new DataView(
        ruler.getContext('2d')?.getImageData(0, 0, ruler.width, ruler.height).data.buffer ?? new ArrayBuffer(0),
      );
      const opaque = Number.parseInt(`${wanted.slice(1)}ff`, 16);
      return Array.from({ length: pixels.byteLength / 4 }, (_, at) => pixels.getUint32(at * 4)).includes(opaque);
    }, colour);
  }

  /** What decorations have written after the lines on screen. */
  textAfterLines(group: number): Promise<string> {
    const spans = this.groups.nth(group).locator('.view-line span');
    return spans.evaluateAll((all) => all.map((span) => getComputedStyle(span, '::after').content).join());
  }

  /** Our badge on a row of the side bar, or nothing. VS Code puts the file's count of problems before it. */
  async badge(name: string | RegExp): Promise<string> {
    const label = this.sideBar.getByRole('treeitem', { name, exact: true }).locator('.monaco-icon-label');
    const content = await label.evaluate((element) => getComputedStyle(element, '::after').content);
    return /^"(?:\d+(?:, )?)?(.*)"$/.exec(content)?.[1] ?? '';
  }

  /** Anything that takes the focus closes the palette, so this tries until the choice has been made. */
  private async pick(query: string, label: string): Promise<void> {
    const row = this.option(label);
    await expect(async () => {
      if (!(await this.quickInput.isVisible())) await this.page.keyboard.press('F1');
      await this.quickInput.locator('input[type=text]').fill(query, BRIEFLY);
      await row.first().click({ ...BRIEFLY, trial: true });
    }).toPass(PATIENTLY);
    await row.first().click();
  }
}
