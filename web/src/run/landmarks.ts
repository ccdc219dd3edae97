import type { Step, StepMark } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import { countUpTo, isFailure, isInLens, type Lens, perLens } from '../playback/timeline.ts';
import { flagsOf } from './caption.ts';

/** The playheads, ascending, at which the current step is of some kind. */
export type Stops = readonly number[];

export interface Landmarks {
  steps: Stops;
  edits: Stops;
  failures: Stops;
  /** The steps whose outcome the log does not give. */
  unknown: Stops;
  marks: readonly StepMark[];
}

/** What the jumps, the review strip and the filters look for, found once for each lens. */
export const landmarksOf = perLens((replay, lens): Landmarks => {
  const stopsWhere = (wanted: (step: Step) => boolean) =>
    replay.steps.flatMap((step, index) => (isInLens(step, lens) && wanted(step) ? index + 1 : []));
  return {
    steps: stopsWhere(() => true),
    edits: stopsWhere(isEdit),
    failures: stopsWhere(isFailure),
    unknown: stopsWhere((step) => step.outcome === 'unknown' && flagsOf(step).includes('unknown')),
    // A subagent's task is no turn of the user's, so it shows under its own lens alone.
    marks: replay.marks.filter((mark) =>
      lens === undefined ? mark.agent === 0 || mark.kind !== 'user-message' : mark.agent === lens,
    ),
  };
});

/** The playhead of the step on show: under a lens, that agent's latest. */
export function stopAt(replay: Replay, playhead: number, lens: Lens): number {
  const { steps } = landmarksOf(replay, lens);
  return steps[countUpTo(steps, playhead) - 1] ?? 0;
}

const isEdit = ({ targets = [], outside = [] }: Step) => [...targets, ...outside].some(({ touch }) => touch === 'edit');
