// A tower's floors are its file's lines. Floor 0 is the top one and holds line 1.
import type { LineRange } from '@nightwalk/schema';
import type { FileState } from '../../playback/file-state.ts';
import { rank, type Span, TOUCH_LEVEL } from '../../playback/spans.ts';

export const MOST_FLOORS = 32;
export const FLOOR_HEIGHT = 0.17;

/** Each floor is four bits: the level of its deepest touch, then these two. */
export const FLOOR = { level: 3, guess: 4, sparse: 8 } as const;

/** How many floors a file gets for the root of its length. A session among short files still gets a skyline. */
export function floorsPerRoot(lengths: readonly number[]): number {
  const long = lengths.toSorted((a, b) => a - b)[Math.floor(lengths.length * 0.9)] ?? 1;
  return Math.min(2.6, Math.max(0.7, 25 / Math.sqrt(long + 1)));
}

export const fullFloors = (length: number, perRoot: number) =>
  Math.min(MOST_FLOORS, Math.max(4, Math.round(Math.sqrt(length) * perRoot)));

export function floorCount({ touch, length }: FileState, perRoot: number): number {
  if (!touch) return 0;
  const full = fullFloors(length, perRoot);
  return touch === 'hit' ? Math.max(3, Math.round(full * 0.3)) : full;
}

export function floorOfLine(line: number, length: number, floors: number): number {
  return Math.min(floors - 1, Math.floor(((line - 0.5) * floors) / length));
}

/** The lines whose light this floor shows: the deepest among those that it holds. */
export function litLines(state: FileState, floor: number, floors: number): LineRange | undefined {
  const [first, last] = linesOfFloor(floor, state.length, floors);
  const held = state.spans.filter((span) => span.first <= last && span.last >= first);
  const [deepest] = held.sort((a, b) => rank(b) - rank(a));
  return deepest && [Math.max(first, deepest.first), Math.min(last, deepest.last)];
}

/** Writes the floors into four words. A floor is sparse when its deepest touch covers under half of its lines. */
export function packFloors({ spans, length }: FileState, floors: number, words: Uint32Array, at: number) {
  let from = 0;
  for (let floor = 0; floor < floors && from < spans.length; floor++) {
    const [first, last] = linesOfFloor(floor, length, floors);
    while ((spans[from]?.last ?? first) < first) from++;
    let deepest: Span | undefined;
    let covered = 0;
    for (let next = from, span = spans[next]; span && span.first <= last; span = spans[++next]) {
      if (!deepest || rank(span) > rank(deepest)) [deepest, covered] = [span, 0];
      if (rank(span) === rank(deepest)) covered += Math.min(last, span.last) - Math.max(first, span.first) + 1;
    }
    if (!deepest) continue;
    const sparse = covered * 2 < last - first + 1;
    const bits = TOUCH_LEVEL[deepest.touch] | (deepest.guess ? FLOOR.guess : 0) | (sparse ? FLOOR.sparse : 0);
    const word = at + (floor >> 3);
    words[word] = (words[word] ?? 0) | (bits << ((floor & 7) * 4));
  }
}

export const unpackFloor = (words: Uint32Array, at: number, floor: number) =>
  ((words[at + (floor >> 3)] ?? 0) >>> ((floor & 7) * 4)) & 15;

/** Each line is on one floor. In a file with fewer lines than floors, a line takes several. */
function linesOfFloor(floor: number, length: number, floors: number): LineRange {
  const first = Math.ceil((floor * length) / floors + 0.5);
  const last = Math.ceil(((floor + 1) * length) / floors - 0.5);
  if (first <= last) return [first, last];
  const line = Math.floor(((floor + 0.5) * length) / floors) + 1;
  return [line, line];
}
