import { isDeepStrictEqual } from 'node:util';
import type { Endpoint, ModelParams, ModelSettings } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { showError } from '../notify.ts';
import { Queue } from '../queue.ts';
import type { Sidecar } from '../sidecar/sidecar.ts';
import { messageOf } from '../text.ts';
import { budgetFor } from './editor-models.ts';
import type { Keys } from './keys.ts';
import { affectsModel, chosenBudget, chosenModel, connection, EDITOR } from './model-settings.ts';

/** Keeps the sidecar on the model that the settings name. It does nothing until the assistant is first used. */
export class Model implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly queue = new Queue();
  /** What the running sidecar was last told. Telling it again would undo what it has learnt of the model's limits. */
  private sent?: ModelParams;
  private lastComplaint?: string;
  private watching?: vscode.Disposable;

  constructor(
    private readonly sidecar: Sidecar,
    readonly keys: Keys,
  ) {}

  /** Comes before each request that needs the model. Callers go on in the order in which they came. */
  ready(): Promise<void> {
    this.watching ??= vscode.Disposable.from(
      this.sidecar.onDidChangeHealth(() => {
        this.sent = undefined;
      }),
      vscode.workspace.onDidChangeConfiguration((change) => affectsModel(change) && this.refresh()),
      this.keys.onDidChange(() => this.refresh()),
    );
    return this.queue.run(async () => {
      try {
        await this.send(await this.settings());
        this.lastComplaint = undefined;
      } catch (error) {
        // The model before must get no more questions, and the briefing and the history need none.
        await this.send(undefined);
        if (messageOf(error) !== this.lastComplaint) void showError(error);
        this.lastComplaint = messageOf(error);
      }
    });
  }

  /** The model that the settings name just now. Throws a sentence when they are wrong. */
  async settings(): Promise<ModelSettings | undefined> {
    const choice = chosenModel();
    if (!choice) return undefined;
    const { baseUrl, model: name } = choice;
    if (baseUrl === EDITOR) return { kind: 'editor', name, budget: await budgetFor(name, chosenBudget()) };
    return { kind: 'endpoint', endpoint: await this.endpoint(baseUrl), name, budget: chosenBudget() };
  }

  async endpoint(baseUrl: string): Promise<Endpoint> {
    return { baseUrl, key: await this.keys.get(baseUrl), ...connection() };
  }

  dispose(): void {
    this.watching?.dispose();
    this.changed.dispose();
  }

  private refresh(): void {
    // It fails only when the sidecar is down, and the next one is told before its first question.
    this.ready().then(
      () => this.changed.fire(),
      () => {},
    );
  }

  private async send(model: ModelSettings | undefined): Promise<void> {
    if (isDeepStrictEqual(this.sent, { model })) return;
    await this.sidecar.request('nightwalk/ui/useModel', { model });
    this.sent = { model };
  }
}
