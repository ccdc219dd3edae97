import type { LineRange, Splice, Touch } from '@nightwalk/schema';

/** How deeply something was touched. */
export interface Depth {
  readonly touch: Touch;
  /** Only guesses reach this touch. */
  readonly guess: boolean;
}

/** Lines that share their deepest touch. A list of spans ascends and does not overlap. */
export interface Span extends Depth {
  readonly first: number;
  readonly last: number;
}

export const TOUCH_LEVEL = { hit: 1, read: 2, edit: 3 } as const;

/** A deeper touch outranks a shallower one, and a fact outranks a guess of the same touch. */
export const rank = (depth: Depth) => TOUCH_LEVEL[depth.touch] * 2 - Number(depth.guess);

/** Adds a touch on ascending ranges. Each line keeps the deeper of what it had and what it gets. */
export function paint(spans: readonly Span[], ranges: readonly LineRange[], depth: Depth): readonly Span[] {
  const painted: Span[] = [];
  const coat = ranges.map(([first, last]) => ({ first, last, touch: depth.touch, guess: depth.guess }));
  let [older, newer, line] = [0, 0, 1];
  for (;;) {
    while ((spans[older]?.last ?? line) < line) older++;
    while ((coat[newer]?.last ?? line) < line) newer++;
    const [under, over] = [spans[older], coat[newer]];
    if (!under && !over) return painted;
    const last = Math.min(steadyUntil(under, line), steadyUntil(over, line));
    const shown = deeper(covering(under, line), covering(over, line));
    if (shown) append(painted, shown, line, last);
    line = last + 1;
  }
}

/** Renumbers spans after an edit. The lines that it removed take their light with them. */
export function shift(spans: readonly Span[], { at, removed, added }: Splice): readonly Span[] {
  const shifted: Span[] = [];
  const growth = added - removed;
  for (const span of spans) {
    append(shifted, span, span.first, Math.min(span.last, at - 1));
    append(shifted, span, Math.max(span.first, at + removed) + growth, span.last + growth);
  }
  return shifted;
}

export function clip(spans: readonly Span[], length: number): readonly Span[] {
  if ((spans.at(-1)?.last ?? 0) <= length) return spans;
  return spans.filter((span) => span.first <= length).map((span) => ({ ...span, last: Math.min(span.last, length) }));
}

const covering = (span: Span | undefined, line: number) => (span && span.first <= line ? span : undefined);

const deeper = (a?: Span, b?: Span) => (a && b && rank(b) > rank(a) ? b : (a ?? b));

/** The last line before the span starts or stops covering. */
function steadyUntil(span: Span | undefined, line: number): number {
  if (!span) return Number.POSITIVE_INFINITY;
  return span.first > line ? span.first - 1 : span.last;
}

function append(spans: Span[], like: Span, first: number, last: number) {
  if (first > last) return;
  const before = spans.at(-1);
  const joins = before && before.last + 1 === first && rank(before) === rank(like);
  if (joins) spans[spans.length - 1] = { ...before, last };
  else spans.push(like.first === first && like.last === last ? like : { ...like, first, last });
}
