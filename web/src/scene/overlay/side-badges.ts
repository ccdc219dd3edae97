// In a comparison, each roof says whose work its tower is: by letter, shape and colour.
import { SIDES, type Side } from '../../playback/joint.ts';
import { fileAt } from '../../playback/queries.ts';
import { TOUCH_LEVEL } from '../../playback/spans.ts';
import { t } from '../../text/strings.ts';
import type { Pixel, Space } from '../model/space.ts';
import { agentColour } from '../palette.ts';

export interface SideBadge extends Pixel {
  site: number;
  side: Side;
  /** The other session went deeper into the file. */
  hollow: boolean;
}

const MOST_BADGES = 1500;
/** So many are kept off each other. */
const MOST_SPACED = 200;
const INK = '#0b1020';
/** In pixels. Below it a badge is a bare shape. */
const LEAST_LETTERED_RADIUS = 5;

export const badgeRadius = ({ towerPixels }: Space) =>
  Math.max(2, Math.min(towerPixels * 0.45, 6 + towerPixels / 25, 9));

/** Those of the towers that matter most come last, and so lie on top. */
export function sideBadgesOf(space: Space, playhead: number): SideBadge[] {
  const { replay } = space.plan;
  if (!replay.isJoint) return [];
  const radius = badgeRadius(space);
  const badges: SideBadge[] = [];
  for (const tower of space.skyline.ranking) {
    if (badges.length >= MOST_BADGES) break;
    const site = space.skyline.towers.sites[tower] ?? 0;
    const box = space.box(site);
    const { x, y } = space.project(box.x, box.h, box.z);
    if (!(x > 0 && x < space.width && y > 0 && y < space.height)) continue;
    const touches = SIDES.flatMap((side) => {
      const { touch } = fileAt(replay, site, playhead, side);
      return touch ? { side, level: TOUCH_LEVEL[touch] } : [];
    });
    const own = touches.map(({ side, level }) => {
      const aside = touches.length > 1 ? (side ? radius : -radius) : 0;
      return { site, side, x: x + aside, y, hollow: level < space.skyline.level(tower) };
    });
    const drop = radius >= LEAST_LETTERED_RADIUS && badges.length < MOST_SPACED ? dropToClear(own, badges, radius) : 0;
    for (const badge of own) badges.push({ ...badge, y: y + drop });
  }
  return badges.reverse();
}

/** How far a roof's badges slide down their tower, or else up, so as to cover no letter of another's. */
function dropToClear(own: readonly Pixel[], placed: readonly Pixel[], radius: number): number {
  const near = placed.filter(({ x }) => own.some((badge) => Math.abs(badge.x - x) < 2 * radius));
  const isClear = (drop: number) =>
    near.every(({ y }) => own.every((badge) => Math.abs(badge.y + drop - y) >= 2 * radius));
  return [0, 1, 2, 3, -1, -2].map((radii) => radii * radius).find(isClear) ?? 0;
}

export function paintSideBadges(
  pen: CanvasRenderingContext2D,
  badges: readonly SideBadge[],
  radius: number,
  family: string,
) {
  if (badges.length === 0) return;
  pen.save();
  Object.assign(pen, { font: `700 ${radius * 1.45}px ${family}`, letterSpacing: '0px', lineWidth: 1 });
  for (const { x, y, side, hollow } of badges) {
    const [ground, ink] = hollow ? [INK, agentColour(side)] : [agentColour(side), INK];
    Object.assign(pen, { fillStyle: ground, strokeStyle: ink }).beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, side ? radius / 4 : radius);
    pen.fill();
    pen.stroke();
    if (radius >= LEAST_LETTERED_RADIUS)
      Object.assign(pen, { fillStyle: ink }).fillText(t.compare.sides[side], x, y + 0.5);
  }
  pen.restore();
}
