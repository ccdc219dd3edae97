import { MathUtils, Vector3 } from 'three';
import type { Insets, ViewKind } from '../map-view.ts';
import { blockOf, grown, QUAY, type Rect } from '../model/plan.ts';
import { type Box, cornersOf, type Space } from '../model/space.ts';
import { type Angles, frame, type Opening, type Pose, shareInSight } from './framing.ts';

/** What a shot must show, given how much the towers swell at its distance. */
type Subject = (swell: number) => Vector3[];

const DEGREE = Math.PI / 180;
/** The angles that the first camera chooses from. It prefers to stand on the right. */
const ANGLES = {
  terrain: { yaws: [14, 22, 30, 38, -16, -26, -36], pitches: [30, 36, 42] },
  tree: { yaws: [20], pitches: [44, 51, 58, 64] },
};
const SIDE_MARGIN = 16;
/**
 * What a shot spends on the subject's surroundings, by the `pixels` that are clear on the panel's shorter side.
 * The `margin` is in pixels too, and leaves room for a label above.
 */
const ROOMY = { pixels: 360, margin: 20, neighbourhood: 7, standBack: 1.4 };
const CRAMPED = { pixels: 140, margin: 13, neighbourhood: 2, standBack: 1.05 };
/** How much farther than for the files read and edited the camera goes to show the whole map, or all that is lit. */
const WORTH_SHOWING = { ground: 1.3, lit: 1.7 };
/** The turns that may bring a file out from behind a tower, and the share of it that each degree must uncover. */
const TURNS = [0, 20, -20, 40, -40, 65, -65];
const WORTH_TURNING = 0.005;
const MOST_SAMPLES = 60;
const COMPASS = Array.from({ length: 16 }, (_, at) => new Vector3().setFromCylindricalCoords(1, (at * Math.PI) / 8, 0));

/** Works out the poses that show things well in a view. */
export class Shots {
  private readonly morph: number;
  private readonly opening: Opening;
  /** The width of the ground that is shown with any subject, in lots. */
  private readonly neighbourhood: number;
  /** One file is shown from this much farther than would just hold it. */
  private readonly standBack: number;

  constructor(
    private readonly space: Space,
    private readonly view: ViewKind,
    { top, right, bottom, left }: Insets,
  ) {
    this.morph = view === 'tree' ? 1 : 0;
    const [width, height] = [space.width - left - right, space.height - top - bottom];
    const room = MathUtils.smoothstep(Math.min(width, height), CRAMPED.pixels, ROOMY.pixels);
    const afforded = (what: keyof typeof ROOMY) => MathUtils.lerp(CRAMPED[what], ROOMY[what], room);
    const half = (pixels: number) => Math.max(40, pixels) / 2 / space.focalLength;
    this.opening = { x: half(width - 2 * SIDE_MARGIN), y: half(height - 2 * afforded('margin')) };
    this.neighbourhood = afforded('neighbourhood');
    this.standBack = afforded('standBack');
  }

  /** All the activity. Unless told, from the side on which it best fills the panel and hides least of itself. */
  home(side?: Angles): Pose {
    const { plan, skyline } = this.space;
    const reaching = (level: number) =>
      skyline.towers.sites.filter((_, tower) => skyline.finally(tower).level >= level);
    const inRepository = (site: number) => site < plan.replay.files.count;
    const [worked, lit] = [reaching(2).filter(inRepository), reaching(1)];
    const towers = this.boxes(worked.length ? worked : lit.filter(inRepository));
    const needsWhole = this.view === 'tree' || towers(1).length === 0;

    const ground = this.ground();
    const islet = plan.islet ? cornersOf(boxOver(grown(plan.islet[this.view], QUAY))) : [];
    const active: Subject = (swell) => [...towers(swell).flatMap(cornersOf), ...(needsWhole ? ground : [])];
    const merit = (shot: Pose & { fill: number }) => {
      const standing = towers(this.space.swellAt(shot.distance));
      const inSight = shareInSight(standing, standing, shot);
      return (shot.fill ** 0.5 * inSight ** 1.5) / shot.distance / (shot.yaw > 0 ? 1 : 1.05);
    };
    const { yaws, pitches } = ANGLES[this.view];
    const sides = side
      ? [side]
      : yaws.flatMap((yaw) => pitches.map((pitch) => ({ yaw: yaw * DEGREE, pitch: pitch * DEGREE })));
    const best = (subject: Subject) =>
      bestOf(
        sides.map((angles) => this.shoot(subject, angles)),
        merit,
      );
    const least = best(active);

    const seen = this.sites(lit);
    const wider: [Subject, number][] = [
      [(swell) => [...active(swell), ...seen(swell), ...islet, ...ground], WORTH_SHOWING.ground],
      [(swell) => [...active(swell), ...seen(swell), ...islet], WORTH_SHOWING.lit],
      [(swell) => [...active(swell), ...ground], WORTH_SHOWING.ground],
    ];
    for (const [subject, worth] of wider) {
      const shot = best(subject);
      if (shot.distance <= least.distance * worth) return shot;
    }
    return least;
  }

  /** One file, from as near to these angles as it can be seen. */
  visiting(site: number, { yaw, pitch }: Angles): Pose {
    const { space, morph } = this;
    const { skyline } = space;
    const swell = space.swellAt(this.site(site, { yaw, pitch }).distance);
    const boxOf = (own: number) => space.boxAs(own, skyline.height(space.towerOf(own)), morph, swell);
    const [box, towers] = [boxOf(site), skyline.towers.sites.map(boxOf)];
    const turned = (turn: number) => ({ yaw: yaw + turn * DEGREE, pitch });
    const merit = (turn: number) => shareInSight([box], towers, turned(turn)) - Math.abs(turn) * WORTH_TURNING;
    return this.site(site, turned(bestOf(TURNS, merit)));
  }

  private site(site: number, angles: Angles): Pose {
    const shot = this.shoot(this.sites([site]), angles);
    return { ...shot, distance: shot.distance * this.standBack };
  }

  group(sites: readonly number[], angles: Angles): Pose {
    return this.shoot(this.sites(sites), angles);
  }

  folder(dir: number, angles: Angles): Pose {
    const { replay } = this.space.plan;
    const prefix = dir === 0 ? '' : `${replay.dirs.path[dir]}/`;
    const inside = this.sites(replay.files.path.flatMap((path, file) => (path.startsWith(prefix) ? file : [])));
    const block = blockOf(replay, dir);
    const ground = this.view === 'terrain' && block.w > 0 ? cornersOf(boxOver(block)) : [];
    return this.shoot((swell) => [...inside(swell), ...ground], angles);
  }

  /** Keeps the site in sight, from no farther than shows its neighbourhood. Short hops leave the camera still. */
  following(site: number, from: Pose): Pose {
    const near = this.site(site, from);
    const distance = Math.max(near.distance, Math.min(from.distance, near.distance * 1.8));
    const spare = (distance - near.distance / this.standBack) * Math.min(this.opening.x, this.opening.y);
    const stays = near.target.distanceTo(from.target) < spare * 0.8;
    return { ...near, distance, target: stays ? from.target : near.target };
  }

  private shoot(subject: Subject, { yaw, pitch }: Angles) {
    const attempt = (swell: number) =>
      frame(withNeighbourhood(subject(swell), this.neighbourhood), yaw, pitch, this.opening);
    let shot = attempt(1);
    for (let round = 0; round < 2 && this.space.swellAt(shot.distance) > 1; round++) {
      shot = attempt(this.space.swellAt(shot.distance));
    }
    return shot;
  }

  private sites(sites: readonly number[]): Subject {
    const boxes = this.boxes(sites);
    return (swell) => boxes(swell).flatMap(cornersOf);
  }

  /** The buildings as the session leaves them, spires and all. */
  private boxes(sites: readonly number[]): (swell: number) => Box[] {
    const { space, morph } = this;
    const sample = sites.length > MOST_SAMPLES ? this.sampleOf(sites) : sites;
    return (swell) =>
      sample.map((site) => {
        const rise = space.skyline.finally(space.towerOf(site)).height;
        const box = space.boxAs(site, rise, morph, swell);
        return { ...box, h: box.h + (rise ? 0.7 * swell : 0) };
      });
  }

  /** An even sample, and the outermost site in each direction. */
  private sampleOf(sites: readonly number[]): number[] {
    const { places } = this.space.plan;
    const outermost = COMPASS.map(({ x, z }) => {
      const reach = (site: number) =>
        x * (places[site * 4 + this.morph * 2] ?? 0) + z * (places[site * 4 + this.morph * 2 + 1] ?? 0);
      return sites.reduce((best, site) => (reach(site) > reach(best) ? site : best));
    });
    const stride = Math.ceil(sites.length / MOST_SAMPLES);
    return [...outermost, ...sites.filter((_, index) => index % stride === 0)];
  }

  private ground(): Vector3[] {
    const { city, annex = city, tree, replay } = this.space.plan;
    if (this.view === 'terrain')
      return [grown(city, QUAY), annex].flatMap((land) =>
        cornersOf({ ...boxOver(land), h: replay.steps.length ? 0 : 1.5 }),
      );
    return COMPASS.map((direction) => direction.clone().multiplyScalar(tree.outerRadius * 1.02));
  }
}

const boxOver = ({ x, z, w, d }: Rect): Box => ({ x: x + w / 2, z: z + d / 2, w, d, h: 0 });

function withNeighbourhood(points: Vector3[], side: number): Vector3[] {
  const { x, z } = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length || 1);
  const reach = side / 2;
  const sides = [
    new Vector3(reach, 0, 0),
    new Vector3(-reach, 0, 0),
    new Vector3(0, 0, reach),
    new Vector3(0, 0, -reach),
  ];
  return [...points, ...sides.map((offset) => offset.add({ x, y: 0, z }))];
}

/** Of options that are equally good, the first. */
function bestOf<T>(options: readonly T[], meritOf: (option: T) => number): T {
  const rated = options.map((option) => ({ option, merit: meritOf(option) }));
  return rated.reduce((most, other) => (other.merit > most.merit ? other : most)).option;
}
