interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Incoming {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

interface Listener {
  onStatus(up: boolean): void;
  onNotice(method: string, params: unknown): void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/** JSON-RPC to the sidecar, one message a frame. It dials again whenever the line drops. */
export class RpcSocket {
  readonly #url: URL;
  readonly #listener: Listener;
  readonly #lostMessage: string;
  readonly #pending = new Map<number, Pending>();
  #ready: Promise<WebSocket>;
  #up = true;
  #nextId = 0;

  constructor(url: URL, lostMessage: string, listener: Listener) {
    this.#url = url;
    this.#lostMessage = lostMessage;
    this.#listener = listener;
    this.#ready = this.#connect();
  }

  /** Refused while the line is down: nothing restarts this sidecar, so the wait might never end. */
  async request(method: string, params: unknown, signal?: AbortSignal): Promise<unknown> {
    if (!this.#up) throw new Error(this.#lostMessage);
    return this.#call(await this.#ready, method, params, signal);
  }

  async #connect(): Promise<WebSocket> {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, LONGEST_RETRY_MS)) {
      const socket = await this.#dial().catch(() => undefined);
      if (socket) {
        socket.addEventListener('close', () => {
          this.#ready = this.#connect();
          this.#setUp(false);
        });
        this.#setUp(true);
        return socket;
      }
      this.#setUp(false);
      // The frame never comes while the page is hidden, so a forgotten tab stops dialling.
      await new Promise((resume) => setTimeout(() => requestAnimationFrame(resume), wait));
    }
  }

  #setUp(up: boolean) {
    if (up === this.#up) return;
    this.#up = up;
    this.#listener.onStatus(up);
  }

  async #dial(): Promise<WebSocket> {
    const socket = new WebSocket(this.#url);
    socket.onmessage = (frame: MessageEvent<string>) => this.#receive(socket, JSON.parse(frame.data));
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onclose = () => {
        const lost = new Error(this.#lostMessage);
        reject(lost);
        for (const call of this.#pending.values()) call.reject(lost);
        this.#pending.clear();
      };
    });
    await this.#call(socket, 'initialize', { capabilities: {} });
    send(socket, { method: 'initialized', params: {} });
    return socket;
  }

  #call(socket: WebSocket, method: string, params: unknown, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const cancel = () => {
      send(socket, { method: '$/cancelRequest', params: { id } });
      this.#pending.get(id)?.reject(signal?.reason);
      this.#pending.delete(id);
    };
    signal?.addEventListener('abort', cancel);
    send(socket, { id, method, params });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject })).finally(() =>
      signal?.removeEventListener('abort', cancel),
    );
  }

  #receive(socket: WebSocket, { id, method, params, result, error }: Incoming) {
    if (id === undefined) return method && this.#listener.onNotice(method, params);
    if (method) return send(socket, { id, error: { code: -32601, message: 'Method not found' } });
    const call = this.#pending.get(id);
    this.#pending.delete(id);
    if (error) call?.reject(new Error(error.message));
    else call?.resolve(result);
  }
}

function send(socket: WebSocket, message: object) {
  socket.send(JSON.stringify({ jsonrpc: '2.0', ...message }));
}
