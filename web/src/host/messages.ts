import type { AnswerProgress, EvaluationProgress, Growth } from '@nightwalk/schema';
import * as v from 'valibot';
import type { MethodName } from './host.ts';

// What the webview and the extension say to each other. Each side checks what it receives.

/** The sidecar's methods that a webview may call. None of them chooses a model or changes the workspace. */
const RELAYED_METHODS = [
  'nightwalk/ui/open',
  'nightwalk/ui/compare',
  'nightwalk/ui/comparedFiles',
  'nightwalk/ui/finalDiff',
  'nightwalk/ui/close',
  'nightwalk/ui/follow',
  'nightwalk/ui/dirs',
  'nightwalk/ui/lots',
  'nightwalk/ui/steps',
  'nightwalk/ui/step',
  'nightwalk/ui/prompt',
  'nightwalk/ui/assistant',
  'nightwalk/ui/saveNotes',
  'nightwalk/ui/conversation',
  'nightwalk/ui/exportConversation',
  'nightwalk/ui/deleteConversation',
  'nightwalk/ui/previewQuestion',
  'nightwalk/ui/ask',
  'nightwalk/ui/stop',
  'nightwalk/ui/planCreation',
  'nightwalk/ui/placeFiles',
  'nightwalk/ui/diff',
  'nightwalk/ui/place',
  'nightwalk/ui/review',
  'nightwalk/ui/scope',
  'nightwalk/ui/setScope',
  'nightwalk/ui/dismiss',
  'nightwalk/ui/tick',
  'nightwalk/ui/evaluation',
  'nightwalk/ui/previewEvaluation',
  'nightwalk/ui/evaluate',
  'nightwalk/ui/stopEvaluation',
  'nightwalk/ui/prepareExport',
  'nightwalk/ui/exportText',
] as const satisfies MethodName[];

const id = v.number();
const replay = v.number();
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const line = v.pipe(v.number(), v.integer(), v.minValue(1));
const lines = v.tuple([line, line]);
/** From the replay's root. */
const path = v.string();

/** Here `path` is only a name when the file lies outside the root. */
const SelectionSchema = v.object({ kind: v.literal('selection'), path, lines, text: v.string() });
const FileSchema = v.object({ kind: v.literal('file'), path });

/** What the user's last text editor shows. `file` is absent when it lies outside the root. */
export const AtHandSchema = v.object({ file: v.optional(FileSchema), selection: v.optional(SelectionSchema) });

const StretchSchema = v.variant('kind', [
  v.object({ kind: v.picklist(['step', 'turn']), step: count }),
  v.object({ kind: v.literal('session') }),
]);

export const ReplaySourceSchema = v.variant('kind', [
  v.object({ kind: v.literal('log'), path: v.string(), session: v.optional(v.string()), repo: v.optional(v.string()) }),
  v.object({ kind: v.literal('demo') }),
  v.object({ kind: v.literal('map'), repo: v.string() }),
]);

export const CompareParamsSchema = v.object({ left: ReplaySourceSchema, right: ReplaySourceSchema });

/** What a page is for: one replay, or two sessions side by side. */
export const PageSourceSchema = v.variant('kind', [
  ReplaySourceSchema,
  v.object({ kind: v.literal('comparison'), ...CompareParamsSchema.entries }),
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
  /** Answered with an `AtHand`. */
  v.object({ type: v.literal('atHand') }),
  v.object({ type: v.literal('copy'), text: v.string() }),
  v.object({
    type: v.literal('copyLink'),
    link: v.object({ session: v.string(), step: v.optional(v.object({ agent: count, seq: count })) }),
  }),
  /** At the cursor of the user's last text editor. */
  v.object({ type: v.literal('insert'), text: v.string() }),
  /** The user has seen the preview. The extension plans again, and answers once its one edit is on disk. */
  v.object({
    type: v.literal('create'),
    params: v.object({
      replay,
      conversation: v.string(),
      exchange: count,
      files: v.array(v.object({ path, source: v.optional(v.string()) })),
    }),
  }),
]);

export const PageMessageSchema = v.variant('type', [
  /** The page has started, and nothing that it asked for before is wanted any more. */
  v.object({ type: v.literal('loaded') }),
  /** `call` is checked on its own, so that a bad one is still answered. */
  v.object({ type: v.literal('call'), id, call: v.unknown() }),
  v.object({ type: v.literal('cancel'), id }),
  v.object({ type: v.literal('setTitle'), title: v.string() }),
  /** With `played`, the file as it was after that many steps. `lines` are numbered as in the text that opens. */
  v.object({
    type: v.literal('openFile'),
    file: v.object({ replay, path, lines: v.optional(lines), played: v.optional(count) }),
  }),
  v.object({ type: v.literal('openLink'), url: v.pipe(v.string(), v.url(), v.regex(/^https?:\/\//i)) }),
  v.object({ type: v.literal('setUpModel') }),
  /** In a tab of its own. */
  v.object({
    type: v.literal('openReplay'),
    source: ReplaySourceSchema,
    step: v.optional(v.object({ agent: count, seq: count })),
  }),
  /** Sent once a replay is open, and then a few times a second at most. The last position always arrives. */
  v.object({ type: v.literal('playhead'), at: v.object({ replay, played: count, agent: v.optional(count) }) }),
  /** With `path`, only that file's diff. */
  v.object({
    type: v.literal('showChanges'),
    changes: v.object({ replay, of: StretchSchema, path: v.optional(path) }),
  }),
  v.object({ type: v.literal('followFiles'), on: v.boolean() }),
  /** Opens the walk at `path`, or else at the riskiest file that has no tick. */
  v.object({ type: v.literal('walk'), replay, path: v.optional(path) }),
]);

export const ExtensionMessageSchema = v.variant('type', [
  v.object({ type: v.literal('reply'), id, value: v.optional(v.unknown()) }),
  v.object({ type: v.literal('failure'), id, message: v.string() }),
  /** Replay ids die with the sidecar: once it is up again, the page opens its source anew. */
  v.object({ type: v.literal('sidecar'), up: v.boolean() }),
  /** The active editor's file; absent when it lies outside the root. */
  v.object({ type: v.literal('activeFile'), path: v.optional(path) }),
  v.object({ type: v.literal('reveal'), path }),
  /** The sidecar's notification, unread. */
  v.object({ type: v.literal('answering'), progress: v.custom<AnswerProgress>((value) => value instanceof Object) }),
  v.object({ type: v.literal('grown'), growth: v.custom<Growth>((value) => value instanceof Object) }),
  v.object({ type: v.literal('goLive') }),
  v.object({ type: v.literal('showAgent'), agent: count }),
  v.object({
    type: v.literal('evaluating'),
    progress: v.custom<EvaluationProgress>((value) => value instanceof Object),
  }),
  v.object({ type: v.literal('modelChanged') }),
  /** Files that a `create` made have vanished or come back, as by an undo or a redo. */
  v.object({ type: v.literal('filesChanged'), paths: v.array(path) }),
  /** Opens the assistant. With `about`, it fills in a question and its chip, for the user to send. */
  v.object({ type: v.literal('explain'), about: v.optional(v.variant('kind', [SelectionSchema, FileSchema])) }),
  /** Moves the playhead to just after a step, and pins `path`. */
  v.object({ type: v.literal('goToStep'), agent: count, seq: count, path: v.optional(path) }),
  /** Following was switched in the editor, or was on when the page loaded. */
  v.object({ type: v.literal('followFiles'), on: v.boolean() }),
  /** The file that the walk shows; absent when it shows none. */
  v.object({ type: v.literal('walking'), path: v.optional(path) }),
  /** A tick, a dismissal or the scope of this session has changed, here or in the editor. */
  v.object({ type: v.literal('reviewChanged') }),
  /** Opens the review, at a finding if its id is given. */
  v.object({ type: v.literal('showReview'), finding: v.optional(v.string()) }),
  /** Shows what an evaluation would send and where, for the user to confirm. */
  v.object({ type: v.literal('evaluate') }),
  /** Shows what an export would include, for the user to confirm. */
  v.object({ type: v.literal('share') }),
]);

export type AtHand = v.InferOutput<typeof AtHandSchema>;
export type Call = v.InferOutput<typeof CallSchema>;
export type PageSource = v.InferOutput<typeof PageSourceSchema>;
export type PageMessage = v.InferOutput<typeof PageMessageSchema>;
export type ExtensionMessage = v.InferOutput<typeof ExtensionMessageSchema>;
