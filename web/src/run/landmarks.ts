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
  /** The edits to the repository after the last check that passed, whichever agent ran it. */
  unverified: Stops;
  /** A check passed after the last edit to the repository. */
  verified: boolean;
  /** The last check with a verdict, if it failed. */
  failingCheck: number | undefined;
  /** The files that were edited again and again. */
  reworkedFiles: ReadonlySet<number>;
  marks: readonly StepMark[];
}

const REWORKED_FROM = 3;

/** What the jumps, the review strip and the filters look for, found once for each lens. */
export const landmarksOf = perLens((replay, lens): Landmarks => {
  const stopsWhere = (wanted: (step: Step) => boolean) =>
    replay.steps.flatMap((step, index) => (isInLens(step, lens) && wanted(step) ? index + 1 : []));
  const edits = stopsWhere(isEdit);
  const changes = edits.filter((stop) => filesEditedBy(replay.steps[stop - 1]).length > 0);
  const lastPass = replay.steps.findLastIndex((step) => step.check === 'passed') + 1;
  const lastFail = stopsWhere((step) => step.check === 'failed').at(-1) ?? 0;
  const unverified = changes.filter((stop) => stop > lastPass);

  const editsByFile = new Map<number, number>();
  for (const file of changes.flatMap((stop) => filesEditedBy(replay.steps[stop - 1]))) {
    editsByFile.set(file, (editsByFile.get(file) ?? 0) + 1);
  }

  return {
    steps: stopsWhere(() => true),
    edits,
    failures: stopsWhere(isFailure),
    unknown: stopsWhere((step) => step.outcome === 'unknown' && flagsOf(step).includes('unknown')),
    unverified,
    verified: changes.length > 0 && unverified.length === 0,
    failingCheck: lastFail > lastPass ? lastFail : undefined,
    reworkedFiles: new Set([...editsByFile].flatMap(([file, count]) => (count >= REWORKED_FROM ? file : []))),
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

export function filesEditedBy(step: Step | undefined): number[] {
  return [...new Set(step?.targets?.flatMap((target) => (target.touch === 'edit' ? target.file : [])))];
}

const isEdit = ({ targets = [], outside = [] }: Step) => [...targets, ...outside].some(({ touch }) => touch === 'edit');
