import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export const MODEL = 'scripted';
/** Short and odd, so that every piece of Markdown is cut somewhere. */
const CHUNK = 7;

type Part = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

export interface ChatRequest {
  authorization: string | undefined;
  body: { model: string; messages: { role: string; content: string | Part[] | null }[]; tools?: unknown[] };
}

/** An OpenAI-compatible endpoint on loopback. Each question gets the next reply that the test has lined up. */
export class ModelServer {
  readonly requests: ChatRequest[] = [];
  private readonly script: ((response: ServerResponse) => void)[] = [];
  private readonly server = createServer((request, response) => this.serve(request, response));

  static async start(): Promise<ModelServer> {
    const model = new ModelServer();
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get baseUrl() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  /** For a verb such as `open`. */
  get flags() {
    return ['--base-url', this.baseUrl, '--model', MODEL];
  }

  /** The text of all messages of the last request. */
  get lastSent(): string {
    const parts = (this.requests.at(-1)?.body.messages ?? []).flatMap(({ content }): (string | Part)[] =>
      Array.isArray(content) ? content : [content ?? ''],
    );
    return parts.map((part) => (typeof part === 'string' ? part : part.type === 'text' ? part.text : '')).join('\n');
  }

  /** Lines up a whole reply. */
  reply(text: string) {
    this.stream().say(text).end();
  }

  /** Lines up a reply that the test writes bit by bit, before or after the question comes. */
  stream(): ScriptedStream {
    const asked = new Promise<ServerResponse>((resolve) => this.script.push(resolve));
    return new ScriptedStream(
      asked.then((response) => response.writeHead(200, { 'content-type': 'text/event-stream' })),
    );
  }

  /** Lines up an error, such as a 429 with `{ 'retry-after': '1' }`. */
  refuse(status: number, message: string, headers: Record<string, string> = {}) {
    this.script.push((response) => sendJson(response, status, { error: { message } }, headers));
  }

  async stop() {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    if (request.url === '/v1/models') return sendJson(response, 200, { data: [{ id: MODEL }] });
    if (request.url !== '/v1/chat/completions') return sendJson(response, 404, { error: { message: 'Not found' } });
    const body = (await json(request)) as ChatRequest['body'];
    this.requests.push({ authorization: request.headers.authorization, body });
    const next = this.script.shift();
    if (next) next(response);
    else sendJson(response, 400, { error: { message: 'The test lined up no reply for this question.' } });
  }
}

export class ScriptedStream {
  /** Resolves when the request is over, whichever side ended it. */
  readonly closed: Promise<unknown>;

  constructor(private readonly response: Promise<ServerResponse>) {
    this.closed = response.then((own) => once(own, 'close'));
  }

  think(text: string) {
    return this.delta({ reasoning_content: text });
  }

  say(text: string) {
    const letters = [...text];
    for (let at = 0; at < letters.length; at += CHUNK) this.delta({ content: letters.slice(at, at + CHUNK).join('') });
    return this;
  }

  /** Ends the reply with a call of one of the sidecar's tools. */
  call(name: string, input: object) {
    const call = { index: 0, id: 'call-1', type: 'function', function: { name, arguments: JSON.stringify(input) } };
    this.delta({ tool_calls: [call] }).end('tool_calls');
  }

  end(reason = 'stop') {
    this.delta({}, reason);
    this.response.then((own) => own.end('data: [DONE]\n\n'));
  }

  /** Ends the response before the reply is finished. */
  cut() {
    this.response.then((own) => own.end());
  }

  private delta(delta: object, finish_reason: string | null = null) {
    const chunk = { object: 'chat.completion.chunk', model: MODEL, choices: [{ index: 0, delta, finish_reason }] };
    this.response.then((own) => own.write(`data: ${JSON.stringify(chunk)}\n\n`));
    return this;
  }
}

function sendJson(response: ServerResponse, status: number, body: object, headers: Record<string, string> = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
