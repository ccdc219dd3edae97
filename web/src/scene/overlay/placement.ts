import type { Pixel } from '../model/space.ts';

export interface Size {
  width: number;
  height: number;
}

/** In CSS pixels. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** For one that slants: how far it drops for each pixel to the right. `top` and `bottom` hold in its middle. */
  slope?: number;
}

export interface Spot extends Area {
  /** What a label here names, if it needs a line to lead there. */
  anchor?: Pixel;
}

/** A label that wants a place. */
export interface Bid {
  /** The same from one frame to the next. */
  key: string;
  /** The places that would do, best first. */
  options: Spot[];
  /** The share of it that may lie over towers. */
  tolerance: number;
}

const GAP = { x: 5, y: 3 };
const CELL = 4;

/** Gives labels places that are inside the bounds, clear of each other and, as far as they ask, clear of towers. */
export class Placement {
  /** The option that each label took. */
  readonly taken = new Map<string, number>();
  private readonly placed: Spot[] = [];
  private readonly keptClear: Area[] = [];
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Uint8Array;

  /** A label keeps the option that it had `before` while that is free, so that labels do not hop about. */
  constructor(
    private readonly bounds: Area,
    private readonly before: ReadonlyMap<string, number> = new Map(),
  ) {
    this.columns = Math.max(0, Math.ceil(bounds.right / CELL));
    this.rows = Math.max(0, Math.ceil(bounds.bottom / CELL));
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** Notes that a tower, or something else worth seeing, is there. */
  avoid(area: Area) {
    this.forColumns(area, (from, to) => this.cells.fill(1, from, to));
  }

  /** No later label may lie there, though its line may cross it. */
  keepClear(area: Area) {
    this.keptClear.push(area);
  }

  place({ key, options, tolerance }: Bid): Spot | undefined {
    let best: { area: Spot; option: number; cost: number } | undefined;
    options.forEach((area, option) => {
      const cover = this.isFree(area) ? this.coverOf(area) : Number.POSITIVE_INFINITY;
      const cost = cover + (option === this.before.get(key) ? -0.03 : option * 0.01);
      if (cover <= tolerance && cost < (best?.cost ?? Number.POSITIVE_INFINITY)) best = { area, option, cost };
    });
    if (!best) return undefined;
    this.placed.push(best.area);
    this.taken.set(key, best.option);
    return best.area;
  }

  private isFree(area: Spot): boolean {
    const { bounds } = this;
    const slant = Math.abs(dropAt(area, area.right));
    const across = area.left >= bounds.left && area.right <= bounds.right;
    const down = area.top - slant >= bounds.top && area.bottom + slant <= bounds.bottom;
    return (
      across &&
      down &&
      this.keptClear.every((other) => areApart(area, other)) &&
      this.placed.every((other) => areApart(area, other) && !strikes(area, other) && !strikes(other, area))
    );
  }

  private coverOf(area: Area): number {
    let all = 0;
    let covered = 0;
    this.forColumns(area, (from, to) => {
      all += to - from;
      for (let cell = from; cell < to; cell++) covered += this.cells[cell] ?? 0;
    });
    return covered / Math.max(1, all);
  }

  /** Gives the run of cells that the area has in each column. */
  private forColumns(area: Area, visit: (from: number, to: number) => void) {
    const last = Math.min(this.columns, Math.round(area.right / CELL));
    for (let column = Math.max(0, Math.round(area.left / CELL)); column < last; column++) {
      const drop = dropAt(area, (column + 0.5) * CELL);
      const from = Math.max(0, Math.round((area.top + drop) / CELL));
      const to = Math.min(this.rows, Math.round((area.bottom + drop) / CELL));
      if (from < to) visit(column * this.rows + from, column * this.rows + to);
    }
  }
}

export function centredOn({ x, y }: Pixel, { width, height }: Size): Area {
  const [left, top] = [Math.round(x - width / 2), Math.round(y - height / 2)];
  return { left, top, right: left + width, bottom: top + height };
}

export function covers(area: Area, { x, y }: Pixel): boolean {
  const level = y - dropAt(area, x);
  return x > area.left && x < area.right && level > area.top && level < area.bottom;
}

/** Where a label's line leaves it. */
export const startOfLine = ({ left, top, right, bottom }: Area, anchor: Pixel): Pixel => ({
  x: Math.min(right, Math.max(left, anchor.x)),
  y: Math.min(bottom, Math.max(top, anchor.y)),
});

/** Whether the line from one label runs through another. */
function strikes(own: Spot, other: Area): boolean {
  if (!own.anchor) return false;
  const [from, to] = [startOfLine(own, own.anchor), own.anchor];
  return [0.2, 0.4, 0.6, 0.8, 1].some((share) =>
    covers(other, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }),
  );
}

const dropAt = ({ left, right, slope = 0 }: Area, x: number) => (x - (left + right) / 2) * slope;

function areApart(a: Area, b: Area): boolean {
  const [from, to] = [Math.max(a.left, b.left) - GAP.x, Math.min(a.right, b.right) + GAP.x];
  const isAbove = (high: Area, low: Area) =>
    [from, to].every((x) => high.bottom + dropAt(high, x) + GAP.y <= low.top + dropAt(low, x));
  return to - from <= GAP.x || isAbove(a, b) || isAbove(b, a);
}
