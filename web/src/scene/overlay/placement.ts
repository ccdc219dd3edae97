/** In CSS pixels. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A label that wants a place. */
export interface Bid {
  /** The same from one frame to the next. */
  key: string;
  /** The places that would do, best first. */
  options: Area[];
  /** The share of it that may lie over towers. */
  tolerance: number;
}

const GAP = { x: 5, y: 3 };
const CELL = 4;

/** Gives labels places that are inside the bounds, clear of each other and, as far as they ask, clear of towers. */
export class Placement {
  /** The option that each label took. */
  readonly taken = new Map<string, number>();
  private readonly placed: Area[] = [];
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
    this.forRows(area, (from, to) => this.cells.fill(1, from, to));
  }

  place({ key, options, tolerance }: Bid): Area | undefined {
    let best: { area: Area; option: number; cost: number } | undefined;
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

  private isFree({ left, top, right, bottom }: Area): boolean {
    const { bounds } = this;
    const clearOf = (other: Area) =>
      left >= other.right + GAP.x ||
      right + GAP.x <= other.left ||
      top >= other.bottom + GAP.y ||
      bottom + GAP.y <= other.top;
    const inside = left >= bounds.left && right <= bounds.right && top >= bounds.top && bottom <= bounds.bottom;
    return inside && this.placed.every(clearOf);
  }

  private coverOf(area: Area): number {
    let all = 0;
    let covered = 0;
    this.forRows(area, (from, to) => {
      all += to - from;
      for (let cell = from; cell < to; cell++) covered += this.cells[cell] ?? 0;
    });
    return covered / Math.max(1, all);
  }

  /** Gives the run of cells that the area has in each row. */
  private forRows({ left, top, right, bottom }: Area, visit: (from: number, to: number) => void) {
    const first = Math.max(0, Math.round(left / CELL));
    const last = Math.min(this.columns, Math.round(right / CELL));
    const lastRow = first < last ? Math.min(this.rows, Math.round(bottom / CELL)) : 0;
    for (let row = Math.max(0, Math.round(top / CELL)); row < lastRow; row++) {
      visit(row * this.columns + first, row * this.columns + last);
    }
  }
}
