import type { CompareParams, OpenComparison, ReplayHeader, ReplayId, ReplaySource } from '@nightwalk/schema';
import type { MethodName, Params, Reply } from '@nightwalk/web/host';
import * as vscode from 'vscode';
import type { Model } from '../assistant/model.ts';
import type { Health, Sidecar } from '../sidecar/sidecar.ts';
import type { ChosenRoots } from './chosen-roots.ts';

/** Stopping needs no model, but must not overtake the question that waits for one. */
const AFTER_THE_MODEL: MethodName[] = [
  'nightwalk/ui/assistant',
  'nightwalk/ui/previewQuestion',
  'nightwalk/ui/ask',
  'nightwalk/ui/stop',
  'nightwalk/ui/evaluation',
  'nightwalk/ui/previewEvaluation',
  'nightwalk/ui/evaluate',
  'nightwalk/ui/stopEvaluation',
];

/** One page's line to the sidecar. All pages share a connection, so each may name only the replays that it opened. */
export class Relay {
  private held?: { run: Health; replays: Set<ReplayId> };

  constructor(
    private readonly sidecar: Sidecar,
    private readonly roots: ChosenRoots,
    private readonly model: Model,
  ) {}

  owns(replay: unknown): boolean {
    return typeof replay === 'number' && this.replays.has(replay);
  }

  async open(source: ReplaySource, token: vscode.CancellationToken): Promise<ReplayHeader> {
    await this.confirmRoot(source);
    const header = await this.sidecar.request('nightwalk/ui/open', source, token);
    this.keep([header.replay], token);
    return header;
  }

  async compare(sources: CompareParams, token: vscode.CancellationToken): Promise<OpenComparison> {
    await this.confirmRoot(sources.left);
    await this.confirmRoot(sources.right);
    const opened = await this.sidecar.request('nightwalk/ui/compare', sources, token);
    this.keep([opened.left.header.replay, opened.right.header.replay], token);
    return opened;
  }

  async request<M extends MethodName>(
    method: M,
    params: Params<M> & { replay?: ReplayId; left?: unknown; right?: unknown },
    token?: vscode.CancellationToken,
  ): Promise<Reply<M>> {
    if (AFTER_THE_MODEL.includes(method)) await this.model.ready();
    const { replay, left, right } = params;
    if ([replay, left, right].some((id) => id !== undefined && !this.owns(id)))
      throw new Error(vscode.l10n.t('This replay is no longer open.'));
    if (replay !== undefined && method === 'nightwalk/ui/close') this.replays.delete(replay);
    return this.sidecar.request(method, params, token);
  }

  closeAll(): void {
    for (const replay of this.replays) this.release(replay);
    this.replays.clear();
  }

  /** Only those of the sidecar that runs now: the next one gives the same ids to other replays. */
  private get replays(): Set<ReplayId> {
    const run = this.sidecar.health;
    if (this.held?.run !== run) this.held = { run, replays: new Set() };
    return this.held.replays;
  }

  private async confirmRoot(source: ReplaySource): Promise<void> {
    if (source.kind !== 'demo' && source.repo !== undefined) await this.roots.confirm(source.repo);
  }

  private keep(opened: ReplayId[], token: vscode.CancellationToken): void {
    if (token.isCancellationRequested) {
      for (const replay of opened) this.release(replay);
      throw new vscode.CancellationError();
    }
    for (const replay of opened) this.replays.add(replay);
  }

  private release(replay: ReplayId): void {
    // It fails only when the sidecar has gone, which frees the replay too.
    this.sidecar.request('nightwalk/ui/close', { replay }).catch(() => {});
  }
}
