import { plain } from '../../text/plain.ts';
import { type Annotations, BADGE_SIDE, type Pin } from '../annotations.ts';
import type { MapState } from '../map-view.ts';
import { type Lights, PERCH } from '../model/lights.ts';
import { FLAG } from '../model/looks.ts';
import { perView } from '../model/per-view.ts';
import { pathOf, siteOf } from '../model/plan.ts';
import { newBox, type Pixel, type Space } from '../model/space.ts';
import { agentColour } from '../palette.ts';
import { type FolderSign, FolderSigns } from './folder-signs.ts';
import { type Area, centredOn, Placement, type Size, type Spot } from './placement.ts';
import { badgeRadius } from './side-badges.ts';

export type LabelKind =
  | 'current'
  | 'selected'
  | 'active'
  | 'agent'
  | 'made'
  | 'related'
  | 'edit'
  | 'read'
  | 'hit'
  | 'dark'
  | 'district'
  | 'folder';

export interface Label {
  kind: LabelKind;
  text: string;
  area: Spot;
  colour?: string;
  /** Stands before the text. */
  pin?: Pin;
  /** The folder that it names. */
  dir?: number;
}

export type Measure = (kind: LabelKind, text: string) => Size;

const KIND_OF_LEVEL = ['dark', 'hit', 'read', 'edit'] as const;
/** The room that each file's name is allowed, in square pixels, and how many more than that are tried. */
const ROOM_PER_NAME = 40_000;
const TRIES_PER_NAME = 2;
/** Of a forest of towers, labels avoid only the ones that matter most. */
const MOST_OBSTACLES = 500;
/** Among thinner towers a name could be any one's, so folders get the room. */
const LEAST_TOWER_PIXELS = 3.5;
const LONGEST_NAME = 28;
/** Files with findings get their names first, and may take this many times the room that names are allowed. */
const ROOM_FOR_FINDINGS = 1.5;

/** Chooses the labels of a frame, the most important first, each where there is room. */
export class Labeller {
  private readonly signsInSight: () => FolderSign[];
  /** How many towers have each name. */
  private readonly bearers = new Map<string, number>();

  constructor(
    private readonly space: Space,
    private readonly lights: Lights,
    private readonly measure: Measure,
    /** Where the last frame's labels went, which they prefer in the next. */
    public taken: ReadonlyMap<string, number> = new Map(),
  ) {
    const folders = new FolderSigns(space);
    this.signsInSight = perView(space, () => folders.inSight());
    for (const site of space.skyline.towers.sites) {
      const name = this.namesTo(site).at(-1) ?? '';
      this.bearers.set(name, (this.bearers.get(name) ?? 0) + 1);
    }
  }

  choose(
    { insets, selected, active, playhead, marking }: MapState,
    { pins, spotlit }: Annotations,
    badges: readonly Pixel[],
  ): Label[] {
    const { space, lights } = this;
    const [left, top] = [insets.left + 4, insets.top + 2];
    const bounds = { left, top, right: space.width - insets.right - 4, bottom: space.height - insets.bottom - 2 };
    const placement = new Placement(bounds, this.taken);
    let names = Math.ceil(((bounds.right - left) * (bounds.bottom - top)) / ROOM_PER_NAME);
    const tried = space.towerPixels < LEAST_TOWER_PIXELS ? [] : this.avoidTowers(placement, names * TRIES_PER_NAME);
    for (const { at } of [...lights.agents, ...(tried.length ? lights.crosses : [])]) {
      placement.avoid(centredOn(space.project(at.x, at.y, at.z), { width: 18, height: 18 }));
    }
    const labels: Label[] = [];
    const named = new Set<number>();
    const pinned = new Map<number | undefined, Pin>();
    for (const pin of pins) {
      const site = siteOf(space.plan, pin.path);
      if (pin.from <= playhead && !pinned.has(site)) pinned.set(site, pin);
    }

    const offer = (key: string, label: Omit<Label, 'area'>, tolerance: number, placesFor: (size: Size) => Spot[]) => {
      const text = shorten(plain(label.text));
      const size = this.measure(label.kind, text);
      const options = placesFor(label.pin ? { width: size.width + BADGE_SIDE - 1, height: BADGE_SIDE } : size);
      const area = placement.place({ key, tolerance, options });
      if (area) labels.push({ ...label, text, area });
      return area !== undefined;
    };
    const name = (site: number | undefined, kind: LabelKind, tolerance: number) => {
      if (site === undefined || named.has(site)) return false;
      const { anchor, radius, clearance } = this.topOf(site);
      const text = `${kind === 'made' ? '+ ' : ''}${this.nameOf(site)}`;
      const placed = offer(`site ${site}`, { kind, text, pin: pinned.get(site) }, tolerance, (size) =>
        around(anchor, radius, clearance, size),
      );
      if (placed) named.add(site);
      return placed;
    };
    const signpost = (signs: FolderSign[]) => {
      for (const { key, placesFor, ...sign } of signs) offer(key, sign, marking ? 0.5 : 0.06, placesFor);
    };

    name(selected, 'selected', 1);
    const { made, files, isJoint } = space.plan.replay;
    for (const file of made.keys()) if (!files.ghosts.has(file)) name(file, 'made', 1);
    name(lights.worked[0], 'current', 1);
    name(active, 'active', 1);
    const side = 2 * badgeRadius(space);
    for (const badge of badges.slice(-MOST_OBSTACLES))
      placement.keepClear(centredOn(badge, { width: side, height: side }));
    for (const { to } of lights.ties) name(to, 'related', 0.6);
    for (const { agent, at } of lights.agents.filter((light) => light.agent > 0 && !isJoint)) {
      const anchor = space.project(at.x, at.y, at.z);
      const label = { kind: 'agent' as const, text: `a${agent}`, colour: agentColour(agent) };
      offer(`agent ${agent}`, label, 1, (size) => around(anchor, 6, 11, size).slice(0, 3));
    }
    const signs = this.signsInSight();
    if (marking) {
      signpost(signs);
      this.taken = placement.taken;
      return labels;
    }
    const found = [...spotlit.slice(0, names).map((path) => siteOf(space.plan, path)), ...pinned.keys()];
    for (const site of [...new Set(found)].slice(0, Math.ceil(names * ROOM_FOR_FINDINGS))) {
      if (site !== undefined && name(site, KIND_OF_LEVEL[space.skyline.level(space.towerOf(site))] ?? 'dark', 1))
        names--;
    }
    const nameTowers = (some: number[], tolerance: number) => {
      for (const tower of some) {
        if (space.skyline.flags(tower) & FLAG.made) continue;
        const kind = KIND_OF_LEVEL[space.skyline.level(tower)] ?? 'dark';
        if (names > 0 && name(space.skyline.towers.sites[tower], kind, tolerance)) names--;
      }
    };
    nameTowers(tried.slice(0, 4), 0.3);
    signpost(signs.filter((sign) => sign.kind === 'district'));
    nameTowers(tried.slice(4), 0.12);
    signpost(signs.filter((sign) => sign.kind === 'folder'));

    this.taken = placement.taken;
    return labels;
  }

  /** With its folder, where another tower has the same name and there is room for both. */
  private nameOf(site: number): string {
    const names = this.namesTo(site);
    const [own = '', longer] = [names.at(-1), names.slice(-2).join('/')];
    return (this.bearers.get(own) ?? 0) > 1 && longer.length <= LONGEST_NAME ? longer : own;
  }

  private namesTo(site: number) {
    return pathOf(this.space.plan, site).split(/[/\\]/);
  }

  /** Keeps labels off the towers on screen, and gives the most important ones whose roofs show. */
  private avoidTowers(placement: Placement, most: number): number[] {
    const { space } = this;
    const { skyline } = space;
    const [box, foot, roof] = [newBox(), { x: 0, y: 0 }, { x: 0, y: 0 }];
    const towers: { tower: number; x: number; y: number; area: Area }[] = [];
    for (const tower of skyline.ranking) {
      if (towers.length === MOST_OBSTACLES) break;
      if ((skyline.flags(tower) & (FLAG.level | FLAG.failed | FLAG.made)) === 0) continue;
      const { x, z, w, h } = space.box(skyline.towers.sites[tower] ?? 0, box);
      space.project(x, h, z, roof);
      if (!(roof.x > 0 && roof.x < space.width && roof.y < space.height)) continue;
      if (space.project(x, 0, z, foot).y < 0) continue;
      const reach = w * space.scale * 0.62;
      const [left, right] = [Math.min(foot.x, roof.x) - reach, Math.max(foot.x, roof.x) + reach];
      const area = { left, right, top: roof.y - reach * 0.7, bottom: foot.y + reach * 0.6 };
      placement.avoid(area);
      if (skyline.level(tower) === 3)
        placement.avoid({ left: roof.x - 3, right: roof.x + 3, top: roof.y - reach * 1.3, bottom: roof.y });
      towers.push({ tower, x: roof.x, y: roof.y, area });
    }
    const hides = (front: Area, { x, y, area }: (typeof towers)[number]) =>
      front.bottom > area.bottom && front.top < y && front.left < x && x < front.right;
    return towers
      .toSorted((a, b) => skyline.level(b.tower) - skyline.level(a.tower))
      .slice(0, most)
      .filter((own) => !towers.some(({ area }) => hides(area, own)))
      .map(({ tower }) => tower);
  }

  /** The middle of a roof, its radius, and how far above it the spire or an agent's light reaches. */
  private topOf(site: number) {
    const { space } = this;
    const { x, z, w, h } = space.box(site);
    const anchor = space.project(x, h, z);
    const radius = Math.max(w * space.scale * 0.66, space.plan.replay.isJoint ? 2 * badgeRadius(space) : 0);
    const perched = this.lights.agents.some((light) => light.site === site);
    const spire = space.skyline.level(space.towerOf(site)) === 3 ? 0.6 : 0.16;
    const tip = space.project(x, h + (perched ? PERCH : spire) * space.swell, z);
    return { anchor, radius, clearance: Math.max(radius * 0.7, anchor.y - tip.y) + (perched ? 13 : 2) };
  }
}

/** Right above a roof, and then places from which a line has to lead to it. */
function around(anchor: Pixel, radius: number, clearance: number, size: Size): Spot[] {
  const [aside, up] = [radius + 6 + size.width / 2, clearance + size.height / 2];
  const offsets = [
    [0, -up],
    [aside, -5],
    [-aside, -5],
    [size.width / 2 - 4, -up],
    [4 - size.width / 2, -up],
    [aside + 4, -up - 8],
    [-aside - 4, -up - 8],
  ] as const;
  return offsets.map(([right, down]) => ({
    ...centredOn({ x: anchor.x + right, y: anchor.y + down }, size),
    anchor: right ? anchor : undefined,
  }));
}

function shorten(text: string): string {
  const letters = [...text];
  if (letters.length <= LONGEST_NAME) return text;
  return `${letters.slice(0, LONGEST_NAME - 12).join('')}…${letters.slice(-11).join('')}`;
}
