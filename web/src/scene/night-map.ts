import { filesWorkedSince } from '../playback/growth.ts';
import type { Replay } from '../playback/replay.ts';
import { t } from '../text/strings.ts';
import { type Aim, aimAtFile, aimAtFolder } from './aiming.ts';
import { type Annotations, NO_ANNOTATIONS, type ScopeShape } from './annotations.ts';
import { Director } from './camera/director.ts';
import { Rig } from './camera/rig.ts';
import { steadied } from './insets.ts';
import type { MapCallbacks, MapState, MapView, Place } from './map-view.ts';
import { Lights } from './model/lights.ts';
import { planOf } from './model/plan.ts';
import { Skyline } from './model/skyline.ts';
import { type Pixel, Space } from './model/space.ts';
import { FLIGHT_SECONDS, gliding, LONG_AGO } from './model/timing.ts';
import { Overlay } from './overlay/overlay.ts';
import { watchPointer } from './pointer.ts';
import { createProbe } from './probe.ts';
import { type Redraw, Scheduler } from './scheduler.ts';
import { Stage } from './stage.ts';

/** Between a change of size and the next frame, the old picture is cropped and not squeezed. */
const FILLING = { position: 'absolute', inset: '0', width: '100%', height: '100%', objectFit: 'cover' };
/** Denser screens gain nothing that can be seen, and cost their square. */
const MOST_PIXEL_RATIO = 2;

/** Joins the model, the camera and the two canvases. Calls only note what is wanted; the next frame brings it about. */
export class NightMap implements MapView {
  private state: MapState = {
    playhead: 0,
    lens: undefined,
    view: 'terrain',
    selected: undefined,
    active: undefined,
    folder: undefined,
    follow: false,
    marking: false,
    reducedMotion: false,
    insets: { top: 0, right: 0, bottom: 0, left: 0 },
  };
  /** The state of the last frame, and the size that it was drawn at. */
  private shown: (MapState & { size: string }) | undefined;
  /** A flight that was asked for since. */
  private errand: ((now: number) => void) | undefined;
  /** The replay to grow into at the next frame. */
  private wanted: Replay;
  private annotations = NO_ANNOTATIONS;
  /** The scope that the stage was built with. */
  private scope: ScopeShape | undefined;
  private morphing = { from: 0, since: LONG_AGO };
  /** Where the pointer rests on the map, and what it is over. */
  private pointer: Pixel | undefined;
  private hovered: Aim | undefined;
  private size = { width: 0, height: 0 };
  private frames = 0;

  private readonly space: Space;
  private readonly lights: Lights;
  private readonly stage: Stage;
  private readonly overlay: Overlay;
  private readonly rig: Rig;
  private readonly director: Director;
  private readonly scheduler: Scheduler;
  private readonly resizes: ResizeObserver;
  private readonly listening = new AbortController();
  private readonly born = performance.now();

  constructor(
    container: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    replay: Replay,
    private readonly callbacks: MapCallbacks,
  ) {
    this.wanted = replay;
    const plan = planOf(replay);
    this.space = new Space(plan, new Skyline(plan));
    this.lights = new Lights(this.space);
    this.stage = new Stage(context, this.space, this.lights);
    this.overlay = new Overlay(this.space, this.lights);
    this.scheduler = new Scheduler(canvas, (what) => this.frame(what));

    Object.assign(canvas.style, FILLING);
    Object.assign(canvas, { role: 'img', ariaLabel: t.map.picture });
    Object.assign(this.overlay.canvas.style, FILLING, { pointerEvents: 'none' });
    container.prepend(canvas, this.overlay.canvas);
    this.rig = new Rig(this.space, canvas, this.redraw);
    this.director = new Director(this.space, this.rig, () => this.shown ?? this.state);

    this.resizes = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width || !entry.contentRect.height) return;
      this.size = { width: entry.contentRect.width, height: entry.contentRect.height };
      this.redraw();
    });
    this.resizes.observe(canvas);
    this.listen();

    const stats = () => ({ frames: this.frames, ...this.stage.cost, settled: this.settled });
    Object.defineProperty(canvas, 'probe', { value: createProbe(this.space, this.lights, this.overlay, stats) });
  }

  set(change: Partial<MapState>) {
    const state = { ...this.state, ...change };
    const insetsOf = (own: MapState) => JSON.stringify(steadied(own.insets, this.shown?.insets));
    const differs = (key: keyof MapState) =>
      key === 'insets' ? insetsOf(state) !== insetsOf(this.state) : state[key] !== this.state[key];
    if ((Object.keys(change) as (keyof MapState)[]).some(differs)) this.redraw();
    this.state = state;
  }

  grow(replay: Replay) {
    if (replay !== this.wanted) this.redraw();
    this.wanted = replay;
  }

  annotate(annotations: Annotations) {
    if (annotations !== this.annotations) this.redraw();
    this.annotations = annotations;
  }

  bringIntoSight(files: readonly number[]) {
    this.send((now) => this.director.bringIntoSight(files, now));
  }

  flyTo(place: Place) {
    this.send((now) => this.director.flyTo(place, now));
  }

  flyBack() {
    this.send((now) => this.director.flyBack(now));
  }

  reframe() {
    this.send((now) => this.director.reframe(now));
  }

  drawInto(pen: CanvasRenderingContext2D) {
    // A WebGL canvas can be read only in the task that drew it.
    if (this.frame('all')) this.redraw();
    for (const layer of [this.canvas, this.overlay.canvas])
      pen.drawImage(layer, 0, 0, pen.canvas.width, pen.canvas.height);
  }

  snapshot(): HTMLCanvasElement {
    const { width, height } = this.canvas;
    const picture = Object.assign(document.createElement('canvas'), { width, height });
    this.drawInto(picture.getContext('2d') as CanvasRenderingContext2D);
    return picture;
  }

  dispose() {
    this.listening.abort();
    this.resizes.disconnect();
    for (const part of [this.scheduler, this.rig, this.stage]) part.dispose();
    this.canvas.remove();
    this.overlay.canvas.remove();
  }

  /** A change of size counts from when it happens, which is before the observer tells of it. */
  private get settled() {
    const { width, height } = this.canvas.getBoundingClientRect();
    const fits = Math.abs(width - this.size.width) + Math.abs(height - this.size.height) < 1;
    return this.frames > 0 && this.scheduler.idle && (fits || width === 0);
  }

  private readonly redraw = () => this.scheduler.request('all');

  private send(errand: (now: number) => void) {
    this.errand = errand;
    this.redraw();
  }

  private listen() {
    const { canvas, callbacks } = this;
    const { signal } = this.listening;
    const hover = (at: Pixel | undefined) => {
      if (this.hover(at)) this.scheduler.request('overlay');
    };
    const click = (at: Pixel) => callbacks.onClick(this.aimAt(at)?.hit);
    const handle = () => {
      this.director.yield();
      callbacks.onCameraTaken();
    };
    watchPointer(canvas, { hover, handle, click }, signal);
    // Three.js asks for a lost context back, and fills it again from the arrays that it was given.
    canvas.addEventListener('webglcontextlost', this.redraw, { signal });
    canvas.addEventListener('webglcontextrestored', this.redraw, { signal });
    // Zooming the window, or moving it to another screen, can change the pixel ratio alone.
    window.addEventListener('resize', this.redraw, { signal });
  }

  /** Says whether the pointer is over another building or folder than before. */
  private hover(at: Pixel | undefined): boolean {
    const [before, picked] = [this.hovered, this.aimAt(at)];
    const same = at === this.pointer && JSON.stringify(picked) === JSON.stringify(before);
    if (!same && (picked || before)) this.callbacks.onHover(picked?.hit, at ?? { x: 0, y: 0 });
    [this.pointer, this.hovered] = [at, picked];
    this.canvas.style.cursor = picked ? 'pointer' : '';
    return picked?.site !== before?.site || picked?.dir !== before?.dir;
  }

  private aimAt(at: Pixel | undefined) {
    const aim = this.state.marking ? aimAtFolder : aimAtFile;
    return at && this.shown ? aim(this.space, this.overlay.labels, at) : undefined;
  }

  /** Says whether something is still moving. */
  private frame(what: Redraw): boolean {
    if (this.size.width === 0) return false;
    if (this.stage.lost) {
      this.overlay.announce(t.map.lost);
      return false;
    }
    if (what === 'overlay') {
      this.overlay.paint(this.state, this.hovered);
      return false;
    }
    const now = (performance.now() - this.born) / 1000;
    const { space, lights } = this;
    this.catchUp(now);
    const morphed = gliding(now - this.morphing.since, FLIGHT_SECONDS);
    space.morph = this.morphing.from * (1 - morphed) + (this.state.view === 'tree' ? morphed : 0);
    this.rig.advance(now);
    lights.advance(now);
    this.stage.draw(now);
    this.overlay.layOut(this.shown ?? this.state, this.annotations);
    // The city may have moved under a pointer that has not.
    if (this.hovered) this.hover(this.pointer);
    this.overlay.paint(this.state, this.hovered);
    this.frames++;
    return this.rig.flying || morphed < 1 || now < Math.max(space.skyline.restsAt, lights.restsAt);
  }

  /** Starts whatever takes the last frame's state to the present one. */
  private catchUp(now: number) {
    const { state, shown, space, lights, director } = this;
    const start = shown && !state.reducedMotion ? now : LONG_AGO;
    const pixelRatio = Math.min(MOST_PIXEL_RATIO, devicePixelRatio);
    const size = JSON.stringify([this.size, pixelRatio]);
    const insets = size === shown?.size ? steadied(state.insets, shown.insets) : state.insets;
    this.shown = { ...state, size, insets };

    const grew = this.wanted !== space.plan.replay;
    const stepsBefore = space.plan.replay.steps;
    if (grew) {
      space.grow(this.wanted);
      lights.grow(start);
      this.overlay.grow();
    }
    if (grew || this.scope !== this.annotations.scope) {
      this.scope = this.annotations.scope;
      this.stage.build(this.scope);
    }
    if (grew || state.playhead !== shown?.playhead || state.lens !== shown.lens) {
      space.skyline.seek(state.playhead, state.lens, start);
      if (state.playhead !== shown?.playhead) space.skyline.flare(state.playhead, state.lens, start);
      lights.seek(state.playhead, state.lens, start);
      this.stage.seek();
    }
    if (size !== shown?.size || JSON.stringify(insets) !== JSON.stringify(shown.insets)) {
      space.resize(this.size.width, this.size.height, insets);
      this.stage.resize(pixelRatio);
      this.overlay.resize(pixelRatio);
      director.refit(this.rig.flying ? start : LONG_AGO);
    }
    if (shown && state.lens !== shown.lens) director.refit(start);
    if (grew && shown) director.admit(filesWorkedSince(stepsBefore, space.plan.replay, state.playhead), start);
    if (state.view !== (shown?.view ?? 'terrain')) {
      this.morphing = { from: space.morph, since: start };
      director.changeView(start);
    }
    const moved = grew || state.playhead !== shown?.playhead || state.lens !== shown.lens || !shown.follow;
    if (state.follow && moved && lights.leading !== undefined) director.follow(lights.leading, start);
    this.errand?.(start);
    this.errand = undefined;
  }
}
