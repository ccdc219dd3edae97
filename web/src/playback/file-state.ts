import type { LineRange, StepTarget, Touch } from '@nightwalk/schema';
import { clip, paint, rank, type Span, shift } from './spans.ts';

/** A file at one moment of a replay, as one agent or all of them left it. */
export interface FileState {
  /** The deepest touch so far; absent while unvisited. */
  readonly touch: Touch | undefined;
  /** Only guesses reach that touch. */
  readonly guess: boolean;
  /** The steps that touched it. */
  readonly visits: number;
  /** The failed steps that read or edited it, or meant to. */
  readonly failures: number;
  /** Deleted or renamed away. */
  readonly deleted: boolean;
  /** Its length at this moment, as well as the log and today's file tell. */
  readonly length: number;
  /** The touched lines, numbered as the file is at this moment. */
  readonly spans: readonly Span[];
  /** What the latest step that named lines touched, numbered likewise. A search yields to a read or an edit. */
  readonly latest: readonly Span[];
}

export function unvisited(length: number): FileState {
  return { touch: undefined, guess: false, visits: 0, failures: 0, deleted: false, length, spans: [], latest: [] };
}

/** A renamed file brings its lit lines with it, and replaces any that had the name before. */
export function inherit(state: FileState, { spans, latest, length }: FileState): FileState {
  return { ...state, spans, latest, length: spans.length ? length : state.length };
}

/** What a step does to the file itself. It holds under every lens: lines move whoever moves them. */
export function reshape(state: FileState, target: StepTarget): FileState {
  if (target.change === 'delete') return { ...state, deleted: true };
  let { spans, latest, length } = target.change === 'create' ? { ...state, spans: [], latest: [] } : state;
  for (const splice of target.splices ?? []) {
    spans = shift(spans, splice);
    latest = shift(latest, splice);
    length += splice.added - splice.removed;
  }
  length = target.fileLines ?? Math.max(length, target.lines?.at(-1)?.[1] ?? 0);
  const deleted = state.deleted && (target.weak === true || target.touch === 'hit');
  return { ...state, deleted, length, spans: clip(spans, length), latest: clip(latest, length) };
}

/** The light that a step leaves, once `reshape` has moved the older light. */
export function light(state: FileState, target: Omit<StepTarget, 'file'>): FileState {
  const depth = { touch: target.touch, guess: target.weak === true };
  const deepest = state.touch && rank({ touch: state.touch, guess: state.guess }) > rank(depth) ? state : depth;
  const ranges: LineRange[] = target.whole ? [[1, state.length]] : (target.lines ?? []);
  const own = clip(paint([], ranges, depth), state.length);
  // An edit that only removed lines lights none, but it has a place.
  const cut = Math.min(target.splices?.[0]?.at ?? 0, state.length);
  const latest = own.length || !cut ? own : [{ ...depth, first: cut, last: cut }];
  const yields = latest.length === 0 || (depth.touch === 'hit' && state.latest.some((span) => span.touch !== 'hit'));
  return {
    ...state,
    touch: deepest.touch,
    guess: deepest.guess,
    spans: own.length ? clip(paint(state.spans, ranges, depth), state.length) : state.spans,
    latest: yields ? state.latest : latest,
  };
}
