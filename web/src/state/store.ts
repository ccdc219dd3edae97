import type { CompareParams, ReplaySource, StepMark, Stretch } from '@nightwalk/schema';
import { create } from 'zustand';
import type { FileToOpen } from '../host/host.ts';
import type { AtHand } from '../host/messages.ts';
import type { Replay } from '../playback/replay.ts';
import type { Lens } from '../playback/timeline.ts';
import type { AxisKind } from '../run/axis.ts';
import type { FileFilter } from '../run/file-list.ts';
import type { StepFilter } from '../run/outline.ts';
import type { MapView, ViewKind } from '../scene/map-view.ts';
import { messageOf, plain } from '../text/plain.ts';
import type { t } from '../text/strings.ts';

export type Tab = keyof typeof t.drawer.tabs;

export interface OpenedFile extends Omit<FileToOpen, 'replay'> {
  kind: 'file';
  /** Where the playhead stood when it was opened. */
  playhead: number;
}

export interface OpenedChanges {
  kind: 'changes';
  of: Stretch;
  path?: string;
}

export type Viewed = OpenedFile | OpenedChanges | { kind: 'follow' } | { kind: 'walk'; path: string };

/** What belongs to one replay, and starts afresh with the next. */
interface ReplayState {
  replay: Replay | undefined;
  /** Two sessions, in place of a source and its replay. */
  comparison: CompareParams | undefined;
  /** The number of steps done. */
  playhead: number;
  /** The mark that the playhead was sent to, until it moves on. */
  mark: StepMark | undefined;
  playing: boolean;
  /** The pointer holds the playhead. */
  scrubbing: boolean;
  lens: Lens;
  follow: boolean;
  finding: boolean;
  /** A path from the root, or that of a file outside the repository. */
  pinned: string | undefined;
  /** The folder that a jump led to. */
  pinnedFolder: string | undefined;
  stepFilter: StepFilter;
  fileFilter: FileFilter;
  /** The editor, or the viewer, shows each file as the agent comes to it. */
  followingFiles: boolean;
  /** What the browser's own viewer shows. */
  viewed: Viewed | undefined;
  /** What that viewer offers to a question. */
  inViewer: AtHand;
  /** Abandons the video that is being recorded. */
  recording: AbortController | undefined;
  sharing: boolean;
  /** The part that takes the keyboard as soon as it is there. */
  focusWanted: 'rail' | 'review' | undefined;
}

export interface State extends ReplayState {
  source: ReplaySource | undefined;
  /** The share of the source that has arrived, from 0 to 1. */
  progress: number;
  /** Why the source did not open. */
  failure: string | undefined;
  sidecarUp: boolean;
  /** Absent where there is no WebGL. */
  map: MapView | undefined;
  activePath: string | undefined;
  speed: number;
  axis: AxisKind;
  view: ViewKind;
  tab: Tab;
  drawerOpen: boolean;
  railOpen: boolean;
  helpOpen: boolean;
  /** A passing message. It is an object so that the same words can be said twice. */
  notice: { text: string } | undefined;
  folderQuestion: { suggestion?: string; answer(folder?: string): void } | undefined;
}

export const NO_REPLAY: ReplayState = {
  replay: undefined,
  comparison: undefined,
  playhead: 0,
  mark: undefined,
  playing: false,
  scrubbing: false,
  lens: undefined,
  follow: false,
  finding: false,
  pinned: undefined,
  pinnedFolder: undefined,
  stepFilter: { kind: 'all', query: '' },
  fileFilter: { kind: 'touched', query: '' },
  followingFiles: false,
  viewed: undefined,
  inViewer: {},
  recording: undefined,
  sharing: false,
  focusWanted: undefined,
};

/** From this width on, the drawer stands beside the map. */
export const WIDE = matchMedia('(min-width: 980px)');

export const useStore = create<State>(() => ({
  ...NO_REPLAY,
  source: undefined,
  progress: 0,
  failure: undefined,
  sidecarUp: true,
  map: undefined,
  activePath: undefined,
  speed: 1,
  axis: 'steps',
  view: 'terrain',
  tab: 'steps',
  drawerOpen: WIDE.matches,
  railOpen: false,
  helpOpen: false,
  notice: undefined,
  folderQuestion: undefined,
}));

export const { getState, setState } = useStore;

export function view(viewed: Viewed | undefined) {
  setState({ viewed, followingFiles: viewed?.kind === 'follow' });
}

export function tell(text: string) {
  setState({ notice: { text: plain(text) } });
}

export function tellFailure(error: unknown) {
  tell(messageOf(error));
}
