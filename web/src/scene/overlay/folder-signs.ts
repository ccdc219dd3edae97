import { blockOf, QUAY, type Rect } from '../model/plan.ts';
import type { Pixel, Space } from '../model/space.ts';
import { toGround } from '../model/tree-layout.ts';

export interface FolderSign {
  key: string;
  /** A district is a folder in which much happens, or one at the top. */
  kind: 'district' | 'folder';
  text: string;
  /** Where its middle could be, best first. */
  spots: Pixel[];
}

interface Folder {
  dir: number;
  block: Rect;
  /** The share of the session's towers that stand in it. */
  busy: number;
  depth: number;
  parent: number;
}

/** A folder is named once it is this many pixels across. A busy one is named sooner. */
const LEAST_PIXELS = { quiet: 70, busy: 26 };
/** The folders in a quiet folder are named once that is this many pixels across. */
const OPEN_PIXELS = 380;
/** A folder with this share of its parent's files is the same place to the eye. */
const NEARLY_ALL = 0.85;
const ROOM_PER_SIGN = 26_000;
/** Along the near kerb first, like a street sign; then anywhere inside. As shares of the width and depth. */
const SPOTS = [
  [0.5, 1],
  [0.25, 1],
  [0.75, 1],
  [0.5, 0.75],
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
] as const;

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
    this.folders = replay.dirs.path
      .map((path, dir) => {
        const busy = (towersIn.get(dir) ?? 0) / (sites.length || 1);
        return {
          dir,
          block: blockOf(replay, dir),
          busy,
          depth: path.split('/').length,
          parent: replay.dirs.parent[dir] ?? 0,
        };
      })
      .filter(({ dir }) => dir > 0 && weight(dir) > 0)
      .filter(({ dir, parent }) => parent === 0 || weight(dir) < weight(parent) * NEARLY_ALL)
      .sort((a, b) => b.busy - a.busy || weight(b.dir) - weight(a.dir));
  }

  /** None while the view changes. */
  inSight(): FolderSign[] {
    const { space } = this;
    if (space.morph > 0 && space.morph < 1) return [];
    const most = (space.width * space.height) / ROOM_PER_SIGN;
    const found: { folder: Folder; spots: Pixel[] }[] = [];
    for (const folder of this.folders) {
      if (found.length >= most) break;
      const spots = space.morph ? this.inTree(folder) : this.inTerrain(folder);
      if (spots?.some(this.isOnScreen)) found.push({ folder, spots });
    }
    const paths = found.map(({ folder }) => space.plan.replay.dirs.path[folder.dir]?.split('/') ?? []);
    const signs = found.map(({ folder, spots }, index): FolderSign => {
      const path = paths[index] ?? [];
      const shared = paths.some((other) => other !== path && other.at(-1) === path.at(-1));
      const kind = folder.depth === 1 || folder.busy > 0.2 ? 'district' : 'folder';
      return {
        key: `dir ${folder.dir}`,
        kind,
        text: `${path.slice(shared && !space.morph ? -2 : -1).join('/')}/`,
        spots,
      };
    });
    return [...this.trunk(), ...signs, ...this.islet()];
  }

  private inTerrain({ block: { x, z, w, d }, busy, parent }: Folder): Pixel[] | undefined {
    const { space } = this;
    if (busy === 0 && parent > 0 && (space.plan.replay.dirs.w[parent] ?? 0) * space.scale < OPEN_PIXELS)
      return undefined;
    if (Math.sqrt(w * d) * space.scale < (busy > 0.03 ? LEAST_PIXELS.busy : LEAST_PIXELS.quiet)) return undefined;
    const middle = space.project(x + w / 2, 0, z + d / 2);
    const reach = (w + d) * space.scale;
    if (!(Math.abs(middle.x - space.width / 2) < space.width + reach)) return undefined;
    return SPOTS.map(([across, down]) => space.project(x + w * across, 0, z + d * down));
  }

  private inTree({ dir, busy }: Folder): Pixel[] | undefined {
    const { space } = this;
    const node = space.plan.tree.nodes[dir];
    const least = busy > 0.03 ? 0 : LEAST_PIXELS.quiet * 0.6;
    if (!node || node.span * space.plan.tree.innerRadius * space.scale < least) return undefined;
    const { x, z } = toGround(node);
    const fork = space.project(x, 0, z);
    return [0, 12, -12].map((down) => ({ x: fork.x, y: fork.y + down }));
  }

  private trunk(): FolderSign[] {
    const { space } = this;
    const { x, y } = space.project(0, 0, 0);
    const text = space.plan.replay.header.root.name;
    return space.morph ? [{ key: 'trunk', kind: 'district', text, spots: [{ x, y: y - 12 }] }] : [];
  }

  private islet(): FolderSign[] {
    const rect = this.space.plan.islet?.[this.space.morph ? 'tree' : 'terrain'];
    if (!rect) return [];
    const { x, y } = this.space.project(rect.x + rect.w / 2, 0, rect.z + rect.d + QUAY / 2);
    const aside = (rect.w / 2 + QUAY) * this.space.scale + 66;
    const spots = [
      { x, y: y + 12 },
      { x: x + aside, y },
      { x: x - aside, y: y - 12 },
    ];
    return [{ key: 'islet', kind: 'district', text: 'outside the repository', spots }];
  }

  private readonly isOnScreen = ({ x, y }: Pixel) => x > 0 && x < this.space.width && y > 0 && y < this.space.height;
}
