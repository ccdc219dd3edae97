import type { Step } from '@nightwalk/schema';
import { TOUCH_LEVEL } from '../../playback/spans.ts';
import { countUpTo, filesFailedBy, isFailure, type Lens } from '../../playback/timeline.ts';
import type { Plan } from './plan.ts';

/** The sites that one agent went to, and the playheads at which it arrived. */
interface Route {
  playheads: number[];
  sites: number[];
  /** The playheads of its first and last step. */
  starts: number;
  ends: number;
}

/** An agent at the playhead. */
export interface Walker {
  agent: number;
  /** Where it is, then where it was before. */
  trail: number[];
  /** The playhead at which it came to where it is. */
  arrived: number;
}

/** Before an agent has touched any file. */
export const NO_SITE = -1;

export const TRAIL_STOPS = 6;
export const MOST_WALKERS = 24;

/** Where each agent goes. */
export class Routes {
  /** Under each lens, the sites of failures with no file, and the playhead of the first one at each. */
  private readonly stumbles = new Map<Lens, { playheads: number[]; sites: number[] }>();
  private readonly routes = new Map<number, Route>();
  private readonly outsideSites: ReadonlyMap<string, number>;

  constructor({ replay, outside }: Plan) {
    this.outsideSites = new Map(outside.map((path, index) => [path, replay.files.count + index]));
    const stumbled = new Set<string>();
    replay.steps.forEach((step, index) => {
      const playhead = index + 1;
      // The sessions of a joint replay have no parent, and stay in sight when they are done.
      const parent = replay.isJoint ? undefined : (replay.header.agents[step.agent]?.parent ?? 0);
      const route = this.routes.get(step.agent) ?? this.setOut(parent, playhead);
      this.routes.set(step.agent, route);
      route.ends = replay.isJoint ? replay.steps.length : playhead;
      const [site] = this.sitesOf(step);
      if (site !== undefined && site !== route.sites.at(-1)) {
        route.playheads.push(playhead);
        route.sites.push(site);
      }
      if (!isFailure(step) || filesFailedBy(step).length > 0) return;
      const stood = route.sites.at(-1) ?? NO_SITE;
      for (const lens of [undefined, step.agent]) {
        if (stumbled.has(`${lens} ${stood}`)) continue;
        stumbled.add(`${lens} ${stood}`);
        const own = this.stumbles.get(lens) ?? { playheads: [], sites: [] };
        this.stumbles.set(lens, own);
        own.playheads.push(playhead);
        own.sites.push(stood);
      }
    });
  }

  /** The sites that a step worked on, the deepest touch first. */
  sitesOf({ targets = [], outside = [], attempted = [] }: Step): number[] {
    const touched = [
      ...targets.map(({ file, touch }) => ({ site: file, level: TOUCH_LEVEL[touch] })),
      ...attempted.map((site) => ({ site, level: TOUCH_LEVEL.read })),
      ...outside.map(({ path, touch }) => ({
        site: this.outsideSites.get(path) ?? 0,
        level: TOUCH_LEVEL[touch] - 0.5,
      })),
    ];
    return [...new Set(touched.sort((a, b) => b.level - a.level).map(({ site }) => site))];
  }

  /** The main agent and the subagents at work, latest first; under a lens, that agent alone. */
  walkersAt(playhead: number, lens: Lens): Walker[] {
    const walkers: Walker[] = [];
    for (const [agent, { playheads, sites, starts, ends }] of this.routes) {
      const atWork = playhead >= starts && (agent === 0 || playhead <= ends);
      const stops = countUpTo(playheads, playhead);
      if (stops === 0 || !(lens === undefined ? atWork : agent === lens)) continue;
      const trail = sites.slice(Math.max(0, stops - TRAIL_STOPS), stops).reverse();
      walkers.push({ agent, trail, arrived: playheads[stops - 1] ?? 0 });
    }
    return walkers.sort((a, b) => b.arrived - a.arrived).slice(0, MOST_WALKERS);
  }

  /** The sites where an agent stood when a step that names no file failed, earliest first. */
  stumblesAt(playhead: number, lens: Lens): number[] {
    const own = this.stumbles.get(lens);
    return own?.sites.slice(0, countUpTo(own.playheads, playhead)) ?? [];
  }

  /** A subagent sets out from where its parent stands. */
  private setOut(parent: number | undefined, playhead: number): Route {
    const sites = this.routes.get(parent ?? -1)?.sites.slice(-1) ?? [];
    return { playheads: sites.map(() => playhead), sites, starts: playhead, ends: playhead };
  }
}
