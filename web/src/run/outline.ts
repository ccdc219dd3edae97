import type { Action, MarkKind, Step, StepMark } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import { countUpTo, type Lens, perLens } from '../playback/timeline.ts';
import type { t } from '../text/strings.ts';
import { searchTextOf } from './caption.ts';
import { landmarksOf, type Stops } from './landmarks.ts';
import { describeMark } from './marks.ts';
import { matcher } from './query.ts';

export type StepKind = keyof typeof t.stepList.kinds;

export interface StepFilter {
  kind: StepKind;
  query: string;
}

/** The rows of the Steps list. Row `n` is reached at `playheads[n]`, and is a step unless `marks` has it. */
export interface Outline {
  playheads: number[];
  marks: Map<number, StepMark>;
  /** The rows of the prompts, ascending. Each heads the rows up to the next. */
  headings: number[];
}

const MARKS_OF_KIND: Partial<Record<StepKind, MarkKind>> = {
  turns: 'user-message',
  subagents: 'subagent',
  compactions: 'compaction',
};

export function outlineOf(replay: Replay, lens: Lens, { kind, query }: StepFilter): Outline {
  const matches = matcher(query);
  const texts = query ? searchTextsOf(replay, undefined) : undefined;
  const stops = stopsOfKind(replay, lens, kind).filter((stop) => !texts || matches(texts[stop - 1] ?? ''));
  const isWanted = (mark: StepMark) =>
    // Among all steps, the one that launched a subagent stands for its mark.
    (kind === 'all' ? mark.kind !== 'subagent' : MARKS_OF_KIND[kind] === mark.kind) &&
    matches(describeMark(replay, mark).text.toLowerCase());

  const outline: Outline = { playheads: [], marks: new Map(), headings: [] };
  const addMark = (mark: StepMark) => {
    const row = outline.playheads.push(mark.step) - 1;
    outline.marks.set(row, mark);
    if (mark.kind === 'user-message') outline.headings.push(row);
  };
  // A prompt that the filter rejects still heads the first of its steps that passes.
  let heading: StepMark | undefined;
  let next = 0;
  const addStepsUpTo = (playhead: number) => {
    for (const stop of stops.slice(next, countUpTo(stops, playhead))) {
      if (heading) addMark(heading);
      heading = undefined;
      outline.playheads.push(stop);
      next++;
    }
  };
  for (const mark of landmarksOf(replay, lens).marks) {
    addStepsUpTo(mark.step);
    if (mark.kind === 'user-message') heading = isWanted(mark) ? undefined : mark;
    if (isWanted(mark)) addMark(mark);
  }
  addStepsUpTo(replay.steps.length);
  return outline;
}

/** The row of the visited mark or of the current step; failing that, the last row before it, or -1. */
export function rowAt({ playheads, marks }: Outline, playhead: number, mark: StepMark | undefined): number {
  let row = countUpTo(playheads, playhead) - 1;
  while (playheads[row] === playhead && marks.has(row) && marks.get(row) !== mark) row--;
  return row;
}

function stopsOfKind(replay: Replay, lens: Lens, kind: StepKind): Stops {
  const { steps, edits, failures, unknown } = landmarksOf(replay, lens);
  const where = (wanted: (step: Step | undefined) => boolean) => steps.filter((stop) => wanted(replay.steps[stop - 1]));
  const doing = (action: Action) => where((step) => step?.action === action);
  const pickers: Partial<Record<StepKind, () => Stops>> = {
    all: () => steps,
    edits: () => edits,
    reads: () => doing('read'),
    searches: () => doing('search'),
    commands: () => doing('exec'),
    checks: () => where((step) => step?.check !== undefined),
    failures: () => failures,
    unknown: () => unknown,
  };
  return pickers[kind]?.() ?? [];
}

const searchTextsOf = perLens((replay) => replay.steps.map((step) => searchTextOf(replay, step)));
