import { expect, type FrameLocator, type Locator } from '@playwright/test';

/** The assistant's panel in a replay. */
export class Chat {
  readonly question: Locator;
  readonly send: Locator;
  readonly stop: Locator;
  readonly gear: Locator;
  /** Of the question being written. */
  readonly chips: Locator;
  readonly answers: Locator;
  /** The last. */
  readonly answer: Locator;
  readonly preview: Locator;

  constructor(private readonly ui: FrameLocator) {
    this.question = ui.getByRole('textbox', { name: 'Question' });
    this.send = ui.getByRole('button', { name: 'Send', exact: true });
    this.stop = ui.getByRole('button', { name: 'Stop', exact: true });
    this.gear = ui.getByRole('button', { name: 'Model settings' }).first();
    this.chips = ui.locator('.composer').getByRole('list', { name: 'Attachments' }).getByRole('listitem');
    this.answers = ui.getByRole('article', { name: 'Answer' });
    this.answer = this.answers.last();
    this.preview = ui.getByRole('region', { name: 'New files' });
  }

  async open(): Promise<void> {
    await this.ui.getByRole('tab', { name: 'Assistant' }).click();
  }

  async ask(text: string): Promise<void> {
    await this.question.fill(text);
    await this.send.click();
  }

  async attach(what: RegExp): Promise<void> {
    await this.ui.getByRole('button', { name: 'Attach' }).click();
    await this.ui.getByRole('menuitem', { name: what }).click();
  }

  /** In the last answer. */
  button(name: string | RegExp): Locator {
    return this.answer.getByRole('button', { name });
  }

  /** Clicks a create button, and confirms its preview. */
  async create(name: string | RegExp): Promise<void> {
    await this.button(name).click();
    await expect(this.preview).toContainText('__init__.py');
    await this.preview.getByRole('button', { name: 'Create', exact: true }).click();
  }
}
