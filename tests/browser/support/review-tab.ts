import type { Locator } from '@playwright/test';
import type { ReplayPage } from './replay-page.ts';

export class ReviewTab {
  readonly panel: Locator;
  readonly verdict: Locator;
  /** The button that heads each finding, by rank. */
  readonly findings: Locator;
  readonly open: Locator;
  readonly evidence: Locator;
  readonly files: Locator;
  readonly patterns: Locator;
  readonly report: Locator;

  private constructor(private readonly ui: ReplayPage) {
    this.panel = ui.page.getByRole('tabpanel', { name: 'Review' });
    this.verdict = this.panel.getByRole('region', { name: 'Findings' }).locator('header');
    this.findings = this.panel.getByRole('button', { name: /^\d+\. / });
    this.open = this.panel.getByRole('button', { name: /^\d+\. /, expanded: true });
    this.evidence = this.panel.getByRole('list', { name: 'Evidence' }).getByRole('button', { name: /^#/ });
    this.files = this.panel.getByRole('list', { name: 'Changed files' }).getByRole('listitem');
    this.patterns = this.panel.getByRole('list', { name: 'Patterns of the scope' }).getByRole('listitem');
    this.report = this.panel.getByRole('article', { name: 'Evaluation report' });
  }

  static async open(ui: ReplayPage, section = 'Findings'): Promise<ReviewTab> {
    await ui.tab('Review').click();
    const review = new ReviewTab(ui);
    await review.section(section).click();
    return review;
  }

  section(name: string) {
    return this.ui.buttonsOf('Parts of the review').filter({ hasText: name });
  }

  finding(kind: string) {
    return this.findings.filter({ hasText: kind });
  }

  async addToScope(pattern: string) {
    const field = this.panel.getByRole('textbox', { name: 'Add to the scope' });
    await field.fill(pattern);
    await field.press('Enter');
  }
}
