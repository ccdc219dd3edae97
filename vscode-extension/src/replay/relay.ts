import type { ReplayHeader, ReplayId, ReplaySource } from '@nightwalk/schema';
import type { MethodName, Params, Reply } from '@nightwalk/web/host';
import * as vscode from 'vscode';
import type { Model } from '../assistant/model.ts';
import type { Sidecar } from '../sidecar/sidecar.ts';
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
  private readonly replays = new Set<ReplayId>();

  constructor(
    private readonly sidecar: Sidecar,
    private readonly roots: ChosenRoots,
    private readonly model: Model,
  ) {}

  owns(replay: ReplayId): boolean {
    return this.replays.has(replay);
  }

  async open(source: ReplaySource, token: vscode.CancellationToken): Promise<ReplayHeader> {
    if (source.kind !== 'demo' && source.repo !== undefined) await this.roots.confirm(source.repo);
    const header = await this.sidecar.request('nightwalk/ui/open', source, token);
    if (token.isCancellationRequested) {
      this.release(header.replay);
      throw new vscode.CancellationError();
    }
    this.replays.add(header.replay);
    return header;
  }

  async request<M extends MethodName>(
    method: M,
    params: Params<M> & { replay?: ReplayId },
    token?: vscode.CancellationToken,
  ): Promise<Reply<M>> {
    if (AFTER_THE_MODEL.includes(method)) await this.model.ready();
    const { replay } = params;
    if (replay !== undefined && !this.owns(replay)) throw new Error('This replay is no longer open.');
    if (replay !== undefined && method === 'nightwalk/ui/close') this.replays.delete(replay);
    return this.sidecar.request(method, params, token);
  }

  closeAll(): void {
    for (const replay of this.replays) this.release(replay);
    this.forgetAll();
  }

  /** The sidecar has gone, and the next one will give the same ids to other replays. */
  forgetAll(): void {
    this.replays.clear();
  }

  private release(replay: ReplayId): void {
    // It fails only when the sidecar has gone, which frees the replay too.
    this.sidecar.request('nightwalk/ui/close', { replay }).catch(() => {});
  }
}
