import type { PastText, ReplayHeader, ReplaySource } from '@nightwalk/schema';
import * as vscode from 'vscode';
import type { Services } from '../feature.ts';
import { Relay } from '../replay/relay.ts';
import { type PastDocument, pastDocument } from './past-uri.ts';

interface Loan {
  relay: Relay;
  header: Promise<ReplayHeader>;
  readers: number;
}

/** Gives VS Code the text of each past document. */
export class PastTexts implements vscode.TextDocumentContentProvider {
  /** Replays that are open only while documents load, as when a diff is restored without its replay. */
  private readonly loans = new Map<string, Loan>();

  constructor(private readonly services: Services) {}

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const document = pastDocument(uri);
    const { text, reliance } = await this.read(document);
    // A text may have been certain only because of today's file, which has changed since.
    if (document.certain && reliance !== 'certain') {
      throw new Error(
        vscode.l10n.t('The text of {0} is no longer certain. Open it from the replay again.', document.path),
      );
    }
    return text;
  }

  private async read({ source, path, played, ahead }: PastDocument): Promise<PastText> {
    const spot = { path, played, ahead };
    const panel = this.services.panels.showing(source);
    if (panel?.playhead) return panel.relay.request('nightwalk/ui/text', { replay: panel.playhead.replay, ...spot });

    const key = JSON.stringify(source);
    const loan = this.loans.get(key) ?? this.borrow(source);
    this.loans.set(key, loan);
    loan.readers++;
    try {
      return await loan.relay.request('nightwalk/ui/text', { replay: (await loan.header).replay, ...spot });
    } finally {
      if (--loan.readers === 0) {
        this.loans.delete(key);
        loan.relay.closeAll();
      }
    }
  }

  private borrow(source: ReplaySource): Loan {
    const { sidecar, roots, model } = this.services;
    const relay = new Relay(sidecar, roots, model);
    return { relay, header: relay.open(source, new vscode.CancellationTokenSource().token), readers: 0 };
  }
}
