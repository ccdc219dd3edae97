import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { ClientOptions } from '@nightwalk/schema';
import * as vscode from 'vscode';
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  type Executable,
  LanguageClient,
  RevealOutputChannelOn,
} from 'vscode-languageclient/node';
import { isOn } from '../settings.ts';

const START_TIMEOUT_MS = 30_000;

/** One run of the sidecar. It neither restarts nor notifies: `Sidecar` decides both. */
export class Client extends LanguageClient {
  constructor(executable: Executable, output: vscode.LogOutputChannel, onClosed: () => void) {
    const log = (stream: Readable) => void createInterface(stream).on('line', (line) => output.info(line));
    super('nightwalk', 'Nightwalk', executable, {
      documentSelector: [{ scheme: 'file' }],
      initializationOptions: clientOptions,
      markdown: { isTrusted: { enabledCommands: ['nightwalk.openMoment'] } },
      outputChannel: output,
      traceOutputChannel: withoutKeys(output),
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
      const timer = setTimeout(() => reject(new Error(vscode.l10n.t('It did not answer.'))), START_TIMEOUT_MS);
      this.start()
        .then(resolve, () => reject(new Error(vscode.l10n.t('It ended as soon as it began.'))))
        .finally(() => clearTimeout(timer));
    });
  }

  sendOptions(): Promise<void> {
    return this.sendNotification(DidChangeConfigurationNotification.type, { settings: { nightwalk: clientOptions() } });
  }

  /** Ends the process in any state: `dispose` rejects unless it was running, but kills it all the same. */
  end(): Promise<void> {
    return this.dispose().catch(() => {});
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

function clientOptions(): ClientOptions {
  return { hover: isOn('hover'), codeLens: isOn('codeLens'), replayCommands: true };
}

/** At its most verbose the client traces each request's parameters, and an API key is among them. */
function withoutKeys(output: vscode.LogOutputChannel): vscode.LogOutputChannel {
  const trace = (message: string) => output.trace(message.replace(/"key": ?"(?:[^"\\]|\\.)*"/g, '"key": "…"'));
  return Object.create(output, { trace: { value: trace } });
}
