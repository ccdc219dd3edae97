// Generated from the Rust types by `make schema`.

export type Methods = {
  "nightwalk/sessions": { params: SessionsParams, reply: SessionsPage },
  "nightwalk/ui/open": { params: ReplaySource, reply: ReplayHeader },
  "nightwalk/ui/close": { params: ReplayParams, reply: null },
  "nightwalk/ui/dirs": { params: PageParams, reply: DirsPage },
  "nightwalk/ui/lots": { params: PageParams, reply: LotsPage },
  "nightwalk/ui/steps": { params: PageParams, reply: StepsPage },
  "nightwalk/ui/step": { params: StepParams, reply: StepDetail },
  "nightwalk/ui/prompt": { params: PromptParams, reply: Prompt },
  "nightwalk/ui/resolveFile": { params: FileParams, reply: ResolvedFile },
  "nightwalk/ui/readFile": { params: FileParams, reply: FileText },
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
launchSeq?: number, events: Array<Event>, marks: Array<Mark>, stats: Stats, };

export type AgentHeader = { 
/**
 * Absent for the main agent.
 */
id?: string, label: string, 
/**
 * An index into `agents`.
 */
parent?: number, launchSeq?: number, stats: Stats, };

export type Certainty = "exact" | "estimated" | "unavailable";

export type Change = "create" | "modify" | "delete" | "rename";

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
 * Programs that it ran whose effect on files is not known.
 */
unknownPrograms?: Array<string>, 
/**
 * The user rewound the conversation to before this step.
 */
undone?: boolean, };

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

export type FileText = { text: string, 
/**
 * The file goes on past the most that is sent.
 */
truncated: boolean, };

export type Harness = "claude-code" | "codex" | "gemini" | "pi" | "opencode" | "copilot-cli" | "copilot-chat" | "cursor";

/**
 * First and last line, 1-based and inclusive.
 */
export type LineRange = [number, number];

export type ListedSession = { 
/**
 * It ran in one of the client's workspace folders, or in a worktree of one.
 */
inWorkspace: boolean, id: string, 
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

export type Mark = { 
/**
 * Of the next event.
 */
seq: number, type: MarkKind, note?: string, };

export type MarkKind = "user-message" | "compaction" | "subagent";

/**
 * How far the log lets reads and errors be known.
 */
export type Observability = { reads: Certainty, errors: Certainty, };

export type Outcome = "ok" | "failed" | "interrupted" | "running" | "unknown";

/**
 * A touched file that is not in the repository.
 */
export type Outside = { path: string, scope: Scope, touch: Touch, };

export type PageParams = { replay: ReplayId, 
/**
 * 0, then each page's `next`.
 */
offset: number, };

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

export type ResolvedFile = { 
/**
 * Absolute, and checked to be a file inside the trusted root once links are resolved.
 */
path: string, };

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

export type Scope = "home" | "tmp" | "other";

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

/**
 * From line `at` on, `removed` lines gave way to `added` lines.
 */
export type Splice = { at: number, removed: number, added: number, };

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

export type Tokens = { 
/**
 * Includes `cached`.
 */
input: number, cached: number, output: number, };

export type Touch = "hit" | "read" | "edit";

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
