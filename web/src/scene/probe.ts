import type { Touch } from '@nightwalk/schema';
import { Vector3 } from 'three';
import { FLOOR, floorOfLine, unpackFloor } from './model/floors.ts';
import { type Lights, pointOnArc } from './model/lights.ts';
import { FLAG, LOOK } from './model/looks.ts';
import { pick } from './model/picking.ts';
import { pathOf, siteOf } from './model/plan.ts';
import type { Pixel, Space } from './model/space.ts';
import type { Label } from './overlay/labels.ts';
import type { Outline, Overlay } from './overlay/overlay.ts';
import type { SideBadge } from './overlay/side-badges.ts';

/** What the map has drawn, for tests, which cannot look into a canvas. It is the canvas's `probe`, and changes nothing. */
export interface MapProbe {
  /** Where a click hits the file's roof, or the floor that holds a line. Nothing while that is hidden. */
  locate(path: string, line?: number): Pixel | undefined;
  /** Read from the buffers that the GPU is given. */
  drawn(path: string): DrawnFile | undefined;
  labels(): readonly Label[];
  /** In a comparison, the badges on the roofs. */
  badges(): (SideBadge & { path: string })[];
  /** The paths of the files that are outlined. */
  outlined(): Partial<Record<Outline, string>>;
  /** The paths at both ends of each line from a new file. */
  ties(): [from: string, to: string][];
  agents(): (Pixel & { agent: number; colour: string })[];
  /** The middle of the arc that each agent flew last. */
  trails(): (Pixel & { colour: string })[];
  stats(): MapStats;
}

export interface DrawnFile {
  touch: Touch | undefined;
  guess: boolean;
  ghost: boolean;
  failed: boolean;
  made: boolean;
  visits: number;
  /** The touch that each floor shows, from the top. */
  floors: (Touch | undefined)[];
  /** The middle of its roof, hidden or not, and its width in pixels. */
  roof: Pixel;
  width: number;
}

export interface MapStats {
  /** Nothing moves, and no frame is waiting. */
  settled: boolean;
  /** Of the city; repainting an outline does not count. */
  frames: number;
  /** These two are of the last frame. */
  calls: number;
  triangles: number;
}

const TOUCHES = [undefined, 'hit', 'read', 'edit'] as const;
const SPREAD = [0, -0.2, 0.2, -0.38, 0.38];

export function createProbe(space: Space, lights: Lights, overlay: Overlay, stats: () => MapStats): MapProbe {
  return {
    stats,
    labels: () => overlay.labels,
    badges: () => overlay.badges.map((badge) => ({ ...badge, path: pathOf(space.plan, badge.site) })),
    outlined: () => Object.fromEntries(overlay.outlined.map(({ as, site }) => [as, pathOf(space.plan, site)])),
    ties: () => lights.ties.map(({ from, to }) => [pathOf(space.plan, from), pathOf(space.plan, to)]),
    locate(path, line) {
      const site = siteOf(space.plan, path);
      return site === undefined ? undefined : locate(space, site, line);
    },
    drawn(path) {
      const site = siteOf(space.plan, path);
      if (site === undefined) return undefined;
      const { skyline } = space;
      const [tower, { x, z, w, h }] = [space.towerOf(site), space.box(site)];
      const [flags, at] = [skyline.flags(tower), tower * LOOK.words];
      const floorAt = (_: unknown, floor: number) => TOUCHES[unpackFloor(skyline.words, at, floor) & FLOOR.level];
      return {
        touch: TOUCHES[flags & FLAG.level],
        guess: (flags & FLAG.guess) > 0,
        ghost: (flags & FLAG.ghost) > 0,
        failed: (flags & FLAG.failed) > 0,
        made: (flags & FLAG.made) > 0,
        visits: skyline.words[at + LOOK.visits] ?? 0,
        floors: Array.from({ length: skyline.floors(tower) }, floorAt),
        roof: space.project(x, h, z),
        width: w * space.scale,
      };
    },
    trails: () =>
      lights.arcs
        .filter(({ strengths }) => strengths[1] > 0.9)
        .map(({ from, to, colour }) => ({ colour, ...space.project(...pointOnArc(from, to, 0.5).toArray()) })),
    agents: () => lights.agents.map(({ agent, colour, at }) => ({ agent, colour, ...space.project(at.x, at.y, at.z) })),
  };
}

function locate(space: Space, site: number, line: number | undefined): Pixel | undefined {
  const { x, z, w, d, h } = space.box(site);
  const tower = space.towerOf(site);
  const [floors, length] = [space.skyline.floors(tower), space.skyline.state(tower)?.length ?? 0];
  const onRoof = SPREAD.flatMap((i) => SPREAD.map((k) => new Vector3(x + i * w, h, z + k * d)));
  const y = h * (1 - (floorOfLine(line ?? 1, length, floors) + 0.5) / floors);
  const towardsEye = space.camera.position.clone().sub({ x, y, z });
  const onFloor = SPREAD.flatMap((i) => [
    new Vector3(x + i * w, y, z + (Math.sign(towardsEye.z) * d) / 2),
    new Vector3(x + (Math.sign(towardsEye.x) * w) / 2, y, z + i * d),
  ]);
  // Whole pixels, since that is where a pointer can be.
  const pixels = (line === undefined ? onRoof : onFloor)
    .map((point) => space.project(point.x, point.y, point.z))
    .map((pixel) => ({ x: Math.round(pixel.x), y: Math.round(pixel.y) }))
    .filter((pixel) => pixel.x >= 0 && pixel.x < space.width && pixel.y >= 0 && pixel.y < space.height);
  const lit =
    line !== undefined && space.skyline.state(tower)?.spans.some((span) => span.first <= line && line <= span.last);
  return pixels.find((pixel) => {
    const hit = pick(space, pixel);
    return hit?.site === site && (hit.lines !== undefined) === Boolean(lit);
  });
}
