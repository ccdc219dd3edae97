import type { Replay } from '../playback/replay.ts';
import { getState, type State, setState } from './store.ts';

let queue: Promise<unknown> = Promise.resolve();

/**
 * Puts what `grow` makes of the replay on show in its place. The map, the playhead and the panels stay as they are,
 * but for what `alongside` changes in the same instant.
 * Each growth starts from the result of the last, and is dropped if the page has opened a replay anew meanwhile.
 */
export function growReplay(
  { lineage }: Replay,
  grow: (replay: Replay) => Replay | Promise<Replay>,
  alongside?: (before: Replay, grown: Replay) => Partial<State>,
): Promise<void> {
  const growth = queue.then(async () => {
    const { replay } = getState();
    if (replay?.lineage !== lineage) return;
    const grown = await grow(replay);
    if (getState().replay === replay) setState({ ...alongside?.(replay, grown), replay: grown });
  });
  // The caller hears of a failure, and the next growth does not.
  queue = growth.catch(() => {});
  return growth;
}
