import { isDeepStrictEqual } from 'node:util';
import type { ReplaySource } from '@nightwalk/schema';
import { ReplaySourceSchema } from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { isSamePath } from '../paths.ts';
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
      if (!v.is(SavedState, state)) return void tab.dispose();
      // A hidden tab is restored only when it is first shown, and by then its replay may have been opened again.
      const twin = this.showing(state.source);
      if (!twin) return void this.adopt(tab, state.source);
      tab.dispose();
      twin.tab.reveal();
    },
  });

  constructor(private readonly services: PanelServices) {}

  show(source: ReplaySource): ReplayPanel {
    const existing = this.showing(source);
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

  private showing(source: ReplaySource): ReplayPanel | undefined {
    return this.all.find((panel) => isSameReplay(panel.source, source));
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

/** A log is known by its path and session, wherever its repository was found. */
function isSameReplay(a: ReplaySource, b: ReplaySource): boolean {
  if (a.kind !== 'log' || b.kind !== 'log') return isDeepStrictEqual(a, b);
  return isSamePath(a.path, b.path) && (a.session === b.session || !a.session || !b.session);
}
