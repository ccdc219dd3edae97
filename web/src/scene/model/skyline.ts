import type { FileState } from '../../playback/file-state.ts';
import { filesFailedBy, isInLens, type Lens } from '../../playback/timeline.ts';
import { FLOOR_HEIGHT } from './floors.ts';
import { FLAG, LOOK, type Looks, looksOf, type Towers, towersOf } from './looks.ts';
import type { Plan } from './plan.ts';
import { LONG_AGO, PULSE_SECONDS, RISE_SECONDS, rising } from './timing.ts';

/** A motion is the height that a tower leaves, when it leaves it, when it was last visited and when it last failed. */
export const MOTION = { words: 4, from: 0, since: 1, visited: 2, failed: 3 } as const;

/** The towers at the playhead, in the very buffers that the GPU is given. */
export class Skyline {
  readonly towers: Towers;
  readonly words: Uint32Array;
  readonly motions: Float32Array;
  /** The towers that matter most by the end of the session come first. */
  ranking: readonly number[];
  /** When the last tower comes to rest. */
  restsAt = LONG_AGO;
  private looks: Looks;
  private readonly byLens = new Map<Lens, { looks: Looks; ranking: readonly number[] }>();
  private readonly shown: Int32Array;

  constructor(private readonly plan: Plan) {
    this.towers = towersOf(plan);
    const count = this.towers.sites.length;
    this.words = new Uint32Array(count * LOOK.words);
    this.motions = new Float32Array(count * MOTION.words).map((_, at) =>
      at % MOTION.words === MOTION.from ? 0 : LONG_AGO,
    );
    this.shown = new Int32Array(count).fill(-1);
    this.looks = looksOf(plan, this.towers, undefined);
    this.ranking = this.rank();
    this.byLens.set(undefined, { looks: this.looks, ranking: this.ranking });
  }

  /** Takes the towers over as they stand in an earlier skyline, so that the next seek moves only what differs. */
  continueFrom(before: Skyline) {
    const files = before.plan.replay.files.count;
    const added = this.plan.replay.files.count - files;
    before.towers.sites.forEach((site, old) => {
      const tower = this.towers.indexOf.get(site < files ? site : site + added);
      if (tower === undefined) return;
      this.words.set(before.words.subarray(old * LOOK.words, (old + 1) * LOOK.words), tower * LOOK.words);
      this.motions.set(before.motions.subarray(old * MOTION.words, (old + 1) * MOTION.words), tower * MOTION.words);
    });
  }

  /** Towers that change start to move at `now`, which is `LONG_AGO` for no motion. */
  seek(playhead: number, lens: Lens, now: number) {
    this.lookThrough(lens);
    const { words, motions, shown } = this;
    const { firsts, playheads, words: source } = this.looks;
    const [lookWords, floorsAt, motionWords] = [LOOK.words, LOOK.floors, MOTION.words];
    let changed = false;
    for (let tower = 0; tower < shown.length; tower++) {
      // Most towers keep their look, so a walk from the one on show beats a search.
      const last = (firsts[tower + 1] ?? 0) - 1;
      let look = Math.max(shown[tower] ?? 0, firsts[tower] ?? 0);
      while (look < last && (playheads[look + 1] ?? 0) <= playhead) look++;
      while ((playheads[look] ?? 0) > playhead) look--;
      if (look === shown[tower]) continue;
      shown[tower] = look;
      changed = true;
      const motion = tower * motionWords;
      const height = (words[tower * lookWords + floorsAt] ?? 0) * FLOOR_HEIGHT;
      const risen = rising(now - (motions[motion + MOTION.since] ?? LONG_AGO));
      motions[motion + MOTION.from] = (motions[motion + MOTION.from] ?? 0) * (1 - risen) + height * risen;
      motions[motion + MOTION.since] = now;
      for (let word = 0; word < lookWords; word++) {
        words[tower * lookWords + word] = source[look * lookWords + word] ?? 0;
      }
    }
    if (changed) this.restsAt = Math.max(this.restsAt, now + RISE_SECONDS);
  }

  /** Makes the files of the current step flare: in their own colour, or red where it failed. */
  flare(playhead: number, lens: Lens, now: number) {
    const step = this.plan.replay.steps[playhead - 1];
    if (!step || !isInLens(step, lens)) return;
    const stamp = (files: number[], word: number) => {
      for (const tower of files.flatMap((file) => this.towers.indexOf.get(file) ?? [])) {
        this.motions[tower * MOTION.words + word] = now;
        this.restsAt = Math.max(this.restsAt, now + PULSE_SECONDS);
      }
    };
    stamp(step.targets?.map((target) => target.file) ?? [], MOTION.visited);
    stamp(filesFailedBy(step), MOTION.failed);
  }

  flags = (tower: number) => this.words[tower * LOOK.words + LOOK.flags] ?? 0;
  level = (tower: number) => this.flags(tower) & FLAG.level;
  floors = (tower: number) => this.words[tower * LOOK.words + LOOK.floors] ?? 0;
  height = (tower: number) => this.floors(tower) * FLOOR_HEIGHT;
  state = (tower: number): FileState | undefined => this.looks.states[this.shown[tower] ?? -1];

  /** The tower at the end of the session. */
  finally(tower: number): { level: number; height: number; visits: number } {
    const { firsts, words } = this.looks;
    const at = ((firsts[tower + 1] ?? 0) - 1) * LOOK.words;
    return {
      level: (words[at + LOOK.flags] ?? 0) & FLAG.level,
      height: (words[at + LOOK.floors] ?? 0) * FLOOR_HEIGHT,
      visits: words[at + LOOK.visits] ?? 0,
    };
  }

  private lookThrough(lens: Lens) {
    const known = this.byLens.get(lens);
    if (known?.looks === this.looks) return;
    this.looks = known?.looks ?? looksOf(this.plan, this.towers, lens);
    this.ranking = known?.ranking ?? this.rank();
    this.byLens.set(lens, { looks: this.looks, ranking: this.ranking });
    this.shown.fill(-1);
  }

  private rank(): number[] {
    return this.towers.sites
      .map((_, tower) => ({ tower, ...this.finally(tower) }))
      .sort((a, b) => b.level - a.level || b.visits - a.visits)
      .map(({ tower }) => tower);
  }
}
