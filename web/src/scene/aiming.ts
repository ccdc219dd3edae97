import { BADGE_SIDE } from './annotations.ts';
import type { MapHit } from './map-view.ts';
import { pick } from './model/picking.ts';
import { blockOf, pathOf } from './model/plan.ts';
import type { Pixel, Space } from './model/space.ts';
import type { Label } from './overlay/labels.ts';
import { covers } from './overlay/placement.ts';

/** What a click would hit, and what is outlined to say so. */
export interface Aim {
  hit: MapHit;
  site?: number;
  dir?: number;
}

/** A finding's badge, or else a building. */
export function aimAtFile(space: Space, labels: readonly Label[], at: Pixel): Aim | undefined {
  const { pin } = labels.find(({ pin, area }) => pin && covers(area, at) && at.x < area.left + BADGE_SIDE) ?? {};
  if (pin) return { hit: { kind: 'finding', finding: pin.finding, path: pin.path } };
  const { site, lines } = pick(space, at) ?? {};
  if (site === undefined) return undefined;
  const inside = site < space.plan.replay.files.count;
  return {
    site,
    hit: inside ? { kind: 'file', file: site, lines } : { kind: 'outside', path: pathOf(space.plan, site) },
  };
}

/** The folder of a sign, a building or the ground. A file at the top has no folder, and stands for itself. */
export function aimAtFolder(space: Space, labels: readonly Label[], at: Pixel): Aim | undefined {
  const { files } = space.plan.replay;
  const signed = labels.find(({ dir, area }) => dir !== undefined && covers(area, at))?.dir;
  const site = signed === undefined ? pick(space, at)?.site : undefined;
  const dir = signed ?? (site === undefined ? blockUnder(space, at) : files.dir[site]);
  if (dir) return { dir, hit: { kind: 'folder', dir } };
  return site !== undefined && site < files.count ? { site, hit: { kind: 'file', file: site } } : undefined;
}

/** The innermost. The tree has no blocks. */
function blockUnder(space: Space, at: Pixel): number | undefined {
  const { replay } = space.plan;
  const [eye, sight] = [space.camera.position, space.sightThrough(at)];
  if (space.morph > 0 || sight.y >= 0) return undefined;
  const ground = sight.multiplyScalar(-eye.y / sight.y).add(eye);
  const dir = replay.dirs.path.findLastIndex((_, dir) => {
    const { x, z, w, d } = blockOf(replay, dir);
    return ground.x > x && ground.x < x + w && ground.z > z && ground.z < z + d;
  });
  return dir < 0 ? undefined : dir;
}
