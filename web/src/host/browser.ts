import type { AnswerProgress, EvaluationProgress, Growth, IndexProgress, SessionsChanged } from '@nightwalk/schema';
import { linkQuery } from '../library/link.ts';
import { t } from '../text/strings.ts';
import { fromFragment, toFragment } from './address.ts';
import type { Host, HostEvent, MethodName, Params, Reply } from './host.ts';
import { RpcSocket } from './socket.ts';
import { type PageServices, windowServices } from './window.ts';

export function createBrowserHost(page: PageServices): Host {
  const listeners = new Set<(event: HostEvent) => void>();
  const emit = (event: HostEvent) => {
    for (const listener of listeners) listener(event);
  };

  const rpcUrl = new URL('rpc', location.href);
  rpcUrl.protocol = 'ws:';
  const socket = new RpcSocket(rpcUrl, t.sidecar.lost, {
    onStatus: (up) => emit({ type: 'sidecar', up }),
    onNotice(method, params) {
      if (method === 'nightwalk/ui/answering') emit({ type: 'answering', progress: params as AnswerProgress });
      if (method === 'nightwalk/ui/grown') emit({ type: 'grown', growth: params as Growth });
      if (method === 'nightwalk/ui/indexing') emit({ type: 'indexing', progress: params as IndexProgress });
      if (method === 'nightwalk/ui/sessionsChanged')
        emit({ type: 'sessionsChanged', changes: params as SessionsChanged });
      if (method === 'nightwalk/ui/evaluating') emit({ type: 'evaluating', progress: params as EvaluationProgress });
      if (method === 'nightwalk/ui/reviewChanged') emit({ type: 'reviewChanged' });
    },
  });
  const request = <M extends MethodName>(method: M, params: Params<M>, signal?: AbortSignal) =>
    socket.request(method, params, signal) as Promise<Reply<M>>;

  // The cookie holds the token by now. Out of the address, it cannot be copied along by mistake.
  history.replaceState(null, '', location.pathname + location.hash);
  addEventListener('hashchange', () => emit({ type: 'show', state: fromFragment(location.hash) }));

  return {
    ...page,
    ...windowServices,
    kind: 'browser',
    initial: fromFragment(location.hash),
    request,
    remember: (state) => history.replaceState(null, '', toFragment(state)),
    async copyLink(link) {
      await request('nightwalk/ui/findSession', { key: link.session });
      await navigator.clipboard.writeText(`${location.origin}${location.pathname}#${linkQuery(link)}`);
    },
    async create(params) {
      const creation = await request('nightwalk/ui/create', params);
      return () => request('nightwalk/ui/undoCreation', creation);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
