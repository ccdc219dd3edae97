import type { Towers } from './looks.ts';
import { type Plan, pathOf, type Rect } from './plan.ts';

/** Each stage makes room for towers this much larger than those of the last. */
const GROWTH = 1.25;
const ROUNDS_PER_STAGE = 14;
/** How much farther a tower steps when the other stands still. */
const ALONE = 1.8;
/** More towers than this are a few pixels each, and nobody would see them overlap. */
const MOST_TOWERS = 3000;
/** Cells are numbered row by row, and no map is this many cells wide. */
const ROW = 1 << 14;
const CELLS_AROUND = [-ROW - 1, -ROW, -ROW + 1, -1, 0, 1, ROW - 1, ROW, ROW + 1];

interface Point {
  x: number;
  z: number;
  /** The land that it may not leave. */
  shore?: Rect;
  tower: number;
  arrival: Arrival;
}

/** When a tower came to a growing map, and its place among all towers in that order. */
interface Arrival {
  wave: number;
  rank: number;
}

/** Towers that are drawn larger than their lots step aside, so that none stands inside another. */
export class Crowd {
  /** Like `Plan.places`, by tower: how far it has stepped. */
  private readonly stages: Float32Array[];
  private readonly views: Point[][];
  private readonly last: { swell: number; steps: Float32Array };
  private readonly sites: readonly number[];
  private readonly arrivals: Map<string, Arrival>;

  /** The towers of `before` stand as they did, and newcomers alone give way to them. */
  constructor(
    private readonly plan: Plan,
    { sites }: Towers,
    before?: Crowd,
  ) {
    const { places, city } = plan;
    this.arrivals = new Map(before?.arrivals);
    const wave = this.arrivals.size;
    const towers = sites.map((site, tower) => {
      const path = pathOf(plan, site);
      const arrival = this.arrivals.get(path) ?? { wave, rank: this.arrivals.size };
      this.arrivals.set(path, arrival);
      return { site, tower, arrival };
    });
    towers.sort((a, b) => a.arrival.rank - b.arrival.rank);
    const pointsIn = (view: number): Point[] =>
      towers.map(({ site, tower, arrival }) => {
        const at = site * 4 + view * 2;
        return { x: places[at] ?? 0, z: places[at + 1] ?? 0, tower, arrival };
      });
    const ashore = (point: Point) => (isInside(point, city) ? { ...point, shore: city } : point);
    this.sites = sites;
    this.views = [pointsIn(0).map(ashore), pointsIn(1)];
    this.stages = [new Float32Array(sites.length * 4)];
    this.last = { swell: 1, steps: new Float32Array(sites.length * 4) };
  }

  get jostles() {
    return this.sites.length <= MOST_TOWERS;
  }

  /** Four numbers a tower: its step along x and z in the terrain, then in the tree. The next call overwrites them. */
  stepsAt(swell: number): Float32Array {
    const { last } = this;
    if (swell === last.swell || !this.jostles) return last.steps;
    const stage = Math.floor(Math.log(swell) / Math.log(GROWTH));
    const share = (swell / GROWTH ** stage - 1) / (GROWTH - 1);
    const [from, to] = [this.stage(stage), this.stage(stage + 1)];
    from.forEach((step, at) => {
      last.steps[at] = step * (1 - share) + (to[at] ?? 0) * share;
    });
    last.swell = swell;
    return last.steps;
  }

  /** Each stage starts from the one before, so neighbours keep their sides while the camera draws back. */
  private stage(index: number): Float32Array {
    while (this.stages.length <= index) {
      const steps = new Float32Array(this.sites.length * 4);
      this.views.forEach((points, view) => {
        for (let round = 0; round < ROUNDS_PER_STAGE && pushApart(points, GROWTH ** this.stages.length); round++);
        for (const { x, z, tower } of points) {
          const lot = (this.sites[tower] ?? 0) * 4 + view * 2;
          steps.set([x - (this.plan.places[lot] ?? 0), z - (this.plan.places[lot + 1] ?? 0)], tower * 4 + view * 2);
        }
      });
      this.stages.push(steps);
    }
    return this.stages[index] as Float32Array;
  }
}

const isInside = ({ x, z }: Point, land: Rect) =>
  x > land.x && x < land.x + land.w && z > land.z && z < land.z + land.d;

/** Says whether any two were nearer than the gap. */
function pushApart(points: readonly Point[], gap: number): boolean {
  const cells = new Map<number, Point[]>();
  let crowded = false;
  for (const own of points) {
    const cell = Math.floor(own.z / gap) * ROW + Math.floor(own.x / gap);
    for (const offset of CELLS_AROUND) {
      for (const other of cells.get(cell + offset) ?? []) {
        // The nudge lets a straight row buckle, which it must to stay near its lots.
        const x = own.x - other.x + 0.1 * gap * Math.sin(own.arrival.rank);
        const z = own.z - other.z + 0.1 * gap * Math.cos(own.arrival.rank);
        const overlap = gap - Math.sqrt((own.x - other.x) ** 2 + (own.z - other.z) ** 2);
        if (overlap < gap * 0.02) continue;
        const push = (overlap * 0.6) / Math.sqrt(x * x + z * z);
        // Points come in order of arrival, so `other` is never the later one.
        const yields = other.arrival.wave === own.arrival.wave;
        const share = yields ? push : push * ALONE;
        shove(own, x * share, z * share, gap / 2);
        if (yields) shove(other, -x * push, -z * push, gap / 2);
        crowded = true;
      }
    }
    if (!cells.get(cell)?.push(own)) cells.set(cell, [own]);
  }
  return crowded;
}

function shove(point: Point, x: number, z: number, margin: number) {
  const { shore } = point;
  // One that stands nearer to the water already may stay there.
  const along = (from: number, by: number, start: number, length: number) =>
    Math.min(Math.max(from + by, Math.min(from, start + margin)), Math.max(from, start + length - margin));
  point.x = shore ? along(point.x, x, shore.x, shore.w) : point.x + x;
  point.z = shore ? along(point.z, z, shore.z, shore.d) : point.z + z;
}
