import { expect, type Locator } from '@playwright/test';
import type { Scratch } from '../../support/scratch.ts';
import type { ReplayPage } from './replay-page.ts';

export class AssistantPanel {
  readonly box: Locator;
  readonly answers: Locator;
  readonly answer: Locator;
  readonly preview: Locator;
  /** Those that wait with the question box. */
  readonly chips: Locator;

  private constructor(private readonly ui: ReplayPage) {
    this.box = ui.page.getByRole('textbox', { name: 'Question' });
    this.answers = ui.page.getByRole('article', { name: 'Answer' });
    this.answer = this.answers.last();
    this.preview = ui.page.getByRole('region', { name: 'New files' });
    this.chips = ui.page.getByRole('listitem').filter({ has: ui.button(/^Remove /) });
  }

  static async open(ui: ReplayPage): Promise<AssistantPanel> {
    await ui.tab('Assistant').click();
    const panel = new AssistantPanel(ui);
    await expect(panel.box).toBeVisible();
    return panel;
  }

  async send(question: string) {
    await this.box.fill(question);
    await this.box.press('Enter');
  }

  /** Waits for the answer's end, whatever that is. */
  async ask(question: string) {
    const before = await this.answers.count();
    await this.send(question);
    await expect(this.answers.nth(before)).toHaveAttribute('aria-busy', 'false');
  }

  async attach(item: string) {
    await this.ui.button('Attach').click();
    await this.ui.page.getByRole('menuitem', { name: item }).click();
  }
}

/** The showcase session, in a repository of the test's own that is as the session left it. */
export function addShowcase(scratch: Scratch): { repo: string; log: string } {
  const repo = scratch.addRepository({ after: 'claude/showcase' });
  return { repo, log: scratch.addRecording('claude/showcase', { cwd: repo }) };
}
