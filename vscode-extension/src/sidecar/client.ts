import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type * as vscode from 'vscode';
import {
  CloseAction,
  ErrorAction,
  type Executable,
  LanguageClient,
  RevealOutputChannelOn,
} from 'vscode-languageclient/node';

const START_TIMEOUT_MS = 30_000;

/** One run of the sidecar. It neither restarts nor notifies: `Sidecar` decides both. */
export class Client extends LanguageClient {
  constructor(executable: Executable, output: vscode.LogOutputChannel, onClosed: () => void) {
    const log = (stream: Readable) => void createInterface(stream).on('line', (line) => output.info(line));
    super('nightwalk', 'Nightwalk', executable, {
      documentSelector: [{ scheme: 'file' }],
      outputChannel: output,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      stdioOptions: { stdout: log, stderr: log },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          onClosed();
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    });
  }

  /** Starts the process, and gives up on one that does not answer. */
  startInTime(): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('It did not answer.')), START_TIMEOUT_MS);
      this.start()
        .then(resolve, () => reject(new Error('It ended as soon as it began.')))
        .finally(() => clearTimeout(timer));
    });
  }

  /** Ends the process in any state: `dispose` rejects unless it was running, but kills it all the same. */
  end(): Promise<void> {
    return this.dispose().catch(() => {});
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
