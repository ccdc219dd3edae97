import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Moment, ReplaySource } from '@nightwalk/schema';
import { sourceOf } from '@nightwalk/web/library/session';
import type { Destination } from '@nightwalk/web/library/tree';
import { type ExtensionMessage, type PageMessage, type PageSource, PageSourceSchema } from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { showError } from '../notify.ts';
import { isSamePath, pathOnMap } from '../paths.ts';
import { columnForReplay, VIEW_TYPE } from './columns.ts';
import { type PanelServices, ReplayPanel } from './panel.ts';

type Message<Type> = Extract<PageMessage, { type: Type }>;

const SavedState = v.object({ source: PageSourceSchema });

/** The open replays, one tab for each source. They come back after a reload. */
export class ReplayPanels implements vscode.Disposable {
  /** The one that was last in use comes first. */
  private pages: readonly ReplayPanel[] = [];
  private readonly opened = new vscode.EventEmitter<ReplayPanel>();
  /** A panel has opened its replay, for the first time or anew. */
  readonly onDidOpen = this.opened.event;
  private readonly moved = new vscode.EventEmitter<void>();
  /** `leading` is another, or its playhead may have moved. */
  readonly onDidMove = this.moved.event;
  private readonly restored = new vscode.EventEmitter<ReplayPanel>();
  /** A tab from before a reload is back. Its replay is not open yet. */
  readonly onDidRestore = this.restored.event;
  private readonly received = new vscode.EventEmitter<[ReplayPanel, PageMessage]>();
  private readonly serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: async (tab, state) => {
      if (!v.is(SavedState, state)) return void tab.dispose();
      // A hidden tab is restored only when it is first shown, and by then its replay may have been opened again.
      const twin = this.showing(state.source);
      if (!twin) return this.restored.fire(this.adopt(tab, state.source));
      tab.dispose();
      twin.tab.reveal();
    },
  });

  constructor(private readonly services: PanelServices) {}

  /** Without comparisons and tabs that could not open, which take no part in what the editor does with a replay. */
  get all(): readonly ReplayPanel[] {
    return this.pages.filter(({ subject, failed }) => subject.kind !== 'comparison' && !failed);
  }

  /** The session that the editor's marks and diffs are about: the one last in use. */
  get leading(): ReplayPanel | undefined {
    return this.all.find(({ playhead }) => playhead);
  }

  /** Handles one kind of message from every page, and shows what `handle` throws. */
  on<Type extends PageMessage['type']>(
    type: Type,
    handle: (panel: ReplayPanel, message: Message<Type>) => unknown,
  ): vscode.Disposable {
    return this.received.event(async ([panel, message]) => {
      try {
        if (message.type === type) await handle(panel, message as Message<Type>);
      } catch (error) {
        void showError(error);
      }
    });
  }

  postToAll(message: ExtensionMessage): void {
    for (const panel of this.all) panel.post(message);
  }

  show(source: PageSource): ReplayPanel {
    const existing = this.showing(source);
    existing?.tab.reveal();
    // A hidden replay keeps its page, because opening a large log again takes seconds.
    const options = { retainContextWhenHidden: true };
    return (
      existing ??
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Nightwalk', columnForReplay(), options), source)
    );
  }

  async visit({ session, step, agent }: Destination): Promise<void> {
    const panel = this.show(sourceOf(session));
    if (step) (await panel.whenOpen()).post({ type: 'goToStep', ...step });
    else if (agent !== undefined) (await panel.whenOpen()).post({ type: 'showAgent', agent });
  }

  /** Like `show`, but it hides no editor in use, and waits until the replay is open. */
  bringForward(source: ReplaySource): Promise<ReplayPanel> {
    return (this.showing(source) ?? this.show(source)).bringForward();
  }

  async showMoment({ source, agent, seq, path }: Moment): Promise<ReplayPanel> {
    const panel = await this.bringForward(source);
    panel.post({ type: 'goToStep', agent, seq, path });
    return panel;
  }

  /** Shows the replay last used that holds a file, or else a map of its workspace folder. */
  async showHolding(file: vscode.Uri): Promise<ReplayPanel> {
    const [open] = await this.holding(file);
    if (open) return open.bringForward();
    const folder = vscode.workspace.getWorkspaceFolder(file);
    if (!folder)
      throw new Error(vscode.l10n.t('{0} is in no workspace folder, and in no open replay.', basename(file.fsPath)));
    return this.show({ kind: 'map', repo: folder.uri.fsPath }).bringForward();
  }

  async holding(file: vscode.Uri): Promise<ReplayPanel[]> {
    const { all } = this;
    const paths = await Promise.all(all.map(({ root }) => pathOnMap(root, file)));
    return all.filter((_, index) => paths[index] !== undefined);
  }

  showing(source: PageSource): ReplayPanel | undefined {
    return this.pages.find((panel) => isSameReplay(panel.subject, source));
  }

  dispose(): void {
    vscode.Disposable.from(this.serializer, this.opened, this.moved, this.restored, this.received).dispose();
  }

  private adopt(tab: vscode.WebviewPanel, source: PageSource): ReplayPanel {
    const panel = new ReplayPanel(tab, source, this.services);
    const others = () => this.pages.filter((other) => other !== panel);
    this.pages = [panel, ...this.pages];
    panel.onDidOpen(() => this.opened.fire(panel));
    panel.onDidMove(() => this.moved.fire());
    panel.onDidReceive((message) => this.received.fire([panel, message]));
    tab.onDidChangeViewState(() => {
      if (!tab.active || this.pages[0] === panel) return;
      this.pages = [panel, ...others()];
      this.moved.fire();
    });
    tab.onDidDispose(() => {
      this.pages = others();
    });
    return panel;
  }
}

/** A log is known by its path and session, wherever its repository was found. */
function isSameReplay(a: PageSource, b: PageSource): boolean {
  if (a.kind !== 'log' || b.kind !== 'log') return isDeepStrictEqual(a, b);
  return isSamePath(a.path, b.path) && (a.session === b.session || !a.session || !b.session);
}
