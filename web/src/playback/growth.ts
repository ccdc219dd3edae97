import type { ChangedLot, Growth, Step } from '@nightwalk/schema';
import type { Replay } from './replay.ts';
import type { Lens } from './timeline.ts';

/** One growth with the effect of two, for a page that is slower than its log. */
export function mergeGrowths(first: Growth, second: Growth): Growth {
  const lots = [...new Map([...first.lots, ...second.lots].map((lot) => [lot.id, lot])).values()];
  if (second.from <= first.from) return { ...second, lots };
  const { from, page } = first;
  // Where the two pages do not meet, what lies between them is fetched with the rest.
  if (second.from > from + page.steps.length) return { ...second, from, page, lots };
  const steps = page.steps.slice(0, second.from - from).concat(second.page.steps);
  const marks = page.marks.filter((mark) => mark.step < second.from).concat(second.page.marks);
  return { ...second, from, page: { steps, marks, next: second.page.next }, lots };
}

export function withChangedLots(replay: Replay, lots: readonly ChangedLot[]): Replay {
  if (lots.length === 0) return replay;
  const [lines, ghosts] = [replay.files.lines.slice(), new Set(replay.files.ghosts)];
  for (const lot of lots) {
    lines[lot.id] = lot.lines;
    if (lot.ghost) ghosts.add(lot.id);
    else ghosts.delete(lot.id);
  }
  return { ...replay, files: { ...replay.files, lines, ghosts } };
}

/** A step's name that survives a growth. Positions and agents' numbers shift when a subagent's log comes late. */
export function identityOf({ header }: Replay, { agent, seq }: Pick<Step, 'agent' | 'seq'>): string {
  return `${seq} ${header.agents[agent]?.id ?? ''}`;
}

/** The steps of `grown` that `before` lacks. Those before `from` are the same in both. */
export function stepsGained(before: Replay, grown: Replay, from: number): Step[] {
  const known = new Set(before.steps.slice(from).map((step) => identityOf(before, step)));
  return grown.steps.slice(from).filter((step) => !known.has(identityOf(grown, step)));
}

/** The playhead in `grown` that rests on the same step. */
export function playheadAfter(before: Replay, grown: Replay, from: number, playhead: number): number {
  const step = before.steps[playhead - 1];
  if (!step || playhead <= from) return playhead;
  const identity = identityOf(before, step);
  const position = grown.steps.findLastIndex((other) => identityOf(grown, other) === identity);
  return position < 0 ? Math.min(playhead, grown.steps.length) : position + 1;
}

export function lensAfter(before: Replay, grown: Replay, lens: Lens): Lens {
  if (!lens) return lens;
  const id = before.header.agents[lens]?.id;
  const agent = grown.header.agents.findIndex((other) => other.id === id);
  return agent < 0 ? undefined : agent;
}

/** The files read or edited up to the playhead by the steps that a growth has added or replaced. */
export function filesWorkedSince(older: readonly Step[], { steps }: Replay, playhead: number): number[] {
  const changed = steps.filter((step, index) => index < playhead && step !== older[index]);
  return changed.flatMap(({ targets = [] }) => targets.flatMap(({ touch, file }) => (touch === 'hit' ? [] : file)));
}
