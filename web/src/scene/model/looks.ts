import { type FileState, light, unvisited } from '../../playback/file-state.ts';
import { TOUCH_LEVEL } from '../../playback/spans.ts';
import { isInLens, type Lens, type Track, timelineOf } from '../../playback/timeline.ts';
import { floorCount, floorsPerRoot, fullFloors, packFloors } from './floors.ts';
import type { Plan } from './plan.ts';

/** A look is a file's state as the shaders take it: four words of floors, then flags, floor count and visits. */
export const LOOK = { words: 7, flags: 4, floors: 5, visits: 6 } as const;

/** The flags hold the level of the deepest touch, then these. */
export const FLAG = { level: 3, guess: 4, ghost: 8, failed: 16, made: 32 } as const;

/** Every look of every tower under one lens, in flat columns: a seek runs through all towers. */
export interface Looks {
  /** By tower, and one more: its first look, which is the one before any step. */
  readonly firsts: Uint32Array;
  /** By look: the playhead from which it holds, the state that it shows, and its words. */
  readonly playheads: Uint32Array;
  readonly states: readonly FileState[];
  readonly words: Uint32Array;
}

/** The sites that can ever be more than a dark lot. Those that can be ghosts come first. */
export interface Towers {
  readonly sites: readonly number[];
  readonly ghostCount: number;
  /** The very first are guests: files that only the user made, which take no room from the others. */
  readonly guestCount: number;
  readonly indexOf: ReadonlyMap<number, number>;
}

export function towersOf(plan: Plan): Towers {
  const timeline = timelineOf(plan.replay, undefined);
  const deleted = [...timeline].filter(([, { states }]) => states.some((state) => state.deleted));
  const guests = [...plan.replay.made.keys()].filter((file) => !timeline.has(file));
  const ghosts = new Set([...guests, ...missingFiles(plan), ...deleted.map(([file]) => file)]);
  const outside = plan.outside.map((_, index) => plan.replay.files.count + index);
  const sites = [...new Set([...ghosts, ...timeline.keys(), ...outside])];
  const indexOf = new Map(sites.map((site, index) => [site, index]));
  return { sites, ghostCount: ghosts.size, guestCount: guests.length, indexOf };
}

export function looksOf(plan: Plan, towers: Towers, lens: Lens): Looks {
  const tracks = new Map([...timelineOf(plan.replay, lens), ...outsideTracks(plan, lens)]);
  const ends = [...timelineOf(plan.replay, undefined).values()].flatMap(({ states }) => states.at(-1) ?? []);
  const perRoot = floorsPerRoot(ends.filter((end) => end.touch !== 'hit').map((end) => end.length));
  const missing = missingFiles(plan);
  const own = towers.sites.map((site) => tracks.get(site) ?? { playheads: [], states: [] });
  const untouched = unvisited(0);
  const states = own.flatMap((track) => [untouched, ...track.states]);
  const firsts = new Uint32Array(own.length + 1);
  const words = new Uint32Array(states.length * LOOK.words);
  let look = 0;
  own.forEach((track, tower) => {
    const site = towers.sites[tower] ?? -1;
    // A file that the session itself removes stands until then.
    const neverThere = missing.has(site) && !track.states.at(-1)?.deleted;
    const standsMade = plan.replay.made.has(site) && !missing.has(site);
    for (const state of [untouched, ...track.states]) {
      const made = standsMade && !state.touch;
      const floors = made ? fullFloors(plan.replay.files.lines[site] ?? 0, perRoot) : floorCount(state, perRoot);
      const at = look++ * LOOK.words;
      packFloors(state, floors, words, at);
      words[at + LOOK.flags] = flagsOf(state) | (neverThere ? FLAG.ghost : 0) | (made ? FLAG.made : 0);
      words[at + LOOK.floors] = floors;
      words[at + LOOK.visits] = state.visits;
    }
    firsts[tower + 1] = look;
  });
  return { firsts, playheads: Uint32Array.from(own.flatMap((track) => [0, ...track.playheads])), states, words };
}

const flagsOf = ({ touch, guess, deleted, failures }: FileState) =>
  (touch ? TOUCH_LEVEL[touch] : 0) |
  (guess ? FLAG.guess : 0) |
  (deleted ? FLAG.ghost : 0) |
  (failures ? FLAG.failed : 0);

/** Without the repository at hand, nothing says that a file is gone. */
const missingFiles = ({ replay }: Plan): ReadonlySet<number> =>
  replay.header.root.state === 'trusted' ? replay.files.ghosts : new Set();

function outsideTracks({ replay, outside }: Plan, lens: Lens): Map<number, Track> {
  const tracks = new Map<string, Track>(outside.map((path) => [path, { playheads: [], states: [] }]));
  replay.steps.forEach((step, index) => {
    for (const { path, touch } of isInLens(step, lens) ? (step.outside ?? []) : []) {
      const track = tracks.get(path);
      const before = track?.states.at(-1) ?? unvisited(0);
      track?.playheads.push(index + 1);
      track?.states.push({ ...light(before, { touch }), visits: before.visits + 1 });
    }
  });
  return new Map([...tracks.values()].map((track, index) => [replay.files.count + index, track]));
}
