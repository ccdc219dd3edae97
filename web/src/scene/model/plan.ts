import { outsideAt } from '../../playback/queries.ts';
import type { Replay } from '../../playback/replay.ts';
import { timelineOf } from '../../playback/timeline.ts';
import { graft, layOutTree, type TreeLayout, toGround } from './tree-layout.ts';

export interface Rect {
  x: number;
  z: number;
  w: number;
  d: number;
}

/** Where everything stands in both views. A site is a file's id; the files outside the repository come after them. */
export interface Plan {
  readonly replay: Replay;
  readonly siteCount: number;
  /** Four numbers a site: x and z in the terrain, then in the tree. */
  readonly places: Float32Array;
  /** Four numbers a site: its building's width, depth and unvisited height, and a seed from 0 to 1. */
  readonly shapes: Float32Array;
  readonly city: Rect;
  /** Round the lots beyond the root's block, which the layout gives to files that found no room in their folder. */
  readonly annex: Rect | undefined;
  readonly tree: TreeLayout;
  readonly outside: readonly string[];
  /** The ground under the outside files. */
  readonly islet: { terrain: Rect; tree: Rect; columns: number } | undefined;
}

/** From the outermost lots to the water. */
export const QUAY = 0.55;
export const TALLEST_DARK = 4.5;

/** Where the islet lies off the tree: in a corner of the first view, which the ring leaves empty. */
const ISLET_ANGLE = 2.08;

/** With the plan of a replay that this one grew out of, every file keeps its place in the tree. */
export function planOf(replay: Replay, before?: Plan): Plan {
  const { files } = replay;
  const outside = outsideAt(replay, replay.steps.length).map((file) => file.path);
  const siteCount = files.count + outside.length;
  const [places, shapes] = [new Float32Array(siteCount * 4), new Float32Array(siteCount * 4)];
  const heightOf = replay.steps.length ? lowHeight : fullHeight;
  const tree = before ? graft(before.tree, replay.dirs, files) : layOutTree(replay.dirs, files);
  tree.leaves.forEach((leaf, file) => {
    const { x, z } = toGround(leaf);
    places.set([files.x[file] ?? 0, files.z[file] ?? 0, x, z], file * 4);
    shapes.set(shapeOf(files.path[file] ?? '', files.size[file] ?? 1, heightOf(files.lines[file] ?? 0)), file * 4);
  });

  const { city, annex } = landOf(replay);
  // Beside a large city, towers are drawn larger than their lots, and need more room.
  const pitch = Math.max(0.8, city.w / 28);
  // Once a second row has begun, more columns would move its files.
  const settled = before?.islet && before.outside.length > before.islet.columns ? before.islet.columns : undefined;
  const columns = settled ?? Math.ceil(Math.sqrt(outside.length * 3));
  const [w, d] = [Math.min(columns, outside.length) * pitch, Math.ceil(outside.length / columns) * pitch];
  const corner = toGround({ angle: ISLET_ANGLE, radius: tree.outerRadius + 1.2 * pitch });
  const islet = {
    terrain: { ...mooring(before?.islet?.terrain.x ?? middleOfActivity(replay) - w / 2, city, annex, pitch), w, d },
    tree: { ...(before?.islet?.tree ?? corner), w, d },
    columns,
  };
  outside.forEach((path, index) => {
    const [x, z] = [((index % columns) + 0.5) * pitch, (Math.floor(index / columns) + 0.5) * pitch];
    const site = files.count + index;
    places.set([islet.terrain.x + x, islet.terrain.z + z, islet.tree.x + x, islet.tree.z + z], site * 4);
    shapes.set(shapeOf(path, 0.7, lowHeight(0)), site * 4);
  });
  return { replay, siteCount, places, shapes, city, annex, tree, outside, islet: outside.length ? islet : undefined };
}

export function pathOf({ replay: { files }, outside }: Plan, site: number): string {
  return files.path[site] ?? outside[site - files.count] ?? '';
}

export function siteOf({ replay: { files }, outside }: Plan, path: string): number | undefined {
  return files.idOf.get(path) ?? (outside.includes(path) ? files.count + outside.indexOf(path) : undefined);
}

export function blockOf({ dirs }: Replay, dir: number): Rect {
  return { x: dirs.x[dir] ?? 0, z: dirs.z[dir] ?? 0, w: dirs.w[dir] ?? 0, d: dirs.d[dir] ?? 0 };
}

export const grown = ({ x, z, w, d }: Rect, by: number): Rect => ({
  x: x - by,
  z: z - by,
  w: w + 2 * by,
  d: d + 2 * by,
});

const lowHeight = (lines: number) => 0.1 + 0.1 * Math.min(3.5, Math.log10(lines + 1));

/** Where no tower will ever rise, the dark buildings make the skyline. */
const fullHeight = (lines: number) => Math.min(TALLEST_DARK, 0.12 + 0.062 * Math.sqrt(lines));

/** No two buildings are quite alike, and each keeps its looks from one session to the next. */
function shapeOf(path: string, lot: number, height: number): number[] {
  let hash = 2166136261;
  for (let at = 0; at < path.length; at++) hash = Math.imul(hash ^ path.charCodeAt(at), 16777619);
  const byte = (index: number) => ((hash >>> (8 * index)) & 255) / 256;
  return [lot * (0.58 + 0.18 * byte(1)), lot * (0.58 + 0.18 * byte(2)), height, byte(3)];
}

function landOf(replay: Replay): Pick<Plan, 'city' | 'annex'> {
  const root = blockOf(replay, 0);
  let [left, far, right, near] = [Infinity, Infinity, -Infinity, -Infinity];
  replay.files.x.forEach((x, file) => {
    const z = replay.files.z[file] ?? 0;
    if (x > root.x && x < root.x + root.w && z > root.z && z < root.z + root.d) return;
    [left, right] = [Math.min(left, x - 0.5), Math.max(right, x + 0.5)];
    [far, near] = [Math.min(far, z - 0.5), Math.max(near, z + 0.5)];
  });
  const beyond = left < right ? { x: left, z: far, w: right - left, d: near - far } : undefined;
  return root.w > 0 ? { city: root, annex: beyond } : { city: beyond ?? root, annex: undefined };
}

/** The islet lies off the near shore, as close to `x` as the annex allows. */
function mooring(x: number, city: Rect, annex: Rect | undefined, gap: number) {
  return { x: Math.max(x, annex ? annex.x + annex.w + QUAY + gap : city.x), z: city.z + city.d + QUAY + gap };
}

function middleOfActivity(replay: Replay): number {
  const touched = [...timelineOf(replay, undefined).keys()];
  return touched.reduce((sum, file) => sum + (replay.files.x[file] ?? 0), 0) / Math.max(1, touched.length);
}
