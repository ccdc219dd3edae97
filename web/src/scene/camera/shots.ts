import { MathUtils, Vector3 } from 'three';
import type { Insets, ViewKind } from '../map-view.ts';
import { blockOf, grown, QUAY, type Rect } from '../model/plan.ts';
import { type Box, cornersOf, type Space } from '../model/space.ts';
import { frame, type Opening, type Pose } from './framing.ts';

type Angles = Pick<Pose, 'yaw' | 'pitch'>;
/** What a shot must show, given how much the towers swell at its distance. */
type Subject = (swell: number) => Vector3[];

const PITCHES = { terrain: [28, 32, 36, 40, 44, 48], tree: [46, 52, 58, 64] };
/** Pixels kept clear beside the subject, and above it for its labels. */
const MARGIN = { x: 16, y: 20 };
/** The width of the neighbourhood that is shown with any subject, in lots. */
const LEAST_SIDE = 7;
/** The whole map is shown when that takes no more than this much farther than its activity alone. */
const WORTH_SHOWING = 1.22;
/** One file is shown from this much farther than would just hold it. */
const STAND_BACK = 1.4;
const MOST_SAMPLES = 80;
const COMPASS = Array.from({ length: 16 }, (_, at) => new Vector3().setFromCylindricalCoords(1, (at * Math.PI) / 8, 0));

/** Works out the poses that show things well in a view. */
export class Shots {
  private readonly morph: number;
  private readonly opening: Opening;

  constructor(
    private readonly space: Space,
    private readonly view: ViewKind,
    { top, right, bottom, left }: Insets,
  ) {
    this.morph = view === 'tree' ? 1 : 0;
    const half = (pixels: number) => Math.max(40, pixels) / 2 / space.focalLength;
    this.opening = {
      x: half(space.width - left - right - 2 * MARGIN.x),
      y: half(space.height - top - bottom - 2 * MARGIN.y),
    };
  }

  /** All the activity of the session, from the angle at which it best fills the panel. */
  home(): Pose {
    const { plan, skyline } = this.space;
    const inRepository = (site: number) => site < plan.replay.files.count;
    const reaching = (level: number) =>
      skyline.towers.sites.filter((_, tower) => skyline.finally(tower).level >= level);
    const worked = reaching(2).filter(inRepository);
    const active = this.sites(worked.length ? worked : reaching(1).filter(inRepository));
    const islet = plan.islet ? cornersOf(boxOver(grown(plan.islet[this.view], QUAY))) : [];
    const lit = this.sites(reaching(1));
    const whole: Subject = (swell) => [...active(swell), ...this.ground()];
    const needsWhole = this.view === 'tree' || active(1).length === 0;
    const least = this.fullest(needsWhole ? whole : active);
    const wider: Subject[] = [
      (swell) => [...whole(swell), ...lit(swell), ...islet],
      ...(needsWhole ? [] : [(swell: number) => [...active(swell), ...lit(swell), ...islet], whole]),
    ];
    return (
      wider.map((subject) => this.fullest(subject)).find((shot) => shot.distance <= least.distance * WORTH_SHOWING) ??
      least
    );
  }

  site(site: number, angles: Angles): Pose {
    const shot = this.shoot(this.sites([site]), angles);
    return { ...shot, distance: shot.distance * STAND_BACK };
  }

  folder(dir: number, angles: Angles): Pose {
    const { replay } = this.space.plan;
    const prefix = dir === 0 ? '' : `${replay.dirs.path[dir]}/`;
    const inside = this.sites(replay.files.path.flatMap((path, file) => (path.startsWith(prefix) ? file : [])));
    const block = blockOf(replay, dir);
    const ground = this.view === 'terrain' && block.w > 0 ? cornersOf(boxOver(block)) : [];
    return this.shoot((swell) => [...inside(swell), ...ground], angles);
  }

  /** Keeps the site in the middle, from no farther than shows its neighbourhood. */
  following(site: number, from: Pose): Pose {
    const near = this.site(site, from);
    const distance = Math.min(from.distance, near.distance * 1.8);
    return { ...near, distance: Math.max(distance, near.distance) };
  }

  private fullest(subject: Subject): Pose {
    const wide = MathUtils.smoothstep(this.opening.x / this.opening.y, 1, 1.8);
    const yaw = MathUtils.degToRad(this.view === 'tree' ? 20 : 17 + 15 * wide);
    const shots = PITCHES[this.view].map((pitch) => this.shoot(subject, { yaw, pitch: MathUtils.degToRad(pitch) }));
    return shots.reduce((best, shot) => (shot.fill > best.fill ? shot : best));
  }

  private shoot(subject: Subject, { yaw, pitch }: Angles) {
    const attempt = (swell: number) => frame(withNeighbourhood(subject(swell)), yaw, pitch, this.opening);
    let shot = attempt(1);
    for (let round = 0; round < 2; round++) shot = attempt(this.space.swellAt(shot.distance));
    return shot;
  }

  /** The buildings as the session leaves them. */
  private sites(sites: readonly number[]): Subject {
    const { space, morph } = this;
    const sample = sites.length > MOST_SAMPLES ? this.sampleOf(sites) : sites;
    return (swell) =>
      sample.flatMap((site) => {
        const rise = space.skyline.finally(space.towerOf(site)).height;
        const box = space.boxAs(site, rise, morph, swell);
        return cornersOf({ ...box, h: box.h + (rise ? 0.5 * swell : 0) });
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
    const { city, tree } = this.space.plan;
    if (this.view === 'terrain') return cornersOf(boxOver(grown(city, QUAY)));
    return COMPASS.map((direction) => direction.clone().multiplyScalar(tree.outerRadius * 1.02));
  }
}

const boxOver = ({ x, z, w, d }: Rect): Box => ({ x: x + w / 2, z: z + d / 2, w, d, h: 0 });

function withNeighbourhood(points: Vector3[]): Vector3[] {
  const { x, z } = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length || 1);
  const reach = LEAST_SIDE / 2;
  const sides = [
    new Vector3(reach, 0, 0),
    new Vector3(-reach, 0, 0),
    new Vector3(0, 0, reach),
    new Vector3(0, 0, -reach),
  ];
  return [...points, ...sides.map((side) => side.add({ x, y: 0, z }))];
}
