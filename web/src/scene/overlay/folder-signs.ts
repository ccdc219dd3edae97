import { t } from '../../text/strings.ts';
import { blockOf, grown, QUAY, type Rect } from '../model/plan.ts';
import type { Pixel, Space } from '../model/space.ts';
import { toGround } from '../model/tree-layout.ts';
import { centredOn, type Size, type Spot } from './placement.ts';

export interface FolderSign {
  key: string;
  /** A district is a folder in which much happens, or one at the top. */
  kind: 'district' | 'folder';
  text: string;
  dir?: number;
  /** Best first. */
  placesFor(size: Size): Spot[];
}

interface Folder {
  dir: number;
  block: Rect;
  /** The side of the outermost block that its sign names, and the stretch of the tree's ring that it has. */
  side: number;
  arc: number;
  /** The share of the session's towers that stand in it. */
  busy: number;
  path: string[];
  /** Its sign also names the folders that it nearly fills. `parent` is the one round them all. */
  names: number;
  parent: number;
}

/** A folder with this share of the towers gets its name even when they hide all its kerbs. */
const BUSY = 0.12;
/** A folder is named once it is this many pixels across. A busy one is named sooner. */
const LEAST_PIXELS = { quiet: 70, busy: 26, arc: 42 };
/** The folders in a quiet folder are named once that is this many pixels across. */
const OPEN_PIXELS = 380;
/** A folder with this share of its parent's files is the same place to the eye. */
const NEARLY_ALL = 0.85;
const ROOM_PER_SIGN = 24_000;
/** Where along a kerb a sign may stand, from its left end to its right. */
const ALONG_KERB = [0, 0.5, 1, 0.25, 0.75];
/** Signs along steeper kerbs would be hard to read. */
const STEEPEST = 0.75;

/** The folders that are worth naming in the view. */
export class FolderSigns {
  /** The busiest first, then the largest. */
  private readonly folders: Folder[];

  constructor(private readonly space: Space) {
    const { replay, tree } = space.plan;
    const { sites } = space.skyline.towers;
    const towersIn = new Map<number, number>();
    for (const site of sites) {
      for (let dir = replay.files.dir[site] ?? 0; dir > 0; dir = replay.dirs.parent[dir] ?? 0) {
        towersIn.set(dir, (towersIn.get(dir) ?? 0) + 1);
      }
    }
    const weight = (dir: number) => tree.nodes[dir]?.weight ?? 0;
    const parentOf = (dir: number) => replay.dirs.parent[dir] ?? 0;
    const fillsParent = (dir: number) => parentOf(dir) > 0 && weight(dir) >= weight(parentOf(dir)) * NEARLY_ALL;
    const dirs = [...replay.dirs.path.keys()].filter((dir) => dir > 0 && weight(dir) > 0);
    const filled = new Set(dirs.filter(fillsParent).map(parentOf));
    this.folders = dirs
      .filter((dir) => !filled.has(dir))
      .map((dir) => {
        let [outermost, names] = [dir, 1];
        for (; fillsParent(outermost); names++) outermost = parentOf(outermost);
        const busy = (towersIn.get(dir) ?? 0) / (sites.length || 1);
        const path = replay.dirs.path[dir]?.split('/') ?? [];
        const { w, d } = blockOf(replay, outermost);
        const [side, arc] = [Math.sqrt(w * d), (tree.nodes[dir]?.span ?? 0) * tree.innerRadius];
        return { dir, block: blockOf(replay, dir), side, arc, busy, path, names, parent: parentOf(outermost) };
      })
      .sort((a, b) => b.busy - a.busy || weight(b.dir) - weight(a.dir));
  }

  /** None while the view changes. */
  inSight(): FolderSign[] {
    const { space } = this;
    if (space.morph > 0 && space.morph < 1) return [];
    const most = (space.width * space.height) / ROOM_PER_SIGN;
    const found: { folder: Folder; placesFor: FolderSign['placesFor'] }[] = [];
    const { scale, morph } = space;
    const isLarge = ({ side, arc, busy }: Folder) =>
      morph
        ? busy > 0.03 || arc * scale >= LEAST_PIXELS.arc
        : side * scale >= LEAST_PIXELS[busy > 0.03 ? 'busy' : 'quiet'];
    for (const folder of this.folders) {
      if (found.length >= most) break;
      if (!isLarge(folder)) continue;
      const placesFor = space.morph ? this.inTree(folder) : this.inTerrain(folder);
      if (placesFor) found.push({ folder, placesFor });
    }
    const signs = found.map(({ folder, placesFor }): FolderSign => {
      const { dir, path, names, parent, busy } = folder;
      const shared = found.some((other) => other.folder !== folder && other.folder.path.at(-1) === path.at(-1));
      // On a slant, a slash with no room round it would pass for a letter.
      const text = space.morph
        ? `${path.slice(-names).join('/')}/`
        : path.slice(-Math.max(names, shared ? 2 : 1)).join(' / ');
      return { key: `dir ${dir}`, kind: parent === 0 || busy >= BUSY ? 'district' : 'folder', text, dir, placesFor };
    });
    return [...this.trunk(), ...this.islet(), ...signs];
  }

  private inTerrain({ block, busy, parent }: Folder) {
    const { space } = this;
    const closed = parent > 0 && (space.plan.replay.dirs.w[parent] ?? 0) * space.scale < OPEN_PIXELS;
    if (busy === 0 && closed) return undefined;
    const kerbs = this.kerbsOf(block);
    if (kerbs.length === 0) return undefined;
    // Inside its block, or it would seem to name the one across the street.
    return (size: Size) => [
      ...kerbs.flatMap((kerb) => alongKerb(kerb, size, kerb.near ? -1 : 1)),
      ...(busy >= BUSY ? kerbs.flatMap((kerb) => (kerb.near ? offCorners(kerb, size) : [])) : []),
    ];
  }

  private inTree({ dir }: Folder) {
    const { space } = this;
    const node = space.plan.tree.nodes[dir];
    if (!node) return undefined;
    const { x, z } = toGround(node);
    const fork = space.project(x, 0, z);
    if (!(fork.x > 0 && fork.x < space.width && fork.y > 0 && fork.y < space.height)) return undefined;
    return (size: Size) => [11, -11, 0].map((down) => centredOn({ x: fork.x, y: fork.y + down }, size));
  }

  private trunk(): FolderSign[] {
    const { space } = this;
    const { x, y } = space.project(0, 0, 0);
    const text = space.plan.replay.header.root.name;
    const placesFor = (size: Size) => [centredOn({ x, y: y - 12 }, size)];
    return space.morph ? [{ key: 'trunk', kind: 'district', text, placesFor }] : [];
  }

  private islet(): FolderSign[] {
    const rect = this.space.plan.islet?.[this.space.morph ? 'tree' : 'terrain'];
    const [kerb] = rect ? this.kerbsOf(grown(rect, QUAY / 2)) : [];
    if (!kerb) return [];
    const placesFor = (size: Size) =>
      [0, 1, -1].flatMap((side) =>
        [0.9, 1.6, -0.5].map((down) => {
          const x =
            (kerb.from.x + kerb.to.x + side * (kerb.to.x - kerb.from.x + size.width * (down < 0 ? 1.2 : 0.3))) / 2;
          return centredOn({ x, y: (kerb.from.y + kerb.to.y) / 2 + down * size.height }, size);
        }),
      );
    return [{ key: 'islet', kind: 'district', text: t.file.outside, placesFor }];
  }

  /** The parts on screen of the sides that a sign can stand along: near before far, and level before steep. */
  private kerbsOf({ x, z, w, d }: Rect): Kerb[] {
    const { space } = this;
    const corners = [
      space.project(x, 0, z + d),
      space.project(x + w, 0, z + d),
      space.project(x + w, 0, z),
      space.project(x, 0, z),
    ];
    return corners
      .flatMap((start, index) => {
        const end = corners[(index + 1) % 4] ?? start;
        const slope = (end.y - start.y) / (end.x - start.x);
        const at = (x: number) => ({ x, y: start.y + (x - start.x) * slope });
        const from = at(Math.max(Math.min(start.x, end.x), 0));
        const to = at(Math.min(Math.max(start.x, end.x), space.width));
        const onScreen = from.x < to.x && Math.max(from.y, to.y) > 0 && Math.min(from.y, to.y) < space.height;
        return onScreen && Math.abs(slope) < STEEPEST ? { from, to, slope, near: start.x < end.x } : [];
      })
      .sort((a, b) => Number(b.near) - Number(a.near) || Math.abs(a.slope) - Math.abs(b.slope));
  }
}

/** From left to right on screen. A near one has its block above it. */
interface Kerb {
  from: Pixel;
  to: Pixel;
  slope: number;
  near: boolean;
}

/** Places for a sign that runs along a kerb, above it (-1) or below (1). It may overhang a little. */
function alongKerb({ from, to, slope }: Kerb, size: Size, side: number): Spot[] {
  const stretch = Math.hypot(1, slope);
  const [width, height] = [size.width / stretch, size.height * stretch];
  const spare = to.x - from.x - width - size.height;
  if (spare < -0.45 * width) return [];
  return (spare > 0 ? ALONG_KERB : [0.5]).map((share) => {
    const along = (size.height + width) / 2 + spare * share;
    const middle = { x: from.x + along, y: from.y + along * slope + side * (height / 2 + 2.5) };
    return { ...centredOn(middle, { width, height }), slope };
  });
}

/** Places for a level sign, with a line that leads to an end of the kerb. */
function offCorners({ from, to }: Kerb, size: Size): Spot[] {
  return [12, 28].flatMap((reach) =>
    [from, to].map((anchor) => {
      const x = anchor.x + (anchor === from ? -1 : 1) * (reach + size.width / 2);
      return { ...centredOn({ x, y: anchor.y + reach * 0.6 + 4 }, size), anchor };
    }),
  );
}
