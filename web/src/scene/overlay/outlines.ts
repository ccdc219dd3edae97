// The lines to draw round a building, given its corners on screen, and round a folder, on the ground.
import type { Rect } from '../model/plan.ts';
import type { Pixel } from '../model/space.ts';

const LONGEST_ARM = 10;
const RING = { radius: 0.5, sides: 24 };

export function silhouette(corners: Pixel[]): Pixel[][] {
  const around = hull(corners);
  return [[...around, ...around.slice(0, 1)]];
}

/** Like a viewfinder's, so that they can be told from a silhouette on the same building. */
export function brackets(corners: Pixel[]): Pixel[][] {
  const ends = (values: number[]) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const arm = Math.min(LONGEST_ARM, (most - least) / 3);
    return [
      { at: least, arm },
      { at: most, arm: -arm },
    ];
  };
  return ends(corners.map(({ x }) => x)).flatMap(({ at: x, arm: across }) =>
    ends(corners.map(({ y }) => y)).map(({ at: y, arm: down }) => [
      { x: x + across, y },
      { x, y },
      { x, y: y + down },
    ]),
  );
}

export const edgeOf = ({ x, z, w, d }: Rect) => [
  { x, z },
  { x: x + w, z },
  { x: x + w, z: z + d },
  { x, z: z + d },
  { x, z },
];

export function ringRound({ x, z }: Pick<Rect, 'x' | 'z'>) {
  return Array.from({ length: RING.sides + 1 }, (_, side) => {
    const angle = (2 * Math.PI * side) / RING.sides;
    return { x: x + RING.radius * Math.cos(angle), z: z + RING.radius * Math.sin(angle) };
  });
}

/** The convex hull, by Andrew's monotone chain. */
function hull(points: Pixel[]): Pixel[] {
  const chain = (ordered: Pixel[]) => {
    const kept: Pixel[] = [];
    for (const c of ordered) {
      for (let [a, b] = kept.slice(-2); a && b; [a, b] = kept.slice(-2)) {
        if ((b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)) break;
        kept.pop();
      }
      kept.push(c);
    }
    return kept.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [...chain(sorted), ...chain(sorted.toReversed())];
}
