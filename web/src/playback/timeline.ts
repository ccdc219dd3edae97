import type { Step } from '@nightwalk/schema';
import { type FileState, inherit, light, reshape, unvisited } from './file-state.ts';
import type { Replay } from './replay.ts';

/** An index into the header's agents, or `undefined` for all of them together. */
export type Lens = number | undefined;

/** Every state that every file passes through, so that a seek is a search and never a rerun. */
export type Timeline = ReadonlyMap<number, Track>;

export interface Track {
  /** The playheads at which the file changes, ascending. */
  readonly playheads: number[];
  readonly states: FileState[];
}

export const timelineOf = perLens(buildTimeline);

/** Keeps what `derive` makes of a replay under a lens for as long as the replay lives. */
export function perLens<T>(derive: (replay: Replay, lens: Lens) => T): (replay: Replay, lens: Lens) => T {
  const made = new WeakMap<Replay, Map<Lens, T>>();
  return (replay, lens) => {
    const byLens = made.get(replay) ?? new Map<Lens, T>();
    const value = byLens.get(lens) ?? derive(replay, lens);
    made.set(replay, byLens.set(lens, value));
    return value;
  };
}

export const isInLens = (step: Step, lens: Lens) => lens === undefined || step.agent === lens;

/** The call failed, or the check that it ran did. */
export const isFailure = (step: Step) => step.outcome === 'failed' || step.check === 'failed';

/** The files that a failed step leaves its mark on. What a search merely listed had no part in it. */
export function filesFailedBy(step: Step): number[] {
  if (!isFailure(step)) return [];
  const worked = (step.targets ?? []).filter((target) => target.touch !== 'hit').map((target) => target.file);
  return [...new Set([...(step.attempted ?? []), ...worked])];
}

/** How many of the ascending values are at most `limit`. Only those from `low` to before `high` need to ascend. */
export function countUpTo(values: ArrayLike<number>, limit: number, low = 0, high = values.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function buildTimeline(replay: Replay, lens: Lens): Timeline {
  const tracks = new Map<number, Track>();
  const growth = growthByFile(replay);
  const stateOf = (file: number) =>
    tracks.get(file)?.states.at(-1) ??
    unvisited(Math.max(0, (replay.files.lines[file] ?? 0) - (growth.get(file) ?? 0)));

  replay.steps.forEach((step, index) => {
    const change = (file: number, state: FileState) => {
      const track = tracks.get(file) ?? { playheads: [], states: [] };
      tracks.set(file, track);
      if (track.playheads.at(-1) !== index + 1) track.playheads.push(index + 1);
      track.states[track.playheads.length - 1] = state;
    };
    const seen = isInLens(step, lens);
    const visited = new Set<number>();
    for (const target of step.targets ?? []) {
      let state = stateOf(target.file);
      if (target.change === 'rename') {
        const origin = replay.files.idOf.get(target.from ?? '');
        state = inherit(state, origin === undefined ? unvisited(0) : stateOf(origin));
        if (origin !== undefined) change(origin, { ...stateOf(origin), deleted: true });
      }
      state = reshape(state, target);
      if (seen) state = { ...light(state, target), visits: state.visits + (visited.has(target.file) ? 0 : 1) };
      visited.add(target.file);
      change(target.file, state);
    }
    for (const file of seen ? filesFailedBy(step) : []) {
      change(file, { ...stateOf(file), failures: stateOf(file).failures + 1 });
    }
  });
  return tracks;
}

/** The lines that the session added to each file, to work back from today's length to the first. */
function growthByFile(replay: Replay): Map<number, number> {
  const growth = new Map<number, number>();
  for (const step of replay.steps) {
    for (const { file, splices } of step.targets ?? []) {
      for (const { added, removed } of splices ?? []) growth.set(file, (growth.get(file) ?? 0) + added - removed);
    }
  }
  return growth;
}
