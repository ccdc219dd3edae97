// The playhead is the number of steps done, from 0 to `steps.length`. The current step is `steps[playhead - 1]`.
import type { LineRange, Outside, Step, StepTarget, Touch } from '@nightwalk/schema';
import { type FileState, unvisited } from './file-state.ts';
import type { Replay } from './replay.ts';
import { TOUCH_LEVEL } from './spans.ts';
import { countUpTo, filesFailedBy, isInLens, type Lens, perLens, timelineOf } from './timeline.ts';

export function fileAt(replay: Replay, file: number, playhead: number, lens?: Lens): FileState {
  const track = timelineOf(replay, lens).get(file);
  return track?.states[countUpTo(track.playheads, playhead) - 1] ?? unvisited(replay.files.lines[file] ?? 0);
}

/** A step's position in `replay.steps`, or -1. */
export function positionOf({ steps }: Replay, wanted: Pick<Step, 'agent' | 'seq'>): number {
  return steps.findIndex(({ agent, seq }) => agent === wanted.agent && seq === wanted.seq);
}

/** The files that have a touch or a failure by now, in the order in which the session came to them. */
export function touchedAt(replay: Replay, playhead: number, lens?: Lens): { file: number; state: FileState }[] {
  return [...timelineOf(replay, lens).keys()]
    .map((file) => ({ file, state: fileAt(replay, file, playhead, lens) }))
    .filter(({ state }) => state.touch || state.failures);
}

/** Files by their deepest touch. `unvisited` leaves ghosts out. */
export type Counts = Record<Touch | 'unvisited', number>;

export function countsAt(replay: Replay, playhead: number, lens?: Lens): Counts {
  const { hit, read, edit, held } = arrivalsOf(replay, lens);
  const by = (playheads: Uint32Array) => countUpTo(playheads, playhead);
  return {
    edit: by(edit),
    read: by(read) - by(edit),
    hit: by(hit) - by(read),
    unvisited: replay.files.count - replay.files.ghosts.size - by(held),
  };
}

/** For each touch, the playheads at which a file first goes at least that deep. */
const arrivalsOf = perLens((replay, lens) => {
  const tracks = [...timelineOf(replay, lens)];
  const reaching = (least: Touch, among = tracks) =>
    Uint32Array.from(
      among.flatMap(([, { playheads, states }]) => {
        return playheads[states.findIndex(({ touch }) => touch && TOUCH_LEVEL[touch] >= TOUCH_LEVEL[least])] ?? [];
      }),
    ).sort();
  const inRepository = tracks.filter(([file]) => !replay.files.ghosts.has(file));
  return { hit: reaching('hit'), read: reaching('read'), edit: reaching('edit'), held: reaching('hit', inRepository) };
});

export interface Visit {
  /** The step's position in `replay.steps`. It is the current step at playhead `index + 1`. */
  index: number;
  /** What it did to the file. Empty when it only meant to touch it. */
  targets: StepTarget[];
  failed: boolean;
}

/** Every step of the session that touched the file or failed on it. */
export function visitsOf(replay: Replay, file: number, lens?: Lens): Visit[] {
  return (timelineOf(replay, lens).get(file)?.playheads ?? []).flatMap((playhead) => {
    const step = replay.steps[playhead - 1];
    if (!step || !isInLens(step, lens)) return [];
    const targets = (step.targets ?? []).filter((target) => target.file === file);
    const failed = filesFailedBy(step).includes(file);
    return targets.length || failed ? { index: playhead - 1, targets, failed } : [];
  });
}

/** The share of lines that were read or written, from 0 to 1. Unknown when the log names none of those lines. */
export function shareRead(state: FileState): number | undefined {
  if (state.touch === undefined || state.touch === 'hit') return 0;
  const spans = state.spans.filter((span) => span.touch !== 'hit');
  if (spans.length === 0) return undefined;
  return spans.reduce((sum, { first, last }) => sum + last - first + 1, 0) / state.length;
}

/** Where to open a file, numbered as it is in that state. */
export function linesLastTouched({ latest: [span] }: FileState): LineRange | undefined {
  return span && [span.first, span.last];
}

/** The playhead itself, or for a file that is deleted by then, the last one at which it stood. */
export function lastStanding(replay: Replay, file: number, playhead: number): number {
  const { playheads = [], states = [] } = timelineOf(replay, undefined).get(file) ?? {};
  const reached = countUpTo(playheads, playhead);
  const deletion = states.slice(0, reached).findLastIndex((state) => !state.deleted) + 1;
  return deletion < reached ? (playheads[deletion] ?? 1) - 1 : playhead;
}

export interface OutsideFile extends Outside {
  /** The positions in `replay.steps` of the steps that touched it. */
  steps: number[];
}

/** The files outside the repository that were touched by now, each with its deepest touch, first come first. */
export function outsideAt(replay: Replay, playhead: number, lens?: Lens): OutsideFile[] {
  const files = new Map<string, OutsideFile>();
  for (const index of outsideStepsOf(replay, lens)) {
    if (index >= playhead) break;
    for (const outside of replay.steps[index]?.outside ?? []) {
      const file = files.get(outside.path) ?? { ...outside, steps: [] };
      files.set(outside.path, file);
      if (TOUCH_LEVEL[outside.touch] > TOUCH_LEVEL[file.touch]) file.touch = outside.touch;
      if (file.steps.at(-1) !== index) file.steps.push(index);
    }
  }
  return [...files.values()];
}

const outsideStepsOf = perLens((replay, lens) =>
  replay.steps.flatMap((step, index) => (step.outside?.length && isInLens(step, lens) ? index : [])),
);
