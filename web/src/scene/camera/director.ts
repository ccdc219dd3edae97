import type { MapState, Place, ViewKind } from '../map-view.ts';
import { cornersOf, type Space } from '../model/space.ts';
import type { Angles, Pose } from './framing.ts';
import type { Rig } from './rig.ts';
import { Shots } from './shots.ts';

/** What the camera is there to show. It is framed anew when the panel or the view changes. */
type Intent =
  | { to: 'home' }
  | { to: 'place'; place: Place }
  | { to: 'group'; sites: readonly number[] }
  | { to: 'agent'; site: number }
  | { to: 'user'; pose: Pose };

const HOME: Intent = { to: 'home' };

/** Decides where the camera goes. Each method takes the time at which the flight starts. */
export class Director {
  private intent = HOME;
  /** What it showed before it flew or followed. */
  private before = HOME;
  /** Chosen once, or the city would swing round while the panel is resized. */
  private readonly sides = new Map<ViewKind, Angles>();

  constructor(
    private readonly space: Space,
    private readonly rig: Rig,
    private readonly state: () => MapState,
  ) {}

  reframe(now: number) {
    this.sides.clear();
    this.before = HOME;
    this.show(HOME, now);
  }

  flyTo(place: Place, now: number) {
    this.leaveFor({ to: 'place', place }, now);
  }

  bringIntoSight(sites: readonly number[], now: number) {
    if (!this.sees(sites)) this.leaveFor({ to: 'group', sites }, now);
  }

  /** A camera that is there to frame all activity takes in new activity beyond its frame. No other moves for it. */
  admit(sites: readonly number[], now: number) {
    if (this.intent.to === 'home' && !this.sees(sites)) this.show(HOME, now);
  }

  follow(site: number, now: number) {
    if (this.intent.to !== 'agent' || this.intent.site !== site) this.leaveFor({ to: 'agent', site }, now);
  }

  flyBack(now: number) {
    const { before } = this;
    this.before = HOME;
    this.show(before, now);
  }

  /** The user has the camera. */
  yield() {
    this.rig.halt();
    this.intent = { to: 'user', pose: this.rig.pose };
  }

  /** After a change of size or lens. A camera that the user placed stays. */
  refit(now: number) {
    if (this.intent.to !== 'user') this.show(this.intent, now);
  }

  /** A pose from the other view means nothing in this one. */
  changeView(now: number) {
    const intent = this.intent.to === 'user' ? HOME : this.intent;
    this.before = HOME;
    this.show(intent, now, this.home());
  }

  private sees(sites: readonly number[]): boolean {
    const { space } = this;
    const { top, right, bottom, left } = this.state().insets;
    return sites
      .flatMap((site) => cornersOf(space.box(site)))
      .map(({ x, y, z }) => space.project(x, y, z))
      .every(({ x, y }) => x > left && x < space.width - right && y > top && y < space.height - bottom);
  }

  private leaveFor(intent: Intent, now: number) {
    if (this.intent.to === 'home' || this.intent.to === 'user') this.before = this.intent;
    this.show(intent, now);
  }

  private show(intent: Intent, now: number, from = this.rig.goal) {
    this.intent = intent;
    this.rig.fly(this.poseFor(intent, from), now);
  }

  private poseFor(intent: Intent, from: Pose): Pose {
    const shots = this.shots();
    if (intent.to === 'user') return intent.pose;
    if (intent.to === 'home') return this.home();
    if (intent.to === 'group') return shots.group(intent.sites, from);
    if (intent.to === 'agent') return shots.following(intent.site, from);
    return 'file' in intent.place ? shots.visiting(intent.place.file, from) : shots.folder(intent.place.dir, from);
  }

  private home(): Pose {
    const { view } = this.state();
    const pose = this.shots().home(this.sides.get(view));
    this.sides.set(view, pose);
    return pose;
  }

  private shots() {
    const { view, insets } = this.state();
    return new Shots(this.space, view, insets);
  }
}
