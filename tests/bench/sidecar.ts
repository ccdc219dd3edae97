import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import type { Methods, Notices } from '@nightwalk/schema';
import { createMessageConnection, type MessageConnection } from 'vscode-jsonrpc/node';
import { BINARY } from '../support/binary.ts';
import type { Scratch } from '../support/scratch.ts';

/** `nightwalk lsp`, as an editor speaks to it. */
export class Sidecar {
  readonly process: ChildProcessWithoutNullStreams;
  readonly connection: MessageConnection;

  private constructor(scratch: Scratch) {
    this.process = spawn(BINARY, ['lsp'], { env: scratch.env });
    this.process.stderr.pipe(process.stderr);
    this.connection = createMessageConnection(this.process.stdout, this.process.stdin);
    this.connection.listen();
  }

  /** Ends it when `work` is done. */
  static async run<T>(scratch: Scratch, workspace: string[], work: (sidecar: Sidecar) => Promise<T>): Promise<T> {
    const sidecar = new Sidecar(scratch);
    try {
      const workspaceFolders = workspace.map((folder) => ({ uri: pathToFileURL(folder).href, name: '' }));
      await sidecar.connection.sendRequest('initialize', { capabilities: {}, workspaceFolders });
      await sidecar.connection.sendNotification('initialized', {});
      return await work(sidecar);
    } finally {
      sidecar.connection.dispose();
      sidecar.process.kill();
    }
  }

  ask<M extends keyof Methods>(method: M, params: Methods[M]['params']): Promise<Methods[M]['reply']> {
    return this.connection.sendRequest(method, params);
  }

  /** The first such notice from now on. */
  hear<N extends keyof Notices>(name: N, isIt: (notice: Notices[N]) => boolean): Promise<Notices[N]> {
    return new Promise((resolve) => {
      this.connection.onNotification(name, (notice: Notices[N]) => {
        if (isIt(notice)) resolve(notice);
      });
    });
  }
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(figures: number[]): number {
  return figures.toSorted((a, b) => a - b)[figures.length >> 1];
}
