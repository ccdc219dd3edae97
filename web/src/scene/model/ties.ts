import type { Replay } from '../../playback/replay.ts';

/** A line from a file that the user made to one that it imports, tests or is wired into. */
export interface Tie {
  from: number;
  to: number;
  /** When it starts to be drawn. */
  since: number;
}

export const MOST_TIES = 48;

/** The newest ties of the files that stand. Those that were there before keep their time. */
export function tiesOf({ made, files }: Replay, before: readonly Tie[], now: number): Tie[] {
  return [...made]
    .flatMap(([from, related]) => related.map((to) => ({ from, to, since: now })))
    .filter(({ from, to }) => !files.ghosts.has(from) && !files.ghosts.has(to))
    .slice(-MOST_TIES)
    .map((tie) => before.find(({ from, to }) => from === tie.from && to === tie.to) ?? tie);
}
