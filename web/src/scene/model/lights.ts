import type { Step } from '@nightwalk/schema';
import { Vector3 } from 'three';
import { isFailure, isInLens, type Lens } from '../../playback/timeline.ts';
import { agentColour, PALETTE } from '../palette.ts';
import { MOST_WALKERS, NO_SITE, Routes, TRAIL_STOPS, type Walker } from './routes.ts';
import type { Space } from './space.ts';
import { MOST_TIES, type Tie, tiesOf } from './ties.ts';
import { FLIGHT_SECONDS, gliding, HOP_SECONDS, LONG_AGO, PULSE_SECONDS, RISE_SECONDS } from './timing.ts';

export interface Arc {
  from: Vector3;
  to: Vector3;
  /** From 0 to 1, at its start and at its end. */
  strengths: [number, number];
  colour: string;
  /** The share of the way that is drawn. */
  flown: number;
}

export interface Sign {
  at: Vector3;
  /** In pixels. */
  radius: number;
  colour: string;
  /** When it flashed red. */
  alarmed: number;
}

/** An arc's height for each unit of its length. */
export const ARC_LIFT = 0.13;
/** How far above a roof an agent hovers, before towers swell. */
export const PERCH = 1.05;
const MOST_BEAMS = 16;
const MOST_CROSSES = 200;
export const MOST_ARCS = MOST_WALKERS * TRAIL_STOPS + MOST_BEAMS + MOST_TIES;
export const MOST_SIGNS = MOST_WALKERS + MOST_CROSSES;

/** The agents as lights over the city, and the ties of new files, from one frame to the next. */
export class Lights {
  agents: (Sign & { agent: number; site: number })[] = [];
  arcs: Arc[] = [];
  /** Failures that name no file. */
  crosses: Sign[] = [];
  ties: readonly Tie[];
  restsAt = LONG_AGO;
  private routes: Routes;
  private walkers: Walker[] = [];
  /** When each agent last set off, and how long it takes. */
  private hops = new Map<number, { since: number; seconds: number }>();
  /** The sites, in order, beside which an agent stumbled. */
  private stumbledAt: number[] = [];
  private current: { step: Step; sites: number[]; failed: boolean; since: number } | undefined;

  constructor(private readonly space: Space) {
    this.routes = new Routes(space.plan);
    this.ties = tiesOf(space.plan.replay, [], LONG_AGO);
  }

  /** Takes in a space that has grown. A new tie sets out once its tower has risen. */
  grow(now: number) {
    this.routes = new Routes(this.space.plan);
    this.ties = tiesOf(this.space.plan.replay, this.ties, now + RISE_SECONDS);
    this.restsAt = Math.max(this.restsAt, ...this.ties.map(({ since }) => since + FLIGHT_SECONDS));
  }

  /** The site of the agent that took the current step, or else of the one that moved last. */
  get leading(): number | undefined {
    return (this.walkers.find(({ agent }) => agent === this.current?.step.agent) ?? this.walkers[0])?.trail[0];
  }

  /** The sites that the current step worked on. */
  get worked(): readonly number[] {
    return this.current?.sites ?? [];
  }

  /** Agents that have moved on set off at `now`, which is `LONG_AGO` for no motion. */
  seek(playhead: number, lens: Lens, now: number) {
    const before = new Map(this.walkers.map(({ agent, arrived }) => [agent, arrived]));
    this.walkers = this.routes.walkersAt(playhead, lens);
    for (const { agent, arrived } of this.walkers) {
      if (arrived === before.get(agent)) continue;
      // At speed, a hop takes no longer than the last one was given.
      const seconds = Math.min(HOP_SECONDS, Math.max(0.05, now - (this.hops.get(agent)?.since ?? LONG_AGO)));
      this.hops.set(agent, { since: arrived > (before.get(agent) ?? 0) ? now : LONG_AGO, seconds });
    }

    const step = this.space.plan.replay.steps[playhead - 1];
    // A seek that goes nowhere, as after a growth, sounds no alarm again.
    const since = step === this.current?.step ? (this.current?.since ?? now) : now;
    this.current =
      step && isInLens(step, lens)
        ? { step, sites: this.routes.sitesOf(step), failed: isFailure(step), since }
        : undefined;
    this.stumbledAt = this.routes.stumblesAt(playhead, lens).slice(-MOST_CROSSES);
    this.restsAt = Math.max(this.restsAt, now + (this.current?.failed ? PULSE_SECONDS : HOP_SECONDS));
  }

  advance(now: number) {
    this.arcs = this.ties
      .filter(({ since }) => since < now)
      .map(({ from, to, since }) => ({
        from: this.roof(from),
        to: this.roof(to),
        strengths: [1, 0.85],
        colour: PALETTE.made,
        flown: gliding(now - since, FLIGHT_SECONDS),
      }));
    this.agents = this.walkers.map((walker) => this.walk(walker, now));
    const radius = Math.min(4.2, Math.max(1.4, this.space.scale * this.space.swell * 0.3));
    this.crosses = this.stumbledAt.map((site) => {
      const { x, z, w, d } = this.space.box(site);
      const at = site === NO_SITE ? this.gate() : new Vector3(x + w * 0.7, 0, z + d * 0.8);
      return { at, radius, colour: PALETTE.failure, alarmed: LONG_AGO };
    });
  }

  private walk({ agent, trail }: Walker, now: number) {
    const { since, seconds } = this.hops.get(agent) ?? { since: LONG_AGO, seconds: HOP_SECONDS };
    const flown = gliding(now - since, seconds);
    const stops = trail.map((site) => this.perch(site, agent));
    const [here = new Vector3(), previous = here] = stops;
    const colour = agentColour(agent);
    const strengthAt = (hopsAgo: number) => 0.48 ** hopsAgo * Math.min(1, Math.max(0, TRAIL_STOPS - 1 - hopsAgo));
    stops.slice(1).forEach((from, age) => {
      const strengths: Arc['strengths'] = [strengthAt(age + flown), strengthAt(Math.max(0, age + flown - 1))];
      this.arcs.push({ from, to: stops[age] ?? from, strengths, colour, flown: age === 0 ? flown : 1 });
    });

    // A tether says which tower the light is over.
    const roof = this.roof(trail[0] ?? 0);
    this.arcs.push({ from: here, to: roof, strengths: [0.8, 0.45], colour, flown: flown ** 8 });

    const current = this.current?.step.agent === agent ? this.current : undefined;
    for (const site of current?.sites.slice(1, MOST_BEAMS + 1) ?? []) {
      const strengths: Arc['strengths'] = [0.1, 0.42];
      this.arcs.push({ from: here, to: this.roof(site), strengths, colour, flown: flown ** 3 });
    }
    return {
      agent,
      site: trail[0] ?? 0,
      at: pointOnArc(previous, here, flown),
      radius: agent === 0 ? 4.4 : 3.6,
      colour: current?.failed ? PALETTE.failure : colour,
      alarmed: current?.failed ? current.since : LONG_AGO,
    };
  }

  private roof(site: number): Vector3 {
    const { x, z, h } = this.space.box(site);
    return new Vector3(x, h, z);
  }

  /** Above the spire. Subagents keep to one side, so that two at one file both show. */
  private perch(site: number, agent: number): Vector3 {
    const { swell } = this.space;
    const aside = new Vector3().setFromCylindricalCoords(agent ? 0.4 * swell : 0, agent * 2.4, 0);
    return aside.setY(PERCH * swell).add(this.roof(site));
  }

  /** Where an agent is before it has touched any file: the city's near left corner, or the tree's trunk. */
  private gate(): Vector3 {
    const { city } = this.space.plan;
    return new Vector3(city.x, 0, city.z + city.d).multiplyScalar(1 - this.space.morph);
  }
}

export function pointOnArc(from: Vector3, to: Vector3, share: number): Vector3 {
  const point = from.clone().lerp(to, share);
  return point.setY(point.y + 4 * share * (1 - share) * ARC_LIFT * from.distanceTo(to));
}
