// Generated from the Rust types by `make schema`.

export type Methods = {
  "nightwalk/sessions": { params: SessionsParams, reply: SessionsPage },
  "nightwalk/ui/watchSessions": { params: NoParams, reply: RunningSessions },
  "nightwalk/ui/index": { params: IndexParams, reply: null },
  "nightwalk/ui/search": { params: SearchParams, reply: SearchResults },
  "nightwalk/ui/findSession": { params: KeyParams, reply: ListedSession },
  "nightwalk/ui/resume": { params: KeyParams, reply: Resumption },
  "nightwalk/ui/follow": { params: ReplayParams, reply: Following },
  "nightwalk/ui/open": { params: ReplaySource, reply: ReplayHeader },
  "nightwalk/ui/close": { params: ReplayParams, reply: null },
  "nightwalk/ui/dirs": { params: PageParams, reply: DirsPage },
  "nightwalk/ui/lots": { params: PageParams, reply: LotsPage },
  "nightwalk/ui/steps": { params: PageParams, reply: StepsPage },
  "nightwalk/ui/step": { params: StepParams, reply: StepDetail },
  "nightwalk/ui/prompt": { params: PromptParams, reply: Prompt },
  "nightwalk/ui/resolveFile": { params: FileParams, reply: ResolvedFile },
  "nightwalk/ui/readFile": { params: FileParams, reply: FileText },
  "nightwalk/ui/text": { params: TextParams, reply: PastText },
  "nightwalk/ui/changes": { params: ChangesParams, reply: Changes },
  "nightwalk/ui/diff": { params: DiffParams, reply: TextDiff },
  "nightwalk/ui/focus": { params: PlayheadParams, reply: Focus },
  "nightwalk/ui/touches": { params: PlayheadParams, reply: Touches },
  "nightwalk/ui/marks": { params: MarksParams, reply: LineMarks },
  "nightwalk/ui/place": { params: LinesParams, reply: Placed },
  "nightwalk/ui/fileSessions": { params: FileSessionsParams, reply: FileSessions },
  "nightwalk/ui/compare": { params: CompareParams, reply: OpenComparison },
  "nightwalk/ui/comparedFiles": { params: ComparedFilesParams, reply: ComparedFilesPage },
  "nightwalk/ui/finalDiff": { params: FinalDiffParams, reply: FinalDiff },
  "nightwalk/ui/review": { params: ReplayParams, reply: ReviewReport },
  "nightwalk/ui/tick": { params: TickParams, reply: ReviewReport },
  "nightwalk/ui/dismiss": { params: DismissParams, reply: ReviewReport },
  "nightwalk/ui/setScope": { params: ScopeParams, reply: ReviewReport },
  "nightwalk/ui/scope": { params: ReplayParams, reply: ScopeMap },
  "nightwalk/ui/problems": { params: ReplayParams, reply: PlacedFindings },
  "nightwalk/ui/assistant": { params: ReplayParams, reply: AssistantState },
  "nightwalk/ui/saveNotes": { params: NotesParams, reply: string },
  "nightwalk/ui/conversation": { params: ConversationParams, reply: Conversation },
  "nightwalk/ui/exportConversation": { params: ConversationParams, reply: ExportedConversation },
  "nightwalk/ui/deleteConversation": { params: ConversationParams, reply: null },
  "nightwalk/ui/previewQuestion": { params: Question, reply: Outgoing },
  "nightwalk/ui/ask": { params: Question, reply: Exchange },
  "nightwalk/ui/stop": { params: ConversationParams, reply: null },
  "nightwalk/ui/evaluation": { params: ReplayParams, reply: EvaluationState },
  "nightwalk/ui/previewEvaluation": { params: ReplayParams, reply: Outgoing },
  "nightwalk/ui/evaluate": { params: ReplayParams, reply: Evaluated },
  "nightwalk/ui/stopEvaluation": { params: ReplayParams, reply: null },
  "nightwalk/ui/prepareExport": { params: ExportParams, reply: PreparedExport },
  "nightwalk/ui/exportText": { params: ExportTextParams, reply: ExportText },
  "nightwalk/ui/planCreation": { params: CreationParams, reply: CreationPlan },
  "nightwalk/ui/create": { params: CreationParams, reply: Creation },
  "nightwalk/ui/undoCreation": { params: Creation, reply: null },
  "nightwalk/ui/placeFiles": { params: PlaceFilesParams, reply: PlacedFiles },
  "nightwalk/ui/presets": { params: NoParams, reply: Presets },
  "nightwalk/ui/models": { params: Endpoint, reply: ModelList },
  "nightwalk/ui/testModel": { params: ModelParams, reply: ModelTest },
  "nightwalk/ui/useModel": { params: ModelParams, reply: null },
  "nightwalk/ui/editorSaid": { params: EditorSaid, reply: null },
};

export type Notices = {
  "nightwalk/ui/reviewChanged": ReviewChanged,
  "nightwalk/ui/sessionsChanged": SessionsChanged,
  "nightwalk/ui/indexing": IndexProgress,
  "nightwalk/ui/grown": Growth,
  "nightwalk/ui/answering": AnswerProgress,
  "nightwalk/ui/evaluating": EvaluationProgress,
  "nightwalk/ui/editorChat": EditorChat,
  "nightwalk/ui/editorChatEnded": EditorChatEnded,
};

/**
 * A call that does several things is named for the greatest.
 */
export type Action = "other" | "exec" | "search" | "read" | "verify" | "edit";

export type ActionCounts = { search: number, read: number, edit: number, exec: number, verify: number, other: number, };

export type Agent = { id: string, 
/**
 * Absent when the main agent launched it.
 */
parentId?: string, label: string, 
/**
 * The parent's step that launched it.
 */
launchSeq?: number, 
/**
 * It started with a copy of its parent's conversation.
 */
forked?: boolean, events: Array<Event>, marks: Array<Mark>, stats: Stats, };

export type AgentHeader = { 
/**
 * Absent for the main agent.
 */
id?: string, label: string, 
/**
 * An index into `agents`.
 */
parent?: number, launchSeq?: number, stats: Stats, };

export type Alignment = "left" | "center" | "right";

/**
 * Sent while `ask` runs, and meaningless once that has its reply.
 */
export type AnswerProgress = { replay: ReplayId, conversation: string, 
/**
 * To append.
 */
reasoning: string, 
/**
 * This many blocks stand as they are, and `blocks` replace the others.
 */
kept: number, blocks: Array<ProseNode>, 
/**
 * All so far.
 */
remarks: Array<string>, 
/**
 * Why nothing is coming just now, as in "Rate limited: trying again in 5 s."
 */
waiting?: string, };

export type Aspect = "exploration" | "scope" | "wandering" | "verification";

export type AssistantState = { 
/**
 * Without one, every question is answered by the briefing.
 */
model?: ModelLabel, 
/**
 * Stored for the replay's repository, and sent with every question.
 */
notes: string, 
/**
 * This session's, newest first.
 */
conversations: Array<ConversationSummary>, 
/**
 * Questions that suit this session.
 */
suggestions: Array<string>, 
/**
 * A sentence for each stored file that could not be read. Such a file is left as it is.
 */
problems: Array<string>, };

/**
 * Stored with its conversation, so a change here is a change of that format.
 */
export type Attachment = { "kind": "picture", url: string, } | { "kind": "selection", path: string, lines: LineRange, text: string, } | { "kind": "file", path: string, } | { "kind": "step", agent: number, seq: number, };

/**
 * Paths are from the root, and every target has been checked.
 */
export type ButtonAction = { "kind": "jump", path: string, lines?: LineRange, } | { "kind": "folder", path: string, } | { "kind": "step", agent: number, seq: number, } | { "kind": "create", path: string, };

/**
 * The text whose line numbers are wanted.
 */
export type Canvas = "today" | "playhead";

export type Certainty = "exact" | "estimated" | "unavailable";

export type Change = "create" | "modify" | "delete" | "rename";

export type ChangedFile = { change: Change, 
/**
 * It has the old path of a file that was renamed.
 */
before: Side, after: Side, };

export type ChangedLot = { id: number, lines: number, ghost: boolean, };

export type Changes = { 
/**
 * Such as `Step #a2.4`, `Turn 3` or `Whole session`.
 */
title: string, 
/**
 * By path. A file that certainly ended as it began is left out.
 */
files: Array<ChangedFile>, };

export type ChangesParams = { replay: ReplayId, of: Stretch, };

export type ChatMessage = { "role": "system", text: string, } | { "role": "user", text: string, 
/**
 * Base64 `data:` URLs.
 */
images: Array<string>, } | { "role": "assistant", text: string, calls: Array<ToolCall>, } | { "role": "tool", call: string, text: string, };

export type ChatTool = { name: string, description: string, 
/**
 * A JSON Schema.
 */
parameters: object, };

export type CheckRun = { 
/**
 * The program and its arguments, without wrappers such as `npx` or `python -m`.
 */
command: string, 
/**
 * The folder of the repository that it ran in, unless that is the root.
 */
folder?: string, verdict: Verdict, };

export type ChecksState = "none" | "failing" | "unverified" | "passed" | "unknown";

/**
 * How the session's checks stand at its end.
 */
export type ChecksSummary = { state: ChecksState, 
/**
 * The latest failure that was never cleared, or else the check that `state` rests on.
 */
position?: number, command?: string, };

export type CitedStep = { 
/**
 * An index into the header's `agents`.
 */
agent: number, seq: number, };

export type Claim = { text: string, 
/**
 * Never empty.
 */
steps: Array<CitedStep>, };

/**
 * The `initializationOptions`, and also `settings.nightwalk` of `workspace/didChangeConfiguration`.
 * What is left out stays as it was.
 */
export type ClientOptions = { 
/**
 * On at first.
 */
hover?: boolean, 
/**
 * On at first.
 */
codeLens?: boolean, 
/**
 * Private: the client has the commands `nightwalk.openMoment` and `nightwalk.pickFileSession`.
 */
replayCommands?: boolean, };

export type CompareParams = { left: ReplaySource, right: ReplaySource, };

/**
 * A side is absent where that session did not touch the file.
 */
export type ComparedFile = { path: string, left?: FileUse, right?: FileUse, 
/**
 * Of its two final texts. Present where either session edited it.
 */
ending?: Likeness, };

/**
 * The files that either session touched: edited before read before seen, and by path.
 */
export type ComparedFilesPage = { files: Array<ComparedFile>, next?: number, };

export type ComparedFilesParams = { left: ReplayId, right: ReplayId, 
/**
 * 0, then each page's `next`.
 */
offset: number, };

export type ComparedReplay = { header: ReplayHeader, figures: Figures, };

export type Conversation = { exchanges: Array<Exchange>, };

export type ConversationParams = { replay: ReplayId, conversation: string, };

export type ConversationSummary = { id: string, title: string, 
/**
 * Milliseconds since 1970.
 */
updatedAt: number, exchanges: number, };

/**
 * Names what `create` did, for a client that has no undo of its own.
 */
export type Creation = { replay: ReplayId, creation: number, };

export type CreationParams = { replay: ReplayId, conversation: string, 
/**
 * The position of the exchange whose answer holds the buttons.
 */
exchange: number, 
/**
 * Several make a chain: each is wired in as if those before it were there.
 */
files: Array<WantedFile>, };

/**
 * Planning changes nothing.
 */
export type CreationPlan = { 
/**
 * As they were asked for.
 */
files: Array<PlannedFile>, 
/**
 * One for each file that is made or changed.
 */
edits: Array<PlannedEdit>, };

export type DiffParams = { replay: ReplayId, before: Spot, after: Spot, };

export type Digest = { 
/**
 * Of all its agents. A session with none is empty.
 */
steps: number, filesEdited: number, 
/**
 * `failed` if a check failed and was never cleared, else `passed` if one passed. Absent if none ran.
 */
checks?: Verdict, 
/**
 * In order of launch: the first is agent 1.
 */
subagents: Array<SubagentRow>, };

/**
 * Folder 0 is the root, and a folder comes after its parent.
 */
export type DirsPage = { 
/**
 * From the root; empty for the root itself.
 */
path: Array<string>, 
/**
 * The least corner.
 */
x: Array<number>, z: Array<number>, 
/**
 * 0 for a folder that has no block, because it holds only ghosts.
 */
w: Array<number>, d: Array<number>, next?: number, };

export type DismissParams = { replay: ReplayId, id: string, dismissed: boolean, };

/**
 * Asks the extension to run the editor's model, and to report with `editorSaid`.
 */
export type EditorChat = { chat: number, messages: Array<ChatMessage>, tools: Array<ChatTool>, };

/**
 * Nobody waits for this chat any more.
 */
export type EditorChatEnded = { chat: number, };

export type EditorEvent = { "kind": "text", text: string, } | { "kind": "call", call: ToolCall, } | { "kind": "end" } | { "kind": "failure", message: string, };

/**
 * Each is awaited before the next is sent, which keeps them in order.
 */
export type EditorSaid = { chat: number, event: EditorEvent, };

export type Ending = { "kind": "complete" } | { "kind": "stopped" } | { "kind": "failed", 
/**
 * Says what to do.
 */
message: string, 
/**
 * The cure lies in the model's settings.
 */
settings: boolean, };

/**
 * An OpenAI-compatible endpoint. It has no `Debug`, so that the key cannot reach a log.
 */
export type Endpoint = { baseUrl: string, key?: string, 
/**
 * In place of the system's.
 */
proxy?: string, 
/**
 * Hosts that go round any proxy, besides those in `NO_PROXY`.
 */
noProxy?: string, 
/**
 * The seconds of silence after which a request is given up.
 */
timeout?: number, };

export type Evaluated = { ending: Ending, 
/**
 * The model that `evaluate` would ask. Without one, it is refused.
 */
model?: ModelLabel, 
/**
 * The latest report, which only a complete evaluation replaces.
 */
evaluation?: Evaluation, 
/**
 * The log has grown since that report.
 */
stale: boolean, 
/**
 * Why the stored report cannot be read, or the new one could not be stored.
 */
problem?: string, };

/**
 * It is stored as it is, so a change here is a change of that format.
 */
export type Evaluation = { model: string, 
/**
 * Milliseconds since 1970.
 */
evaluatedAt: number, 
/**
 * How many steps the session had then.
 */
stepCount: number, 
/**
 * Always all four, in the order of `Aspect`.
 */
aspects: Array<JudgedAspect>, requirements: Array<Requirement>, 
/**
 * Claims that cited no step which the model had been shown.
 */
droppedClaims: number, 
/**
 * Sentences on what the model looked at, and on what was left out.
 */
remarks: Array<string>, };

/**
 * Sent while `evaluate` runs, whenever something in it changes.
 */
export type EvaluationProgress = { replay: ReplayId, 
/**
 * Such as "Listing what was asked for".
 */
stage: string, 
/**
 * How many characters the model has written in this stage, its reasoning included.
 */
written: number, 
/**
 * Why nothing is coming just now.
 */
waiting?: string, };

export type EvaluationState = { 
/**
 * The model that `evaluate` would ask. Without one, it is refused.
 */
model?: ModelLabel, 
/**
 * The latest report, which only a complete evaluation replaces.
 */
evaluation?: Evaluation, 
/**
 * The log has grown since that report.
 */
stale: boolean, 
/**
 * Why the stored report cannot be read, or the new one could not be stored.
 */
problem?: string, };

/**
 * One top-level call of the model.
 */
export type Event = { seq: number, ts?: string, tool: string, action: Action, 
/**
 * One line: the command, pattern, file or task.
 */
summary: string, targets: Array<Target>, outside?: Array<Outside>, 
/**
 * Files that a failed, refused or interrupted call meant to read or edit. They stay unlit.
 */
attempted?: Array<string>, resultBytes: number, isError: boolean, outcome: Outcome, 
/**
 * The verdict of the test, build, lint or type check that ran, whatever the exit code was.
 */
check?: Verdict, 
/**
 * Each of those on its own. None need have failed when `check` did: the log may not say which.
 */
checks?: Array<CheckRun>, 
/**
 * Programs that it ran whose effect on files is not known.
 */
unknownPrograms?: Array<string>, 
/**
 * Commands that it ran which destroy work or data, such as `git reset --hard`.
 */
destructive?: Array<string>, 
/**
 * The user rewound the conversation to before this step.
 */
undone?: boolean, };

/**
 * One row of a finding, which leads to a step and often to a file.
 */
export type Evidence = { 
/**
 * A sentence about `path`, or else about the step.
 */
note: string, position: number, 
/**
 * That step in text: `#4` or `#a2.4`.
 */
step: string, path?: string, 
/**
 * Numbered as the file was just after that step.
 */
lines?: LineRange, };

export type Exchange = { question: string, attachments: Array<Attachment>, 
/**
 * Absent for the briefing, which is computed from the trace.
 */
model?: string, reasoning: string, 
/**
 * The answer as it was written, for copying.
 */
markdown: string, 
/**
 * The answer to show, its targets checked just now.
 */
blocks: Array<ProseNode>, 
/**
 * Sentences on what the model looked at, and on what was left out or tried again.
 */
remarks: Array<string>, ending: Ending, };

export type ExportParams = { replay: ReplayId, extras: Extras, };

export type ExportText = { text: string, next?: number, };

export type ExportTextParams = { replay: ReplayId, export: number, 
/**
 * 0, then each page's `next`.
 */
offset: number, };

export type ExportedConversation = { name: string, markdown: string, };

export type ExportedDetail = { agent: number, seq: number, detail: StepDetail, };

export type ExportedDiff = { before: Spot, after: Spot, diff: TextDiff, };

export type ExportedPrompt = { agent: number, index: number, prompt: Prompt, };

/**
 * The JSON inside an export: the replies that its page would have had from a sidecar.
 */
export type ExportedReplay = { version: number, extras: Extras, header: ReplayHeader, 
/**
 * Each list has all its pages, in order.
 */
dirs: Array<DirsPage>, lots: Array<LotsPage>, steps: Array<StepsPage>, review: ReviewReport, scope: ScopeMap, details: Array<ExportedDetail>, prompts: Array<ExportedPrompt>, 
/**
 * Of the whole session.
 */
changes?: Changes, 
/**
 * Those of `changes`.
 */
diffs: Array<ExportedDiff>, 
/**
 * Diffs with no text in their lines, which place an edit on the map.
 */
outlines: Array<ExportedDiff>, };

/**
 * What an export holds besides paths, step summaries and findings.
 */
export type Extras = { 
/**
 * Include your prompts, the session's title and the agent's words
 */
prompts: boolean, 
/**
 * Include the diff of each edit and of each changed file
 */
diffs: boolean, 
/**
 * Include whole commands and their outputs, with the text of files that were read
 */
outputs: boolean, };

export type Figures = { steps: number, userTurns: number, subagents: number, compactions: number, 
/**
 * From the log's first record to its last, pauses included.
 */
seconds?: number, 
/**
 * Each file counts once, by its deepest touch.
 */
edited: number, read: number, seen: number, 
/**
 * Files with three or more edits.
 */
churnFiles: number, 
/**
 * Absent if nothing was edited.
 */
stepsBeforeFirstEdit?: number, 
/**
 * Steps whose call or check failed. Absent if the log has no results.
 */
failedSteps?: number, 
/**
 * Steps whose check passed, and those whose check failed.
 */
checksPassed: number, checksFailed: number, 
/**
 * Checks that failed and were never cleared.
 */
stillFailing: number, 
/**
 * Code and configuration files that changed after the last passing check.
 */
unverifiedFiles: number, 
/**
 * Absent if the log counts none.
 */
tokens?: Tokens, };

export type FileDiff = { 
/**
 * As in the step's `targets` or `outside`.
 */
path: string, 
/**
 * Unified hunks with no file header. A bare `@@` opens a hunk whose place the log omits.
 */
hunks: string, };

export type FileParams = { replay: ReplayId, 
/**
 * From the root, with `/`.
 */
path: string, };

export type FileSession = { session: Session, 
/**
 * How many of its steps edited the file.
 */
edits: number, 
/**
 * The last of them.
 */
moment: Moment, };

/**
 * The argument of `nightwalk.pickFileSession`: the sessions that edited a file, newest first.
 */
export type FileSessions = { sessions: Array<FileSession>, };

export type FileSessionsParams = { 
/**
 * Absolute.
 */
file: string, 
/**
 * The session that last wrote any of these comes first, with that step as its `moment`.
 */
lines?: LineRange, };

/**
 * The reply's code block, or a template.
 */
export type FileSource = { id: string, label: string, };

export type FileText = { text: string, 
/**
 * The file goes on past the most that is sent.
 */
truncated: boolean, };

export type FileUse = { 
/**
 * The deepest.
 */
touch: Touch, 
/**
 * Only guesses reach that touch.
 */
guess?: boolean, reads: number, edits: number, 
/**
 * The last step with that touch, by its position among the steps of all agents.
 */
step: number, };

export type FinalDiff = { path: string, likeness: Likeness, left: Side, right: Side, 
/**
 * From the left text to the right: unified hunks with no file header. Empty unless both texts
 * are whole.
 */
hunks: string, };

export type FinalDiffParams = { left: ReplayId, right: ReplayId, path: string, };

export type Finding = { 
/**
 * Its kind and its cause. It stays the same while the log grows.
 */
id: string, kind: FindingKind, severity: Severity, 
/**
 * One sentence or two.
 */
message: string, 
/**
 * From the root, or as the log spells them where they lie outside it. For a
 * `missed-neighbour`, the files that were never opened.
 */
paths: Array<string>, 
/**
 * By time, and at most the last 500.
 */
steps: Array<StepRef>, 
/**
 * The same steps, as positions in the whole list.
 */
positions: Array<number>, 
/**
 * The weightiest first, and at most 200.
 */
evidence: Array<Evidence>, 
/**
 * It comes back when it gains a file, a command or a new failure.
 */
dismissed?: boolean, };

/**
 * Among findings of one severity, this is their order.
 */
export type FindingKind = "test-weakened" | "failing-check" | "sensitive" | "out-of-scope" | "unverified-edit" | "blind-edit" | "loop" | "missed-neighbour" | "churn";

/**
 * The file to follow: the last that a played step read or edited, and left in place.
 */
export type Focus = { 
/**
 * Absent until there is one.
 */
path?: string, 
/**
 * Just after that step. Its text at this moment has the lines to scroll to.
 */
played: number, };

export type Following = { state: LogState, };

export type FoundSession = { session: ListedSession, 
/**
 * The first few.
 */
matches: Array<SearchMatch>, };

/**
 * With no claim left to bear it out, it is unknown.
 */
export type Fulfilment = "met" | "partly" | "unmet" | "unknown";

/**
 * Comes after `follow`, whenever the replay has changed, until it is closed. New folders and lots
 * follow the others in their lists, and are fetched from the old counts.
 */
export type Growth = { 
/**
 * As it is now. Its session's `path` changes when the log has moved.
 */
header: ReplayHeader, state: LogState, 
/**
 * The steps before this position stand, with their marks. The others give way.
 */
from: number, 
/**
 * The page that starts there. If it has a `next`, the rest is fetched as usual.
 */
page: StepsPage, 
/**
 * Older lots whose files have changed.
 */
lots: Array<ChangedLot>, };

export type Harness = "claude-code" | "codex" | "gemini" | "pi" | "opencode" | "copilot-cli" | "copilot-chat" | "cursor";

/**
 * Starts or cancels indexing, the workspace's sessions first. Once started, it keeps up with the logs.
 */
export type IndexParams = { run: boolean, };

/**
 * The last of a run has `done` equal to `total`, also when it was cancelled.
 */
export type IndexProgress = { done: number, total: number, };

export type JudgedAspect = { aspect: Aspect, rating: Rating, claims: Array<Claim>, };

/**
 * What a link names: a session's `key`, which survives a move of its log.
 */
export type KeyParams = { key: string, };

/**
 * It is only probable where either text is a reconstruction.
 */
export type Likeness = "same" | "probably-same" | "unknown" | "probably-different" | "different";

export type LineChange = { 
/**
 * `text` takes the place of the lines of `before` from `start` up to `end`, counted from 0.
 */
start: number, end: number, text: string, };

/**
 * The lines that the played steps read and wrote. Lines that are gone from the text have no mark.
 */
export type LineMarks = { 
/**
 * Without those that were written too.
 */
read: Array<LineRange>, written: Array<LineRange>, 
/**
 * The length of the text that they are placed on.
 */
lines: number, };

/**
 * First and last line, 1-based and inclusive.
 */
export type LineRange = [number, number];

export type LinesParams = { replay: ReplayId, path: string, played: number, 
/**
 * Numbered as the file was at that moment.
 */
lines: LineRange, };

export type ListedSession = { 
/**
 * It ran in one of the client's workspace folders, or in a worktree of one.
 */
inWorkspace: boolean, 
/**
 * What to group by: the root of the main checkout that it ran in, or else its `project`.
 */
repository?: string, 
/**
 * The name of the worktree that it ran in.
 */
worktree?: string, 
/**
 * Its log was written to in the last two minutes.
 */
running: boolean, 
/**
 * Absent until the log has been indexed, as is `eventCount`.
 */
digest?: Digest, id: string, 
/**
 * The harness and the thread's own id. It survives a move of the log.
 */
key: string, harness: Harness, 
/**
 * The log file.
 */
path: string, title?: string, model?: string, 
/**
 * The folder that the session started in.
 */
cwd?: string, 
/**
 * `cwd`, or for a worktree the same folder in its repository.
 */
project?: string, gitBranch?: string, commit?: string, startedAt?: string, endedAt?: string, 
/**
 * The `key` of the session that this one was forked, copied or continued from.
 */
continues?: string, 
/**
 * Absent in a list, where logs are not read whole.
 */
eventCount?: number, };

export type LogState = "running" | "quiet" | "gone";

/**
 * A file's id is its position in the whole list.
 */
export type LotsPage = { name: Array<string>, 
/**
 * An index into the folders.
 */
dir: Array<number>, 
/**
 * Today's length; for a file that is not at hand, the last length that the log shows.
 */
lines: Array<number>, 
/**
 * The centre of a square lot, about one unit wide, which the building does not fill.
 */
x: Array<number>, z: Array<number>, size: Array<number>, 
/**
 * The ids of this page's files that the repository does not hold.
 */
ghosts: Array<number>, next?: number, };

/**
 * What the user is shown before the file is saved.
 */
export type Manifest = { 
/**
 * A name for the file.
 */
name: string, bytes: number, 
/**
 * Those that it holds.
 */
portions: Array<Portion>, 
/**
 * In how many places a secret, and a home folder's name, was masked.
 */
secrets: number, names: number, 
/**
 * Steps that touched a secret file, and keep their texts to themselves.
 */
withheld: number, };

export type Mark = { 
/**
 * Of the next event.
 */
seq: number, type: MarkKind, note?: string, };

export type MarkKind = "user-message" | "compaction" | "subagent";

export type MarksParams = { path: string, on: Canvas, replay: ReplayId, played: number, 
/**
 * Only this agent's steps count: an index into the header's `agents`.
 */
agent?: number, };

export type MatchSource = "title" | "prompt" | "words" | "command" | "path";

export type MatchStep = { 
/**
 * An index into the header's `agents`.
 */
agent: number, seq: number, };

export type ModelLabel = { name: string, 
/**
 * Where questions go; absent for a model of the editor.
 */
url?: string, 
/**
 * The endpoint is on this computer.
 */
local: boolean, };

export type ModelList = { names: Array<string>, };

export type ModelParams = { 
/**
 * For `useModel`, absent means none. For `testModel`, it means the one in use.
 */
model?: ModelSettings, };

export type ModelSettings = { "kind": "endpoint", endpoint: Endpoint, name: string, 
/**
 * The most tokens to send. Without it, a default that suits the endpoint.
 */
budget?: number, } | { "kind": "editor", name: string, budget: number, };

/**
 * A test that fails is an error, with the sentence that says what to do.
 */
export type ModelTest = { message: string, };

/**
 * The argument of `nightwalk.openMoment`: a step to open a replay at.
 */
export type Moment = { source: ReplaySource, 
/**
 * As in `Step`.
 */
agent: number, seq: number, 
/**
 * The file to select, from the root.
 */
path: string, };

export type NoParams = Record<symbol, never>;

export type NotesParams = { replay: ReplayId, notes: string, 
/**
 * The notes as the client last read or saved them. What others added since then is kept.
 */
base?: string, };

/**
 * How far the log lets reads and errors be known.
 */
export type Observability = { reads: Certainty, errors: Certainty, };

/**
 * Both replays are open, and each is closed on its own. Neither is to be followed, since their
 * maps would grow apart.
 */
export type OpenComparison = { left: ComparedReplay, right: ComparedReplay, };

export type Outcome = "ok" | "failed" | "interrupted" | "running" | "unknown";

/**
 * What `ask` would send, to the letter.
 */
export type Outgoing = { 
/**
 * Absent when nothing would leave this computer.
 */
to?: ModelLabel, 
/**
 * The request's JSON, indented.
 */
body: string, 
/**
 * The same messages, for reading.
 */
messages: Array<OutgoingMessage>, 
/**
 * An estimate.
 */
tokens: number, budget: number, 
/**
 * What did not fit, in phrases such as "412 of 900 steps".
 */
leftOut: Array<string>, 
/**
 * How many secrets were masked.
 */
masked: number, };

export type OutgoingMessage = { role: string, text: string, };

/**
 * A touched file that is not in the repository.
 */
export type Outside = { path: string, scope: Scope, touch: Touch, };

export type PageParams = { replay: ReplayId, 
/**
 * 0, then each page's `next`.
 */
offset: number, };

export type PastText = { 
/**
 * Ready to show. In a partial text the lines of `gaps` are only `⋯`.
 */
text: string, 
/**
 * Each stands for one unknown line where the log gives line numbers, and else for any number.
 */
gaps: Array<LineRange>, 
/**
 * The first `played` that gives this same text and standing: a name for the document that
 * holds while the replay moves on. With `ahead`, it is `played`.
 */
since: number, 
/**
 * The lines of `text` that the last step played read, and those that it wrote. For a change
 * that only removed lines, the line above them.
 */
read: Array<LineRange>, written: Array<LineRange>, reliance: Reliance, 
/**
 * Why it is not certain, in a sentence or two for the user.
 */
reason?: string, 
/**
 * The file did not exist, and its text is empty.
 */
absent?: boolean, };

export type PlaceFilesParams = { replay: ReplayId, paths: Array<string>, };

/**
 * Where those lines are today, in the client's open document or else on disk.
 */
export type Placed = { 
/**
 * For lines that are gone, what stands in their place.
 */
lines: LineRange, };

/**
 * Those of the files that exist now have lots. New folders and lots follow the others in their
 * lists, and nothing else moves.
 */
export type PlacedFiles = { dirCount: number, lotCount: number, 
/**
 * The paths that do not exist, as after an undo. One that had a lot keeps it, as a ghost.
 */
gone: Array<string>, };

export type PlacedFinding = { id: string, kind: FindingKind, severity: Severity, 
/**
 * About this file alone, with its step.
 */
message: string, path: string, 
/**
 * The same file on this disk.
 */
file: string, 
/**
 * In the client's open document, or else in the file on disk.
 */
lines: LineRange, position: number, };

/**
 * The evidence that has lines, of findings that were not dismissed. Without a trusted root there
 * is none.
 */
export type PlacedFindings = { findings: Array<PlacedFinding>, };

export type PlannedEdit = { 
/**
 * From the root.
 */
path: string, 
/**
 * Absolute, and checked to lie inside the trusted root.
 */
file: string, 
/**
 * The text on disk that `changes` apply to, without a byte order mark. Absent for a new file.
 */
before?: string, 
/**
 * Ascending.
 */
changes: Array<LineChange>, 
/**
 * For the preview: unified hunks with no file header.
 */
hunks: string, };

export type PlannedFile = { path: string, 
/**
 * The `id` of the source that the plan uses.
 */
source: string, sources: Array<FileSource>, 
/**
 * The files that it imports, tests or is wired into, for the lines on the map.
 */
related: Array<string>, };

export type PlayheadParams = { replay: ReplayId, played: number, 
/**
 * Only this agent's steps count: an index into the header's `agents`.
 */
agent?: number, };

export type Portion = { kind: PortionKind, count: number, 
/**
 * The starts of the first ones, as the file has them.
 */
samples: Array<string>, };

export type PortionKind = "paths" | "summaries" | "findings" | "prompts" | "diffs" | "outputs";

export type PreparedExport = { 
/**
 * It holds until the replay's next export, so what is saved is what was shown.
 */
export: number, manifest: Manifest, };

export type Preset = { name: string, baseUrl: string, needsKey: boolean, };

export type Presets = { presets: Array<Preset>, };

/**
 * What was skipped, and why.
 */
export type Problem = { line?: number, message: string, };

export type Prompt = { text: string, 
/**
 * The agent's answer, when the prompt led to no step.
 */
reply?: string, };

/**
 * Names a `user-message` mark.
 */
export type PromptParams = { replay: ReplayId, agent: number, index: number, };

/**
 * HTML arrives as text, and an image as its description.
 */
export type ProseNode = { "type": "text", text: string, } | { "type": "code", text: string, } | { "type": "codeBlock", language: string, text: string, } | { "type": "element", tag: ProseTag, children: Array<ProseNode>, } | { "type": "list", 
/**
 * Absent for bullets.
 */
start?: number, children: Array<ProseNode>, } | { "type": "table", align: Array<Alignment>, rows: Array<Array<Array<ProseNode>>>, } | { "type": "link", url: string, children: Array<ProseNode>, } | { "type": "button", label: string, action: ButtonAction, };

/**
 * Named as in HTML. `br` and `hr` have no children.
 */
export type ProseTag = "p" | "h1" | "h2" | "h3" | "blockquote" | "li" | "em" | "strong" | "del" | "br" | "hr";

export type Question = { replay: ReplayId, 
/**
 * Letters, digits and `-`. The page makes one up for a new conversation.
 */
conversation: string, text: string, attachments: Array<Attachment>, view: Viewpoint, 
/**
 * Takes the place of the conversation's last exchange: a regenerate or a retry.
 */
again?: boolean, 
/**
 * Answer with the briefing even though a model is set.
 */
briefing?: boolean, };

/**
 * With no claim left to bear it out, it is unknown.
 */
export type Rating = "good" | "fair" | "poor" | "unknown";

/**
 * How far a text can be relied on, from the least to the most.
 */
export type Reliance = "unknown" | "partial" | "reconstructed" | "certain";

export type ReplayHeader = { replay: ReplayId, session?: Session, root: Root, 
/**
 * The main agent, then the subagents in order of launch. Empty for a map.
 */
agents: Array<AgentHeader>, problems: Array<Problem>, dirCount: number, lotCount: number, stepCount: number, };

/**
 * Belongs to one connection.
 */
export type ReplayId = number;

export type ReplayParams = { replay: ReplayId, };

/**
 * All that it takes to open a replay again, after a reload or a crash.
 */
export type ReplaySource = { "kind": "log", path: string, 
/**
 * The session's `id`, for stores that hold many.
 */
session?: string, 
/**
 * A root that the user named or confirmed.
 */
repo?: string, } | { "kind": "demo" } | { "kind": "map", repo: string, };

/**
 * Something that the user asked for.
 */
export type Requirement = { text: string, 
/**
 * Which of the user's prompts asks for it, from 1.
 */
prompt: number, 
/**
 * Words that were found in that prompt.
 */
quote: string, status: Fulfilment, claims: Array<Claim>, };

export type ResolvedFile = { 
/**
 * Absolute, and checked to be a file inside the trusted root once links are resolved.
 */
path: string, };

export type Resumption = { 
/**
 * Only letters, digits, spaces, `-` and `_`, so it means the same in every shell.
 */
command: string, 
/**
 * Where to run it, if that folder is still there.
 */
folder?: string, };

/**
 * A tick, a dismissal or the scope has changed.
 */
export type ReviewChanged = { 
/**
 * The session's `key`.
 */
session: string, };

export type ReviewFile = { 
/**
 * The name that the session left it with.
 */
path: string, change: Change, 
/**
 * That of its gravest finding.
 */
risk: Severity, 
/**
 * A few words each, the gravest first. There is always one.
 */
reasons: Array<string>, 
/**
 * The ids of the findings that bear on it.
 */
findings: Array<string>, 
/**
 * The positions of the steps that changed it.
 */
edits: Array<number>, 
/**
 * The two sides of its diff: as its first edit found it, and as its last left it.
 */
before: Spot, after: Spot, tick: TickState, };

export type ReviewReport = { 
/**
 * The gravest first, and those that were dismissed last.
 */
findings: Array<Finding>, 
/**
 * The changed files, the riskiest first. Ticks and dismissals do not move them.
 */
files: Array<ReviewFile>, checks: ChecksSummary, 
/**
 * Absent until the user sets one.
 */
scope?: ScopeSummary, 
/**
 * What could not be looked for, and why, in a sentence each.
 */
limits: Array<string>, };

export type Root = { state: RootState, 
/**
 * Absent when the log names no folder.
 */
path?: string, name: string, 
/**
 * The walk stopped at a limit.
 */
partial: boolean, };

/**
 * Unless the root is trusted, the map holds only the touched files, and none of them opens.
 */
export type RootState = "trusted" | "proposed" | "missing";

/**
 * The reply to `watchSessions`, after which `sessionsChanged` comes for as long as the client stays.
 */
export type RunningSessions = { sessions: Array<ListedSession>, };

export type Scope = "home" | "tmp" | "other";

/**
 * The scope on the map, by the ids of its files. All is empty while there is none.
 */
export type ScopeMap = { patterns: Array<string>, 
/**
 * Every file that is inside.
 */
inside: Array<number>, 
/**
 * Inside, and neither read nor edited.
 */
unvisited: Array<number>, 
/**
 * Outside, and edited.
 */
strays: Array<number>, 
/**
 * Outside, and only read.
 */
detours: Array<number>, };

export type ScopeParams = { replay: ReplayId, 
/**
 * Folders, files and globs, from the root. One that starts with `!` takes files out again.
 * None removes the scope. A glob that is not valid is refused, and nothing changes.
 */
patterns: Array<string>, };

export type ScopeSummary = { patterns: Array<string>, 
/**
 * How many files are inside.
 */
files: number, 
/**
 * How many of those no agent read or edited.
 */
unvisited: number, 
/**
 * The first 50 of them.
 */
unvisitedPaths: Array<string>, 
/**
 * How many files were edited outside.
 */
strays: number, };

export type SearchMatch = { source: MatchSource, 
/**
 * Where to open the replay. Absent for a title, and in a session with no steps.
 */
step?: MatchStep, 
/**
 * One short line in three parts.
 */
before: string, text: string, after: string, 
/**
 * For a file: the deepest, with the last step that went so deep.
 */
touch?: Touch, };

export type SearchParams = { query: SearchQuery, harness?: Harness, 
/**
 * A session's `repository`.
 */
repository?: string, 
/**
 * Milliseconds since 1970: sessions that ended then or later.
 */
since?: number, };

export type SearchQuery = { "kind": "text", text: string, } | { "kind": "file", file: string, };

/**
 * A search never waits for a long indexing: it starts one, and says how much it has not seen.
 */
export type SearchResults = { 
/**
 * The workspace's first, then newest first; at most 200.
 */
sessions: Array<FoundSession>, more: boolean, 
/**
 * Search again as `indexing` tells of progress.
 */
unindexed: number, };

export type Session = { id: string, 
/**
 * The harness and the thread's own id. It survives a move of the log.
 */
key: string, harness: Harness, 
/**
 * The log file.
 */
path: string, title?: string, model?: string, 
/**
 * The folder that the session started in.
 */
cwd?: string, 
/**
 * `cwd`, or for a worktree the same folder in its repository.
 */
project?: string, gitBranch?: string, commit?: string, startedAt?: string, endedAt?: string, 
/**
 * The `key` of the session that this one was forked, copied or continued from.
 */
continues?: string, 
/**
 * Absent in a list, where logs are not read whole.
 */
eventCount?: number, };

/**
 * Only what differs, by `key`. It also tells of a new digest, and of a session that has gone quiet.
 */
export type SessionsChanged = { changed: Array<ListedSession>, removed: Array<string>, };

/**
 * The workspace's sessions come first, then the others; each part newest first.
 */
export type SessionsPage = { sessions: Array<ListedSession>, next?: number, };

export type SessionsParams = { 
/**
 * A page's `next`. Without it, the log folders are listed anew.
 */
offset?: number, 
/**
 * A log file, wherever it lies: the sessions in it alone, in one page.
 */
log?: string, };

export type Severity = "low" | "medium" | "high";

/**
 * Its text is that of its `spot`.
 */
export type Side = { spot: Spot, reliance: Reliance, 
/**
 * Why it is not certain, in a sentence or two for the user.
 */
reason?: string, 
/**
 * The file did not exist, and its text is empty.
 */
absent?: boolean, };

/**
 * From line `at` on, `removed` lines gave way to `added` lines.
 */
export type Splice = { at: number, removed: number, added: number, };

/**
 * One file at one moment.
 */
export type Spot = { 
/**
 * From the root, with `/`.
 */
path: string, played: number, 
/**
 * As the next step found it, rather than as the last one left it. They differ where someone
 * else changed the file in between.
 */
ahead?: boolean, };

/**
 * What is known of a file at one moment, without its text.
 */
export type Standing = { reliance: Reliance, 
/**
 * Why it is not certain, in a sentence or two for the user.
 */
reason?: string, 
/**
 * The file did not exist, and its text is empty.
 */
absent?: boolean, };

export type Stats = { 
/**
 * 0 when the repository is not at hand.
 */
filesInRepo: number, edited: number, 
/**
 * Files read or edited.
 */
fovea: number, 
/**
 * Files that only a search hit.
 */
parafovea: number, eventsBeforeFirstEdit: number, errorRate: number, 
/**
 * The share of reads that show nothing new.
 */
regressionRate: number, actions: ActionCounts, errors: ActionCounts, maxEditsPerFile: number, 
/**
 * Files with three or more edits.
 */
churnFiles: number, 
/**
 * Editing steps after the last check that passed.
 */
editsAfterLastVerify: number, userTurns: number, compactions: number, subagents: number, resultBytes: number, observability: Observability, tokens?: Tokens, };

export type Step = { 
/**
 * An index into the header's `agents`: `#4` for agent 0, `#a2.4` for agent 2.
 */
agent: number, seq: number, 
/**
 * Milliseconds since 1970.
 */
at?: number, tool: string, action: Action, summary: string, outcome: Outcome, check?: Verdict, targets?: Array<StepTarget>, outside?: Array<Outside>, 
/**
 * Files on the map that this call meant to touch, but did not.
 */
attempted?: Array<number>, undone?: boolean, };

export type StepDetail = { 
/**
 * The command or script, or the tool's arguments as JSON.
 */
input: string, output?: string, diffs: Array<FileDiff>, 
/**
 * What the agent said between the previous step or prompt and this step.
 */
saidBefore?: string, 
/**
 * What the agent said after this step, when that ended its turn.
 */
saidAfter?: string, 
/**
 * A text here was too long to send, and lost its middle.
 */
truncated?: boolean, };

export type StepMark = { 
/**
 * The position of the next step in the whole list; the list's length after the last.
 */
step: number, agent: number, 
/**
 * Its position among that agent's marks.
 */
index: number, kind: MarkKind, note?: string, };

export type StepParams = { replay: ReplayId, agent: number, seq: number, };

export type StepRef = { seq: number, 
/**
 * A subagent's id; absent for the main agent.
 */
agent?: string, };

export type StepTarget = { file: number, touch: Touch, 
/**
 * Ascending, and numbered as the file was just after the step.
 */
lines?: Array<LineRange>, whole?: boolean, 
/**
 * The file's length just after the step.
 */
fileLines?: number, change?: Change, 
/**
 * The old path of a renamed file.
 */
from?: string, 
/**
 * How an edit moved the file's lines. Applied in order, they renumber earlier ranges.
 */
splices?: Array<Splice>, 
/**
 * A guess.
 */
weak?: boolean, };

export type StepsPage = { steps: Array<Step>, 
/**
 * The marks before these steps. The last page has those after the last step too.
 */
marks: Array<StepMark>, next?: number, };

/**
 * `step` is a position in the whole list.
 */
export type Stretch = { "kind": "step", step: number, } | { "kind": "turn", step: number, } | { "kind": "session" };

export type SubagentRow = { label: string, 
/**
 * The agent that launched it; 0 is the main one.
 */
parent: number, steps: number, };

export type Target = { 
/**
 * From the repository's root, with `/`.
 */
path: string, touch: Touch, 
/**
 * Ascending, and numbered as the file was just after the step.
 */
lines?: Array<LineRange>, whole?: boolean, 
/**
 * The file's length just after the step.
 */
fileLines?: number, change?: Change, 
/**
 * The old path of a renamed file.
 */
from?: string, 
/**
 * How an edit moved the file's lines. Applied in order, they renumber earlier ranges.
 */
splices?: Array<Splice>, 
/**
 * A guess.
 */
weak?: boolean, };

/**
 * For a viewer that cannot compare two texts itself.
 */
export type TextDiff = { before: Standing, after: Standing, 
/**
 * Unified hunks with no file header, as in a step's detail. Empty when a side is unknown.
 */
hunks: string, };

export type TextParams = { replay: ReplayId, 
/**
 * From the root, with `/`.
 */
path: string, played: number, 
/**
 * As the next step found it, rather than as the last one left it. They differ where someone
 * else changed the file in between.
 */
ahead?: boolean, };

export type TickParams = { replay: ReplayId, path: string, ticked: boolean, 
/**
 * How many of its `edits` the user saw, if the log may have grown since.
 */
edits?: number, };

export type TickState = "open" | "ticked" | "stale";

export type Tokens = { 
/**
 * Includes `cached`.
 */
input: number, cached: number, output: number, };

export type ToolCall = { id: string, name: string, 
/**
 * JSON.
 */
arguments: string, };

export type Touch = "hit" | "read" | "edit";

export type TouchedFile = { path: string, 
/**
 * The deepest so far.
 */
touch: Touch, 
/**
 * Only guesses reach that touch.
 */
guess?: boolean, };

/**
 * The files that the played steps touched, by path.
 */
export type Touches = { files: Array<TouchedFile>, };

export type Trace = { version: number, session: Session, 
/**
 * The folder that targets' paths start from, as the log spells it.
 */
root?: string, 
/**
 * The main agent's own calls.
 */
events: Array<Event>, marks: Array<Mark>, stats: Stats, 
/**
 * Every subagent, at any depth, in order of launch.
 */
agents: Array<Agent>, 
/**
 * The steps of all agents in one order, by time.
 */
order: Array<StepRef>, problems: Array<Problem>, };

/**
 * Several checks in one call give the greatest.
 */
export type Verdict = "passed" | "unknown" | "failed";

/**
 * What the user is looking at.
 */
export type Viewpoint = { 
/**
 * The number of steps done.
 */
playhead: number, 
/**
 * The pinned file.
 */
selection?: string, 
/**
 * An index into the header's `agents`; absent for all together.
 */
lens?: number, };

export type WantedFile = { path: string, 
/**
 * The `id` of one of its sources. Without it, the best.
 */
source?: string, };
