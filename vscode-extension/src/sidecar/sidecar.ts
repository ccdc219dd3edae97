import { EventEmitter } from 'node:events';
import type { Notices } from '@nightwalk/schema';
import type { MethodName, Params, Reply } from '@nightwalk/web/host';
import * as vscode from 'vscode';
import { messageOf } from '../text.ts';
import { Client } from './client.ts';
import { launchCommand } from './launch.ts';

const MOST_CRASHES = 3;
const CRASH_WINDOW_MINUTES = 3;
const NOTICES = [
  'nightwalk/ui/sessionsChanged',
  'nightwalk/ui/indexing',
  'nightwalk/ui/grown',
  'nightwalk/ui/reviewChanged',
  'nightwalk/ui/answering',
  'nightwalk/ui/evaluating',
  'nightwalk/ui/editorChat',
  'nightwalk/ui/editorChatEnded',
] as const satisfies (keyof Notices)[];

export type Health = { state: 'starting' } | { state: 'running'; pid?: number } | { state: 'stopped'; reason: string };

/** The sidecar stays down until the user restarts it. */
export class SidecarDown extends Error {}

/** Keeps `nightwalk lsp` running, and calls its methods. */
export class Sidecar {
  private readonly healthChanged = new vscode.EventEmitter<Health>();
  readonly onDidChangeHealth = this.healthChanged.event;
  private currentHealth: Health = { state: 'starting' };
  private client?: Client;
  private readonly notices = new EventEmitter().setMaxListeners(0);
  /** Starts and stops take turns. */
  private transition: Promise<void>;
  private crashTimes: number[] = [];

  constructor(
    private readonly extensionPath: string,
    private readonly output: vscode.LogOutputChannel,
  ) {
    this.transition = this.launch();
  }

  get health(): Health {
    return this.currentHealth;
  }

  /** Waits for a start that is under way, and throws if the sidecar is down. */
  async started(): Promise<void> {
    while (this.currentHealth.state === 'starting') await this.transition;
    if (this.currentHealth.state === 'stopped') throw new SidecarDown(this.currentHealth.reason);
  }

  async request<M extends MethodName>(
    method: M,
    params: Params<M>,
    // Never undefined, which the client would send as a second parameter.
    token = new vscode.CancellationTokenSource().token,
  ): Promise<Reply<M>> {
    await this.started();
    const client = this.client;
    const [outcome] = await Promise.allSettled([client?.sendRequest<Reply<M>>(method, params, token)]);
    // Even a good reply is void once its process has gone, because the ids in it mean nothing to the next.
    if (!client || client !== this.client) throw new Error(vscode.l10n.t('Nightwalk stopped before it could answer.'));
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value as Reply<M>;
  }

  /** Listens to this sidecar, and to those that come after it. */
  on<N extends (typeof NOTICES)[number]>(notice: N, listener: (params: Notices[N]) => unknown): vscode.Disposable {
    this.notices.on(notice, listener);
    return new vscode.Disposable(() => this.notices.off(notice, listener));
  }

  /** Tells the sidecar that the hover or the code lens has been switched. */
  async sendOptions(): Promise<void> {
    await this.started();
    await this.client?.sendOptions();
  }

  restart(): void {
    this.crashTimes = [];
    this.relaunch();
  }

  stop(): Promise<void> {
    return this.endClient();
  }

  private relaunch(): void {
    this.transition = this.transition.then(async () => {
      this.setHealth({ state: 'starting' });
      await this.endClient();
      await this.launch();
    });
    this.setHealth({ state: 'starting' });
  }

  private async launch(): Promise<void> {
    try {
      const client: Client = new Client(await launchCommand(this.extensionPath), this.output, () => {
        if (client === this.client && this.currentHealth.state === 'running') this.crashed();
      });
      for (const notice of NOTICES) client.onNotification(notice, (params) => void this.notices.emit(notice, params));
      this.client = client;
      await client.startInTime();
      this.setHealth({ state: 'running', pid: client.serverProcess?.pid });
    } catch (error) {
      await this.endClient();
      this.setHealth({
        state: 'stopped',
        reason: vscode.l10n.t('Nightwalk could not start. {0}', messageOf(error)),
      });
    }
  }

  private crashed(): void {
    this.client = undefined;
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < CRASH_WINDOW_MINUTES * 60_000), now];
    if (this.crashTimes.length < MOST_CRASHES) {
      this.relaunch();
    } else {
      const reason = vscode.l10n.t(
        'Nightwalk crashed {0} times in {1} minutes and was left stopped.',
        MOST_CRASHES,
        CRASH_WINDOW_MINUTES,
      );
      this.setHealth({ state: 'stopped', reason });
    }
  }

  private async endClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.end();
  }

  private setHealth(health: Health): void {
    if (health.state === this.currentHealth.state) return;
    this.currentHealth = health;
    this.healthChanged.fire(health);
  }
}
