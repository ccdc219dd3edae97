import type {
  CompareParams,
  Growth,
  PlayheadParams,
  ReplayHeader,
  ReplayId,
  ReplaySource,
  Session,
} from '@nightwalk/schema';
import type { MethodName, Params } from '@nightwalk/web/host';
import {
  type Call,
  CallSchema,
  CompareParamsSchema,
  type ExtensionMessage,
  type PageMessage,
  PageMessageSchema,
  type PageSource,
  ReplaySourceSchema,
} from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Creations } from '../assistant/creations.ts';
import type { Model } from '../assistant/model.ts';
import type { CurrentEditor } from '../current-editor.ts';
import type { Health, Sidecar } from '../sidecar/sidecar.ts';
import { messageOf, plain, shortened } from '../text.ts';
import type { ChosenRoots } from './chosen-roots.ts';
import { columnBeside } from './columns.ts';
import { callEditor } from './editor-calls.ts';
import { loadPage } from './page.ts';
import { Relay } from './relay.ts';

const LONGEST_TITLE = 36;

export interface PanelServices {
  extensionUri: vscode.Uri;
  sidecar: Sidecar;
  roots: ChosenRoots;
  model: Model;
  creations: Creations;
  current: CurrentEditor;
}

/** One replay's tab: it answers the page's calls, and tells it when the sidecar comes and goes. */
export class ReplayPanel {
  readonly relay: Relay;
  /** Where the page stands in its session. Absent while none is open. */
  playhead?: PlayheadParams;
  /** Its source could not be opened. The page says why, and may try again. */
  failed = false;
  /** It outlasts the sidecar that sent it, though its id does not. */
  private header?: ReplayHeader;
  private readonly opened = new vscode.EventEmitter<void>();
  readonly onDidOpen = this.opened.event;
  private readonly moved = new vscode.EventEmitter<void>();
  readonly onDidMove = this.moved.event;
  private readonly received = new vscode.EventEmitter<PageMessage>();
  /** For the features, which handle what this class does not. */
  readonly onDidReceive = this.received.event;
  private readonly calls = new Map<number, vscode.CancellationTokenSource>();
  private missesSidecar: boolean;
  private disposed = false;

  constructor(
    readonly tab: vscode.WebviewPanel,
    public subject: PageSource,
    private readonly services: PanelServices,
  ) {
    const { extensionUri, sidecar, roots, model } = services;
    this.relay = new Relay(sidecar, roots, model);
    this.missesSidecar = sidecar.health.state === 'stopped';
    const subscriptions = vscode.Disposable.from(
      this.opened,
      this.moved,
      this.received,
      sidecar.on('nightwalk/ui/answering', (progress) => {
        if (this.relay.owns(progress.replay)) this.post({ type: 'answering', progress });
      }),
      sidecar.on('nightwalk/ui/evaluating', (progress) => {
        if (this.relay.owns(progress.replay)) this.post({ type: 'evaluating', progress });
      }),
      sidecar.on('nightwalk/ui/reviewChanged', ({ session }) => {
        if (session === this.session?.key) this.post({ type: 'reviewChanged' });
      }),
      sidecar.on('nightwalk/ui/grown', (growth) => this.relay.owns(growth.header.replay) && this.grow(growth)),
      sidecar.onDidChangeHealth((health) => this.follow(health)),
      tab.webview.onDidReceiveMessage((message) => this.receive(v.parse(PageMessageSchema, message))),
    );
    tab.onDidDispose(() => {
      this.disposed = true;
      this.dropPage();
      subscriptions.dispose();
    });
    tab.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'tab.svg');
    loadPage(tab.webview, extensionUri, subject);
  }

  /** Of a comparison, its first session. */
  get source(): ReplaySource {
    return this.subject.kind === 'comparison' ? this.subject.left : this.subject;
  }

  /** The trusted root of the open replay. */
  get root(): string | undefined {
    return this.header?.root.state === 'trusted' ? this.header.root.path : undefined;
  }

  get replay(): ReplayId | undefined {
    return this.header?.replay;
  }

  get session(): Session | undefined {
    return this.header?.session;
  }

  /** Where this replay's files and diffs are shown. */
  get besideColumn(): vscode.ViewColumn {
    return columnBeside((!this.disposed && this.tab.viewColumn) || vscode.ViewColumn.One);
  }

  /** Shows the tab without hiding the editor in use, and waits until its replay is open. */
  bringForward(): Promise<this> {
    const column = this.tab.viewColumn;
    const hiddenByEditor = column !== undefined && column === vscode.window.activeTextEditor?.viewColumn;
    if (hiddenByEditor) this.moveAside();
    else this.tab.reveal();
    return this.whenOpen();
  }

  async whenOpen(): Promise<this> {
    if (this.relay.owns(this.replay)) return this;
    return new Promise((resolve) => {
      const once = this.onDidOpen(() => {
        once.dispose();
        resolve(this);
      });
    });
  }

  /** Opens a preview in `besideColumn`, and leaves the keyboard where it is. */
  async previewBeside(command: 'vscode.open' | 'vscode.diff', ...args: unknown[]): Promise<void> {
    const { active } = this.tab;
    const options = { viewColumn: this.besideColumn, preserveFocus: true, preview: true };
    await vscode.commands.executeCommand(command, ...args, options);
    // These commands make their group the active one all the same, where VS Code's keys and following would act.
    if (active && !this.disposed) this.tab.reveal();
  }

  post(message: ExtensionMessage): void {
    if (!this.disposed) void this.tab.webview.postMessage(message);
  }

  /** VS Code makes a moved tab a preview, which the next file that is clicked would close. */
  private moveAside(): void {
    const arrival = this.tab.onDidChangeViewState(() => {
      if (!this.tab.active) return;
      arrival.dispose();
      void vscode.commands.executeCommand('workbench.action.keepEditor');
    });
    this.tab.reveal(this.besideColumn);
  }

  private receive(message: PageMessage): unknown {
    switch (message.type) {
      case 'loaded':
        return this.dropPage();
      case 'call':
        return this.answer(message.id, message.call);
      case 'cancel':
        return this.calls.get(message.id)?.cancel();
      case 'setTitle':
        return this.setTitle(message.title);
      case 'playhead':
        return this.session && this.relay.owns(message.at.replay) && this.move(message.at);
      case 'openLink':
        return vscode.env.openExternal(vscode.Uri.parse(message.url));
      default:
        return this.received.fire(message);
    }
  }

  private async answer(id: number, call: unknown): Promise<void> {
    const cancellation = new vscode.CancellationTokenSource();
    this.calls.set(id, cancellation);
    try {
      this.post({ type: 'reply', id, value: await this.perform(v.parse(CallSchema, call), cancellation.token) });
    } catch (error) {
      this.post({ type: 'failure', id, message: messageOf(error) });
    } finally {
      this.calls.delete(id);
      cancellation.dispose();
    }
  }

  private perform(call: Call, token: vscode.CancellationToken): Thenable<unknown> {
    if (call.type !== 'request') return callEditor(call, this, this.services);
    if (call.method === 'nightwalk/ui/open') return this.open(v.parse(ReplaySourceSchema, call.params), token);
    if (call.method === 'nightwalk/ui/compare') return this.compare(v.parse(CompareParamsSchema, call.params), token);
    // The sidecar checks the rest of the parameters.
    return this.relay.request<MethodName>(call.method, call.params as Params<MethodName>, token);
  }

  private async open(source: ReplaySource, token: vscode.CancellationToken): Promise<unknown> {
    this.failed = false;
    const header = await this.relay.open(source, token).catch((error) => {
      // A sidecar that has gone is no fault of the source's.
      this.failed = !this.relay.owns(this.replay) && !this.missesSidecar && !token.isCancellationRequested;
      throw error;
    });
    this.subject = source.kind === 'log' ? { ...source, session: header.session?.id } : source;
    this.header = header;
    this.move(undefined);
    // After the reply, since the listeners tell the page about this replay.
    setImmediate(() => this.opened.fire());
    return header;
  }

  /** A comparison has no header, so the editor's marks and commands leave its tab alone. */
  private async compare(sources: CompareParams, token: vscode.CancellationToken): Promise<unknown> {
    const opened = await this.relay.compare(sources, token);
    this.subject = { kind: 'comparison', ...sources };
    return opened;
  }

  private grow(growth: Growth): void {
    const path = growth.header.session?.path;
    if (this.source.kind === 'log' && path && path !== this.session?.path) this.subject = { ...this.source, path };
    this.header = growth.header;
    this.post({ type: 'grown', growth });
  }

  private move(playhead: PlayheadParams | undefined): void {
    this.playhead = playhead;
    this.moved.fire();
  }

  private setTitle(title: string): void {
    this.tab.title = shortened(plain(title), LONGEST_TITLE);
  }

  private follow(health: Health): void {
    if (health.state === 'running') {
      if (this.missesSidecar) this.post({ type: 'sidecar', up: true });
    } else {
      this.move(undefined);
      this.post({ type: 'sidecar', up: false });
    }
    this.missesSidecar = health.state !== 'running';
  }

  /** Frees all that the page held, once it has been closed or loaded anew. */
  private dropPage(): void {
    for (const call of this.calls.values()) call.cancel();
    this.relay.closeAll();
    this.header = undefined;
    this.move(undefined);
  }
}
