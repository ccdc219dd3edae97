import type {
  ChangesParams,
  CreationParams,
  Extras,
  IndexProgress,
  LineRange,
  MatchStep,
  Methods,
  PlayheadParams,
  ReplayId,
  ReplaySource,
  SessionsChanged,
} from '@nightwalk/schema';
import type { SessionLink } from '../library/link.ts';
import type { AtHand, ExtensionMessage, PageSource } from './messages.ts';

export type MethodName = keyof Methods;
export type Params<M extends MethodName> = Methods[M]['params'];
export type Reply<M extends MethodName> = Methods[M]['reply'];

/** The UI's only way to the world. There is one for the editor, one for a browser, and one for an exported file. */
export interface Host {
  readonly kind: 'editor' | 'browser' | 'export';
  /** In an export, the texts that it holds. */
  readonly extras?: Extras;
  /** What this page showed before it was reloaded, or what it was opened for. */
  readonly initial: PageState;
  /** Waits while an editor restarts the sidecar. Rejects with an error whose message is fit to show. */
  request<M extends MethodName>(method: M, params: Params<M>, signal?: AbortSignal): Promise<Reply<M>>;
  remember(state: PageState): void;
  setTitle(title: string): void;
  /** Beside this page. In a browser, a replay takes the page's place. */
  openReplay?(source: ReplaySource, step?: MatchStep): void;
  openFile(file: FileToOpen): void;
  /** With `path`, only that file's. */
  showChanges(changes: ChangesParams & { path?: string }): void;
  /** Shows, or stops showing, the file that the agent is at as the playhead moves. */
  followFiles(on: boolean): void;
  /** Shows a changed file's diff as a stop of the walk. */
  walk(replay: ReplayId, path: string): void;
  /** For the marks that an editor puts on its own texts. */
  reportPlayhead?(at: PlayheadParams): void;
  /** Asks the user where the repository is now. */
  chooseFolder(suggestion?: string): Promise<string | undefined>;
  saveFile(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void>;
  /** The file and the selection that the user has open. */
  atHand(): Promise<AtHand>;
  copy(text: string): Promise<void>;
  /** Rejects for a session that is in none of the user's log folders, where no link could find it. */
  copyLink(link: SessionLink): Promise<void>;
  /** At the cursor. Only an editor has one. */
  insert?(text: string): Promise<void>;
  openLink(url: string): void;
  /** Lets the user choose a model. In a browser, the command line has chosen. */
  setUpModel?(): void;
  /** Makes the files and wires them in. It gives the way back, unless that is the editor's own undo. */
  create(params: CreationParams): Promise<Undo | undefined>;
  subscribe(listener: (event: HostEvent) => void): () => void;
}

export type Undo = () => Promise<unknown>;

export interface PageState {
  /** In place of a source, until its session has been looked up. */
  link?: SessionLink;
  source?: PageSource;
  playhead?: number;
  view?: 'terrain' | 'tree';
}

export interface FileToOpen {
  replay: ReplayId;
  /** From the replay's root. */
  path: string;
  /** Numbered as in the text that opens. */
  lines?: LineRange;
  /** The file as it was after this many steps. Without it, today's. */
  played?: number;
}

export type HostEvent =
  | Exclude<ExtensionMessage, { type: 'reply' | 'failure' }>
  | { type: 'sessionsChanged'; changes: SessionsChanged }
  | { type: 'indexing'; progress: IndexProgress }
  /** The page is asked to show something else, as by a link. */
  | { type: 'show'; state: PageState };
