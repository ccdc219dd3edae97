import type { Aim } from '../aiming.ts';
import { type Annotations, BADGE_SIDE, BADGES, type Badge } from '../annotations.ts';
import type { MapState } from '../map-view.ts';
import type { Lights } from '../model/lights.ts';
import { blockOf, siteOf } from '../model/plan.ts';
import { cornersOf, type Pixel, type Space } from '../model/space.ts';
import { toGround } from '../model/tree-layout.ts';
import { PALETTE } from '../palette.ts';
import { type Label, type LabelKind, Labeller } from './labels.ts';
import { brackets, edgeOf, ringRound, silhouette } from './outlines.ts';
import { startOfLine } from './placement.ts';
import { badgeRadius, paintSideBadges, type SideBadge, sideBadgesOf } from './side-badges.ts';

interface Style {
  size: number;
  weight: number;
  ink: string;
  /** Without one, a dark edge round the letters keeps them legible. */
  plate?: string;
  spacing?: number;
  border?: string;
}

const SHADE = '#090d1cb8';
const ACTIVE = '#6fe0ff';

const STYLES: Record<LabelKind, Style> = {
  current: { size: 12, weight: 600, ink: '#1d1505', plate: '#fff1d6' },
  selected: { size: 12, weight: 600, ink: '#ffffff', plate: '#0b1020', border: '#ffffff' },
  active: { size: 11, weight: 500, ink: ACTIVE, plate: '#0b1020', border: ACTIVE },
  agent: { size: 10, weight: 700, ink: '#0b1020', plate: '#ffffff' },
  made: { size: 11.5, weight: 600, ink: '#1c0b33', plate: '#d9b3ff' },
  related: { size: 11, weight: 500, ink: '#e2c6ff', plate: SHADE, border: PALETTE.made },
  edit: { size: 11, weight: 500, ink: '#ffd29a', plate: SHADE },
  read: { size: 11, weight: 500, ink: '#cfe3ff', plate: SHADE },
  hit: { size: 10.5, weight: 400, ink: '#a8cf95', plate: SHADE },
  dark: { size: 11, weight: 400, ink: '#ccd5f5', plate: SHADE },
  district: { size: 11, weight: 600, ink: '#ccd5f5', spacing: 0.9 },
  folder: { size: 10, weight: 500, ink: '#aab6de', spacing: 0.5 },
};

const OUTLINES = {
  hovered: { colour: '#ffffff90', margin: 0.5, shape: silhouette },
  selected: { colour: '#ffffff', margin: 2, shape: silhouette },
  active: { colour: ACTIVE, margin: 5, shape: brackets },
  spotlit: { colour: '#ffffffb8', margin: 2, shape: silhouette },
};
/** More would be a tangle, and the finding's panel lists them all. */
const MOST_SPOTLIT = 40;

type Lettering = Pick<CanvasRenderingContext2D, 'font' | 'letterSpacing'>;

export type Outline = keyof typeof OUTLINES;

/** What lies flat over the city: labels, and the outlines of the hovered, pinned and active files and of a pinned folder. */
export class Overlay {
  readonly canvas = document.createElement('canvas');
  labels: readonly Label[] = [];
  badges: readonly SideBadge[] = [];
  outlined: readonly { as: Outline; site: number }[] = [];
  private readonly pen = this.canvas.getContext('2d') as CanvasRenderingContext2D;
  private labeller: Labeller;
  private readonly widths = new Map<string, number>();
  private spotlit: readonly number[] = [];
  private family = 'sans-serif';
  /** A pen for each kind, which only measures, and so never changes its font. */
  private readonly rulers = new Map<LabelKind, OffscreenCanvasRenderingContext2D>();
  private lettering: Lettering | undefined;

  constructor(
    private readonly space: Space,
    private readonly lights: Lights,
  ) {
    this.labeller = new Labeller(space, lights, this.measure);
  }

  /** Takes in a space that has grown. */
  grow() {
    this.labeller = new Labeller(this.space, this.lights, this.measure, this.labeller.taken);
  }

  resize(pixelRatio: number) {
    this.canvas.width = Math.round(this.space.width * pixelRatio);
    this.canvas.height = Math.round(this.space.height * pixelRatio);
    this.pen.scale(pixelRatio, pixelRatio);
    Object.assign(this.pen, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
    this.family = getComputedStyle(this.canvas).fontFamily || this.family;
    this.widths.clear();
    this.rulers.clear();
    this.lettering = undefined;
  }

  layOut(state: MapState, annotations: Annotations) {
    this.badges = sideBadgesOf(this.space, state.playhead);
    this.labels = this.labeller.choose(state, annotations, this.badges);
    this.spotlit = annotations.spotlit.slice(0, MOST_SPOTLIT).flatMap((path) => siteOf(this.space.plan, path) ?? []);
  }

  paint({ selected, active, folder }: MapState, hovered: Aim | undefined) {
    this.pen.clearRect(0, 0, this.space.width, this.space.height);
    for (const dir of [folder, hovered?.dir]) if (dir !== undefined) this.fence(dir);
    const wanted = [
      ...this.spotlit.map((site) => ({ as: 'spotlit', site }) as const),
      { as: 'hovered', site: hovered?.site },
      { as: 'active', site: active },
      { as: 'selected', site: selected },
    ] as const;
    this.outlined = wanted.flatMap(({ as, site }) => (site === undefined ? [] : { as, site }));
    for (const { as, site } of this.outlined) this.outline(site, OUTLINES[as]);
    for (const label of this.labels) this.lead(label);
    paintSideBadges(this.pen, this.badges, badgeRadius(this.space), this.family);
    for (const label of this.labels.toSorted((a, b) => (a.kind < b.kind ? -1 : 1))) this.write(label);
  }

  /** In place of the city, while it cannot be drawn. */
  announce(message: string) {
    const { pen, space } = this;
    this.labels = [];
    pen.fillStyle = PALETTE.night;
    pen.fillRect(0, 0, space.width, space.height);
    this.take('district').fillStyle = STYLES.district.ink;
    pen.fillText(message, space.width / 2, space.height / 2);
  }

  private readonly measure = (kind: LabelKind, text: string) => {
    const key = `${kind} ${text}`;
    const width = this.widths.get(key) ?? this.rulerOf(kind).measureText(text).width;
    this.widths.set(key, width);
    const { size, plate } = STYLES[kind];
    return { width: Math.ceil(width + size * 0.7), height: Math.round(size * (plate ? 1.48 : 1.2)) };
  };

  private letteringOf(kind: LabelKind): Lettering {
    const { size, weight, spacing = 0 } = STYLES[kind];
    return { font: `${weight} ${size}px ${this.family}`, letterSpacing: `${spacing}px` };
  }

  private rulerOf(kind: LabelKind) {
    const ruler =
      this.rulers.get(kind) ??
      Object.assign(
        new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D,
        this.letteringOf(kind),
      );
    this.rulers.set(kind, ruler);
    return ruler;
  }

  /** Changing the font is the dearest part of painting, so labels of one kind are written together. */
  private take(kind: LabelKind) {
    const [pen, before, wanted] = [this.pen, this.lettering, this.letteringOf(kind)];
    if (wanted.font !== before?.font) pen.font = wanted.font;
    if (wanted.letterSpacing !== before?.letterSpacing) pen.letterSpacing = wanted.letterSpacing;
    this.lettering = wanted;
    return pen;
  }

  /** From a label to what it names, if that is not right below it. */
  private lead({ kind, area }: Label) {
    const { anchor } = area;
    if (!anchor) return;
    const { ink, plate } = STYLES[kind];
    const from = startOfLine(area, anchor);
    const fillStyle = `${kind === 'current' || kind === 'made' ? plate : ink}d0`;
    this.stroke([from, anchor], SHADE, 2.5);
    this.stroke([from, anchor], fillStyle, 1);
    this.pen.beginPath();
    this.pen.arc(anchor.x, anchor.y, 1.8, 0, 2 * Math.PI);
    Object.assign(this.pen, { fillStyle }).fill();
  }

  private write({ kind, text, area, colour, pin }: Label) {
    const { ink, plate, border } = STYLES[kind];
    const pen = this.take(kind);
    const [x, y] = [(area.left + area.right) / 2, (area.top + area.bottom) / 2 + 0.5];
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan(area.slope ?? 0));
    if (plate) {
      const [width, height] = [area.right - area.left - 1, area.bottom - area.top - 1];
      pen.beginPath();
      pen.roundRect(-width / 2, -height / 2 - 0.5, width, height, 4);
      Object.assign(pen, { fillStyle: colour ?? plate, strokeStyle: border ?? 'transparent', lineWidth: 1 });
      pen.fill();
      pen.stroke();
    } else {
      Object.assign(pen, { strokeStyle: SHADE, lineWidth: 3.5 }).strokeText(text, 0, 0);
    }
    Object.assign(pen, { fillStyle: ink }).fillText(text, pin ? (BADGE_SIDE - 1) / 2 : 0, 0);
    pen.restore();
    if (pin) this.badge(pin, area.left, area.top);
  }

  private badge({ rank, severity }: Badge, left: number, top: number) {
    const { shape, fill, edge, ink } = BADGES[severity];
    const [{ pen }, outline] = [this, new Path2D(shape)];
    pen.save();
    pen.translate(left, top);
    Object.assign(pen, { strokeStyle: PALETTE.night, lineWidth: 3 }).stroke(outline);
    Object.assign(pen, { fillStyle: fill }).fill(outline);
    Object.assign(pen, { strokeStyle: edge, lineWidth: 1 }).stroke(outline);
    Object.assign(pen, { fillStyle: ink, font: `700 ${rank < 10 ? 10 : 8.5}px ${this.family}` });
    pen.fillText(`${rank}`, BADGE_SIDE / 2, BADGE_SIDE / 2 + 0.5, BADGE_SIDE - 7);
    pen.restore();
  }

  /** Round a building, `margin` pixels out. It shows through whatever stands in front. */
  private outline(site: number, { colour, margin, shape }: (typeof OUTLINES)[Outline]) {
    const { space } = this;
    const box = space.box(site);
    const room = margin / space.scale;
    const [w, d] = [box.w, box.d].map((side) => Math.max(side, 5 / space.scale) + 2 * room) as [number, number];
    const corners = cornersOf({ ...box, w, d, h: box.h + room }).map(({ x, y, z }) => space.project(x, y, z));
    for (const line of shape(corners)) {
      this.stroke(line, SHADE, 3.5);
      this.stroke(line, colour, 1.5);
    }
  }

  /** Round a folder's block, on the ground. The tree has no blocks, so there a ring marks the folder's fork. */
  private fence(dir: number) {
    const { plan, morph } = this.space;
    const fork = plan.tree.nodes[dir];
    const edge = morph < 0.5 || !fork ? edgeOf(blockOf(plan.replay, dir)) : ringRound(toGround(fork));
    const line = edge.map(({ x, z }) => this.space.project(x, 0, z));
    this.stroke(line, SHADE, 3.5);
    this.stroke(line, OUTLINES.selected.colour, 1.5);
  }

  private stroke(points: Pixel[], strokeStyle: string, lineWidth: number) {
    const pen = Object.assign(this.pen, { strokeStyle, lineWidth });
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    pen.stroke();
  }
}
