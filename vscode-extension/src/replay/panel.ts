import type { ReplaySource } from '@nightwalk/schema';
import type { FileToOpen, MethodName, Params } from '@nightwalk/web/host';
import {
  type Call,
  CallSchema,
  type ExtensionMessage,
  type PageMessage,
  PageMessageSchema,
  ReplaySourceSchema,
} from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { showError } from '../notify.ts';
import type { Health, Sidecar } from '../sidecar/sidecar.ts';
import { messageOf, plain, shortened } from '../text.ts';
import type { ChosenRoots } from './chosen-roots.ts';
import { columnBeside } from './columns.ts';
import { saveFile, showFile } from './files.ts';
import { loadPage } from './page.ts';
import { Relay } from './relay.ts';

const LONGEST_TITLE = 36;

export interface PanelServices {
  extensionUri: vscode.Uri;
  sidecar: Sidecar;
  roots: ChosenRoots;
}

/** One replay's tab: it answers the page, and tells it when the sidecar comes and goes. */
export class ReplayPanel {
  /** The trusted root of the open replay. */
  root?: string;
  private readonly opened = new vscode.EventEmitter<void>();
  readonly onDidOpen = this.opened.event;
  private readonly relay: Relay;
  private readonly calls = new Map<number, vscode.CancellationTokenSource>();
  private missesSidecar: boolean;
  private disposed = false;

  constructor(
    readonly tab: vscode.WebviewPanel,
    public source: ReplaySource,
    private readonly services: PanelServices,
  ) {
    const { extensionUri, sidecar, roots } = services;
    this.relay = new Relay(sidecar, roots);
    this.missesSidecar = sidecar.health.state === 'stopped';
    const subscriptions = vscode.Disposable.from(
      this.opened,
      sidecar.onDidChangeHealth((health) => this.follow(health)),
      tab.webview.onDidReceiveMessage((message) => this.receive(v.parse(PageMessageSchema, message))),
    );
    tab.onDidDispose(() => {
      this.disposed = true;
      subscriptions.dispose();
      this.dropPage();
    });
    tab.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'tab.svg');
    loadPage(tab.webview, extensionUri, source);
  }

  post(message: ExtensionMessage): void {
    if (!this.disposed) void this.tab.webview.postMessage(message);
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
      case 'openFile':
        return this.openFile(message.file).catch(showError);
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

  private perform(call: Call, token: vscode.CancellationToken): Promise<unknown> {
    switch (call.type) {
      case 'request':
        if (call.method === 'nightwalk/ui/open') return this.open(v.parse(ReplaySourceSchema, call.params), token);
        // The sidecar checks the rest of the parameters.
        return this.relay.request<MethodName>(call.method, call.params as Params<MethodName>, token);
      case 'chooseFolder':
        return this.services.roots.choose('Locate the Repository');
      case 'saveFile':
        return saveFile(call.name, call.bytes);
    }
  }

  private async open(source: ReplaySource, token: vscode.CancellationToken): Promise<unknown> {
    const header = await this.relay.open(source, token);
    this.source = source.kind === 'log' ? { ...source, session: header.session?.id } : source;
    this.root = header.root.state === 'trusted' ? header.root.path : undefined;
    this.opened.fire();
    return header;
  }

  private setTitle(title: string): void {
    this.tab.title = shortened(plain(title), LONGEST_TITLE);
  }

  private async openFile({ replay, path, lines }: FileToOpen): Promise<void> {
    const file = await this.relay.request('nightwalk/ui/resolveFile', { replay, path });
    if (!this.disposed) await showFile(file.path, lines, columnBeside(this.tab.viewColumn ?? vscode.ViewColumn.One));
  }

  private follow(health: Health): void {
    if (health.state === 'running') {
      if (this.missesSidecar) this.post({ type: 'sidecar', up: true });
    } else {
      this.relay.forgetAll();
      this.post({ type: 'sidecar', up: false });
    }
    this.missesSidecar = health.state !== 'running';
  }

  /** Frees all that the page held, once it has been closed or loaded anew. */
  private dropPage(): void {
    for (const call of this.calls.values()) call.cancel();
    this.relay.closeAll();
    this.root = undefined;
  }
}
