import type { ReplaySource } from '@nightwalk/schema';
import { ReplaySourceSchema } from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { columnForReplay, VIEW_TYPE } from './columns.ts';
import { type PanelServices, ReplayPanel } from './panel.ts';

const SavedState = v.object({ source: ReplaySourceSchema });

/** The open replays, one tab for each source. They come back after a reload. */
export class ReplayPanels implements vscode.Disposable {
  /** The one that was last in use comes first. */
  all: readonly ReplayPanel[] = [];
  private readonly opened = new vscode.EventEmitter<ReplayPanel>();
  /** A panel has opened its replay, for the first time or anew. */
  readonly onDidOpen = this.opened.event;
  private readonly serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: async (tab, state) => {
      if (v.is(SavedState, state)) this.adopt(tab, state.source);
      else tab.dispose();
    },
  });

  constructor(private readonly services: PanelServices) {}

  show(source: ReplaySource): ReplayPanel {
    const existing = this.all.find((panel) => identity(panel.source) === identity(source));
    existing?.tab.reveal();
    // A hidden replay keeps its page, because opening a large log again takes seconds.
    const options = { retainContextWhenHidden: true };
    return (
      existing ??
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Nightwalk', columnForReplay(), options), source)
    );
  }

  dispose(): void {
    this.serializer.dispose();
    this.opened.dispose();
  }

  private adopt(tab: vscode.WebviewPanel, source: ReplaySource): ReplayPanel {
    const panel = new ReplayPanel(tab, source, this.services);
    const others = () => this.all.filter((other) => other !== panel);
    this.all = [panel, ...this.all];
    panel.onDidOpen(() => this.opened.fire(panel));
    tab.onDidChangeViewState(() => {
      if (tab.active) this.all = [panel, ...others()];
    });
    tab.onDidDispose(() => {
      this.all = others();
    });
    return panel;
  }
}

/** A log is the same replay wherever its repository was found. */
function identity(source: ReplaySource): string {
  return JSON.stringify(source.kind === 'log' ? [source.path, source.session] : source);
}
