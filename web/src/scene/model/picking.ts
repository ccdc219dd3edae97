import type { LineRange } from '@nightwalk/schema';
import type { Vector3 } from 'three';
import { litLines } from './floors.ts';
import { type Box, newBox, type Pixel, type Space } from './space.ts';

export interface Pick {
  site: number;
  /** Those of the lit floor that was hit. */
  lines?: LineRange;
}

/** How near to a building a pointer may miss, in pixels. */
const SLACK = 3;
/** No dark building is higher, nor wider. */
const LOW_HEIGHT = 0.4;
const LOW_REACH = 0.5;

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
  space.skyline.towers.sites.forEach(test);
  forLowSitesAlong(space, sight, slack, test);
  if (hit.site < 0) return nearMiss.site < 0 ? undefined : { site: nearMiss.site };

  const tower = space.towerOf(hit.site);
  const state = space.skyline.state(tower);
  const belowRoof = 1 - (eye.y + sight.y * hit.distance) / space.box(hit.site, box).h;
  if (!state || belowRoof < 1e-6) return { site: hit.site };
  const floors = space.skyline.floors(tower);
  return { site: hit.site, lines: litLines(state, Math.min(floors - 1, Math.floor(belowRoof * floors)), floors) };
}

/** Dark buildings are low, so only those near where the sight meets the ground can be in its way. */
function forLowSitesAlong(space: Space, sight: Vector3, slack: number, visit: (site: number) => void) {
  if (sight.y >= 0) return;
  const { morph, plan, camera } = space;
  const middle = camera.position.clone().addScaledVector(sight, (LOW_HEIGHT / 2 - camera.position.y) / sight.y);
  const reach = LOW_REACH + slack + (LOW_HEIGHT / 2 + slack) / -sight.y;
  const { places } = plan;
  for (let at = 0; at < places.length; at += 4) {
    if (Math.abs((places[at] ?? 0) * (1 - morph) + (places[at + 2] ?? 0) * morph - middle.x) > reach) continue;
    if (Math.abs((places[at + 1] ?? 0) * (1 - morph) + (places[at + 3] ?? 0) * morph - middle.z) <= reach)
      visit(at / 4);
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
