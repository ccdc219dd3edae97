import * as v from 'valibot';
import type { Host, HostEvent, MethodName, PageState, Params, Reply } from './host.ts';
import { AtHandSchema, type Call, ExtensionMessageSchema, type PageMessage, PageSourceSchema } from './messages.ts';

type Request = { type: 'request'; method: MethodName; params: unknown };
type Waiter = { resolve(value: unknown): void; reject(reason: unknown): void };

/** The host inside a VS Code webview: everything goes to the extension as a message. */
export function createEditorHost(): Host {
  const vscode = acquireVsCodeApi<PageState>();
  const post = (message: PageMessage) => vscode.postMessage(message);
  const listeners = new Set<(event: HostEvent) => void>();
  const waiters = new Map<number, Waiter>();
  // Not from 0, or a late reply to the page before a reload could answer this one.
  let nextId = Math.floor(Math.random() * 2 ** 48);

  function call(call: Call | Request, signal?: AbortSignal): Promise<unknown> {
    const id = nextId++;
    const cancel = () => {
      waiters.get(id)?.reject(signal?.reason);
      post({ type: 'cancel', id });
    };
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', cancel);
      waiters.set(id, { resolve, reject });
      post({ type: 'call', id, call });
    }).finally(() => {
      waiters.delete(id);
      signal?.removeEventListener('abort', cancel);
    });
  }

  window.addEventListener('message', ({ data }) => {
    if (!v.is(ExtensionMessageSchema, data)) return;
    if (data.type === 'reply') waiters.get(data.id)?.resolve(data.value);
    else if (data.type === 'failure') waiters.get(data.id)?.reject(new Error(data.message));
    else for (const listener of listeners) listener(data);
  });

  const initial = vscode.getState() ?? vscode.setState({ source: sourceOfPanel() });
  post({ type: 'loaded' });

  return {
    kind: 'editor',
    initial,
    request: <M extends MethodName>(method: M, params: Params<M>, signal?: AbortSignal) =>
      call({ type: 'request', method, params }, signal) as Promise<Reply<M>>,
    remember: (state) => void vscode.setState(state),
    setTitle: (title) => post({ type: 'setTitle', title }),
    openReplay: (source, step) => post({ type: 'openReplay', source, step }),
    openFile: (file) => post({ type: 'openFile', file }),
    showChanges: (changes) => post({ type: 'showChanges', changes }),
    followFiles: (on) => post({ type: 'followFiles', on }),
    walk: (replay, path) => post({ type: 'walk', replay, path }),
    reportPlayhead: (at) => post({ type: 'playhead', at }),
    chooseFolder: async () => v.parse(v.optional(v.string()), await call({ type: 'chooseFolder' })),
    saveFile: async (name, bytes) => void (await call({ type: 'saveFile', name, bytes })),
    atHand: async () => v.parse(AtHandSchema, await call({ type: 'atHand' })),
    copy: async (text) => void (await call({ type: 'copy', text })),
    copyLink: async (link) => void (await call({ type: 'copyLink', link })),
    insert: async (text) => void (await call({ type: 'insert', text })),
    openLink: (url) => post({ type: 'openLink', url }),
    setUpModel: () => post({ type: 'setUpModel' }),
    create: async (params) => void (await call({ type: 'create', params })),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

function sourceOfPanel() {
  return v.parse(PageSourceSchema, JSON.parse(decodeURIComponent(document.documentElement.dataset.source ?? 'null')));
}
