import type { LineRange } from '@nightwalk/schema';
import type { Vector3 } from 'three';
import { FLOOR_HEIGHT, litLines, MOST_FLOORS } from './floors.ts';
import { type Box, newBox, type Pixel, type Space } from './space.ts';

export interface Pick {
  site: number;
  /** Those of the lit floor that was hit. */
  lines?: LineRange;
}

/** How near to a building a pointer may miss, in pixels. */
const SLACK = 3;
/** No corner is farther from its building's middle. */
const BUILDING_RADIUS = 0.55;

/** The nearest building under a pixel; failing that, one that the pixel only just misses. */
export function pick(space: Space, pixel: Pixel): Pick | undefined {
  const [eye, sight] = [space.camera.position, space.sightThrough(pixel)];
  const slack = SLACK / space.scale;
  const box = newBox();
  let hit = { site: -1, distance: Number.POSITIVE_INFINITY };
  let nearMiss = hit;
  const test = (site: number) => {
    const loosely = entry(eye, sight, space.box(site, box), slack);
    if (loosely === Number.POSITIVE_INFINITY) return;
    if (loosely < nearMiss.distance) nearMiss = { site, distance: loosely };
    const distance = entry(eye, sight, box, 0);
    if (distance < hit.distance) hit = { site, distance };
  };
  forSitesUnder(space, sight, slack, test);
  if (space.crowd.jostles) space.skyline.towers.sites.forEach(test);
  if (hit.site < 0) return nearMiss.site < 0 ? undefined : { site: nearMiss.site };

  const tower = space.towerOf(hit.site);
  const state = space.skyline.state(tower);
  const belowRoof = 1 - (eye.y + sight.y * hit.distance) / space.box(hit.site, box).h;
  if (!state || belowRoof < 1e-6) return { site: hit.site };
  const floors = space.skyline.floors(tower);
  return { site: hit.site, lines: litLines(state, Math.min(floors - 1, Math.floor(belowRoof * floors)), floors) };
}

/** The sites whose lots are on the strip of ground that the sight passes over while it is lower than the tallest tower. */
function forSitesUnder(
  { morph, swell, plan, camera }: Space,
  sight: Vector3,
  slack: number,
  visit: (site: number) => void,
) {
  const eye = camera.position;
  const level = Math.max(1e-9, Math.hypot(sight.x, sight.z));
  const [aheadX, aheadZ] = [sight.x / level, sight.z / level];
  const reach = BUILDING_RADIUS * swell + slack * Math.SQRT2;
  const aheadAt = (height: number) => ((height - eye.y) / Math.min(sight.y, -1e-9)) * level;
  const [from, to] = [aheadAt(MOST_FLOORS * FLOOR_HEIGHT * swell + slack) - reach, aheadAt(-slack) + reach];
  const { places } = plan;
  const [eyeX, eyeZ] = [eye.x, eye.z];
  for (let at = 0; at < places.length; at += 4) {
    const x = (places[at] ?? 0) * (1 - morph) + (places[at + 2] ?? 0) * morph - eyeX;
    const z = (places[at + 1] ?? 0) * (1 - morph) + (places[at + 3] ?? 0) * morph - eyeZ;
    if (Math.abs(x * aheadZ - z * aheadX) > reach) continue;
    const ahead = x * aheadX + z * aheadZ;
    if (ahead >= from && ahead <= to) visit(at / 4);
  }
}

/** How far along the sight it enters a box grown by `slack`; infinite when it misses. */
function entry(eye: Vector3, sight: Vector3, box: Box, slack: number): number {
  const x = (box.x - eye.x) / sight.x;
  const y = (box.h / 2 - eye.y) / sight.y;
  const z = (box.z - eye.z) / sight.z;
  const acrossX = Math.abs((box.w / 2 + slack) / sight.x);
  const acrossY = Math.abs((box.h / 2 + slack) / sight.y);
  const acrossZ = Math.abs((box.d / 2 + slack) / sight.z);
  const enters = Math.max(x - acrossX, y - acrossY, z - acrossZ);
  return enters > 0 && enters <= Math.min(x + acrossX, y + acrossY, z + acrossZ) ? enters : Number.POSITIVE_INFINITY;
}
