import type { Step, StepMark } from '@nightwalk/schema';
import { isFailure, isInLens, perLens } from '../playback/timeline.ts';

/** The playheads, ascending, at which the current step is of some kind. */
export type Stops = readonly number[];

export interface Landmarks {
  steps: Stops;
  edits: Stops;
  failures: Stops;
  /** The edits after the last check that passed. */
  unverified: Stops;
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
  const lastPass = stopsWhere((step) => step.check === 'passed').at(-1) ?? 0;

  const editsByFile = new Map<number, number>();
  for (const file of edits.flatMap((stop) => filesEditedBy(replay.steps[stop - 1]))) {
    editsByFile.set(file, (editsByFile.get(file) ?? 0) + 1);
  }

  return {
    steps: stopsWhere(() => true),
    edits,
    failures: stopsWhere(isFailure),
    unverified: edits.filter((stop) => stop > lastPass),
    reworkedFiles: new Set([...editsByFile].flatMap(([file, count]) => (count >= REWORKED_FROM ? file : []))),
    // A subagent's task is no turn of the user's, so it shows under its own lens alone.
    marks: replay.marks.filter((mark) =>
      lens === undefined ? mark.agent === 0 || mark.kind !== 'user-message' : mark.agent === lens,
    ),
  };
});

export function filesEditedBy(step: Step | undefined): number[] {
  return [...new Set(step?.targets?.flatMap((target) => (target.touch === 'edit' ? target.file : [])))];
}

const isEdit = (step: Step) => filesEditedBy(step).length > 0;
