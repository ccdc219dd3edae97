import * as v from 'valibot';
import type { MethodName } from './host.ts';

// What the webview and the extension say to each other. Each side checks what it receives.

/** The sidecar's methods that a webview may call. */
const RELAYED_METHODS = [
  'nightwalk/ui/open',
  'nightwalk/ui/close',
  'nightwalk/ui/dirs',
  'nightwalk/ui/lots',
  'nightwalk/ui/steps',
  'nightwalk/ui/step',
  'nightwalk/ui/prompt',
] as const satisfies MethodName[];

const id = v.number();
const line = v.pipe(v.number(), v.integer(), v.minValue(1));

export const ReplaySourceSchema = v.variant('kind', [
  v.object({ kind: v.literal('log'), path: v.string(), session: v.optional(v.string()), repo: v.optional(v.string()) }),
  v.object({ kind: v.literal('demo') }),
  v.object({ kind: v.literal('map'), repo: v.string() }),
]);

/** What the extension answers, with a `reply` or a `failure`. */
export const CallSchema = v.variant('type', [
  v.object({
    type: v.literal('request'),
    method: v.picklist(RELAYED_METHODS),
    params: v.looseObject({ replay: v.optional(v.number()) }),
  }),
  v.object({ type: v.literal('chooseFolder') }),
  v.object({ type: v.literal('saveFile'), name: v.string(), bytes: v.instance(Uint8Array<ArrayBufferLike>) }),
]);

export const PageMessageSchema = v.variant('type', [
  /** The page has started, and nothing that it asked for before is wanted any more. */
  v.object({ type: v.literal('loaded') }),
  /** `call` is checked on its own, so that a bad one is still answered. */
  v.object({ type: v.literal('call'), id, call: v.unknown() }),
  v.object({ type: v.literal('cancel'), id }),
  v.object({ type: v.literal('setTitle'), title: v.string() }),
  v.object({
    type: v.literal('openFile'),
    file: v.object({ replay: v.number(), path: v.string(), lines: v.optional(v.tuple([line, line])) }),
  }),
]);

export const ExtensionMessageSchema = v.variant('type', [
  v.object({ type: v.literal('reply'), id, value: v.optional(v.unknown()) }),
  v.object({ type: v.literal('failure'), id, message: v.string() }),
  v.object({ type: v.literal('sidecar'), up: v.boolean() }),
  v.object({ type: v.literal('activeFile'), path: v.optional(v.string()) }),
  v.object({ type: v.literal('reveal'), path: v.string() }),
]);

export type Call = v.InferOutput<typeof CallSchema>;
export type PageMessage = v.InferOutput<typeof PageMessageSchema>;
export type ExtensionMessage = v.InferOutput<typeof ExtensionMessageSchema>;
