import { Matrix4, PerspectiveCamera, Vector3 } from 'three';
import type { Replay } from '../../playback/replay.ts';
import type { Insets } from '../map-view.ts';
import { Crowd } from './crowd.ts';
import { type Plan, planOf } from './plan.ts';
import { Skyline } from './skyline.ts';

/** A building: the centre of its foot, and its width, depth and height. */
export interface Box {
  x: number;
  z: number;
  w: number;
  d: number;
  h: number;
}

/** CSS pixels from the canvas's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

/** In the tree, towers are lower and dark files smaller, so that the branches show. */
export const IN_TREE = { towerHeight: 0.7, lowWidth: 0.78, lowHeight: 0.45 } as const;
const FIELD_OF_VIEW = 17;
const USUAL_WIDTH = 0.67;
/** A tower may swell to this share of the clear height in width. Any more, and a tall one would not fit from any distance. */
const WIDEST = 0.06;

export const newBox = (): Box => ({ x: 0, z: 0, w: 0, d: 0, h: 0 });

/** Where things are right now, in the world and on the screen. The vertex shaders do the same sums. */
export class Space {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  width = 1;
  height = 1;
  /** From 0 in the terrain to 1 in the tree. */
  morph = 0;
  /** How much towers are enlarged, to keep their least size on screen. */
  swell = 1;
  /** From the camera to what it looks at. */
  distance = 1;
  /** The pixels that one unit takes at a distance of one. */
  focalLength = 1;
  readonly worldToClip = new Matrix4();
  crowd: Crowd;
  private clearHeight = 1;
  private towerAt: Int32Array;
  private readonly point = new Vector3();

  constructor(
    public plan: Plan,
    public skyline: Skyline,
  ) {
    this.crowd = new Crowd(plan, skyline.towers);
    this.towerAt = towersBySite(plan, skyline);
  }

  /** The camera stays. Whatever was derived from the old plan must be derived again. */
  grow(replay: Replay) {
    const plan = planOf(replay, this.plan);
    const skyline = new Skyline(plan);
    skyline.continueFrom(this.skyline);
    this.plan = plan;
    this.skyline = skyline;
    this.crowd = new Crowd(plan, skyline.towers, this.crowd);
    this.towerAt = towersBySite(plan, skyline);
  }

  /** The pixels that one unit takes where the camera looks. */
  get scale() {
    return this.focalLength / this.distance;
  }

  /** The pixels across a tower where the camera looks. */
  get towerPixels() {
    return this.scale * this.swell * USUAL_WIDTH;
  }

  /** The more towers there are, the less room each may claim. */
  swellAt(distance: number): number {
    const { city } = this.plan;
    const { sites, guestCount } = this.skyline.towers;
    const sideForEach = (area: number) => Math.sqrt(area / (sites.length - guestCount + 1));
    const toReach = (pixels: number) => (pixels * distance) / (USUAL_WIDTH * this.focalLength);
    const wanted = toReach(Math.min(13, this.clearHeight * WIDEST, sideForEach(this.width * this.height) * 0.16));
    return Math.max(1, toReach(1.6), Math.min(wanted, sideForEach(city.w * city.d) * 0.8));
  }

  /** What the camera looks at lies in the middle of what the insets leave. */
  resize(width: number, height: number, { top, right, bottom, left }: Insets) {
    Object.assign(this, { width, height });
    this.clearHeight = height - top - bottom;
    this.focalLength = height / (2 * Math.tan((FIELD_OF_VIEW * Math.PI) / 360));
    this.camera.setViewOffset(width, height, (right - left) / 2, (bottom - top) / 2, width, height);
  }

  /** Takes in where the camera has moved to. */
  look(distance: number) {
    this.distance = distance;
    this.swell = this.swellAt(distance);
    Object.assign(this.camera, { near: distance / 20, far: distance * 30 });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    this.worldToClip.multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse);
  }

  /** -1 for a site that stays dark. */
  towerOf = (site: number) => this.towerAt[site] ?? -1;

  box(site: number, into = newBox()): Box {
    const tower = this.towerOf(site);
    return this.boxAs(site, tower < 0 ? 0 : this.skyline.height(tower), this.morph, this.swell, into);
  }

  /** The box that a site would have with a tower of this height, or with none. */
  boxAs(site: number, rise: number, morph: number, swell: number, into = newBox()): Box {
    const { places, shapes } = this.plan;
    const at = site * 4;
    const girth = rise ? swell : 1 + (IN_TREE.lowWidth - 1) * morph;
    into.x = (places[at] ?? 0) * (1 - morph) + (places[at + 2] ?? 0) * morph;
    into.z = (places[at + 1] ?? 0) * (1 - morph) + (places[at + 3] ?? 0) * morph;
    if (rise) {
      const [steps, own] = [this.crowd.stepsAt(swell), this.towerOf(site) * 4];
      into.x += (steps[own] ?? 0) * (1 - morph) + (steps[own + 2] ?? 0) * morph;
      into.z += (steps[own + 1] ?? 0) * (1 - morph) + (steps[own + 3] ?? 0) * morph;
    }
    into.w = (shapes[at] ?? 0) * girth;
    into.d = (shapes[at + 1] ?? 0) * girth;
    into.h = Math.max(
      (shapes[at + 2] ?? 0) * (1 + (IN_TREE.lowHeight - 1) * morph),
      rise * swell * (1 + (IN_TREE.towerHeight - 1) * morph),
    );
    return into;
  }

  /** Not a number for a point behind the camera. */
  project(x: number, y: number, z: number, into: Pixel = { x: 0, y: 0 }): Pixel {
    const clip = this.point.set(x, y, z).applyMatrix4(this.worldToClip);
    into.x = clip.z > 1 ? Number.NaN : ((1 + clip.x) * this.width) / 2;
    into.y = ((1 - clip.y) * this.height) / 2;
    return into;
  }

  /** The direction in which the camera sees a pixel. */
  sightThrough({ x, y }: Pixel): Vector3 {
    const clip = new Vector3((2 * x) / this.width - 1, 1 - (2 * y) / this.height, 0);
    return clip.unproject(this.camera).sub(this.camera.position).normalize();
  }
}

function towersBySite(plan: Plan, { towers }: Skyline): Int32Array {
  const bySite = new Int32Array(plan.siteCount).fill(-1);
  for (const [site, tower] of towers.indexOf) bySite[site] = tower;
  return bySite;
}

export function cornersOf({ x, z, w, d, h }: Box): Vector3[] {
  return [0, h].flatMap((y) =>
    [-1, 1].flatMap((i) => [-1, 1].map((k) => new Vector3(x + (i * w) / 2, y, z + (k * d) / 2))),
  );
}
