import type { Replay } from '../playback/replay.ts';
import { type Diffed, unplacedEdits, withDiffs } from '../playback/unplaced.ts';
import { growReplay } from './growth.ts';
import { host } from './host.ts';
import { getState } from './store.ts';

/** Each costs the sidecar a comparison, and nobody has asked for any. */
const MOST_PLACED = 300;

/** Finds the lines of the latest edits that the log gives none for, so that floors light and shift for those too. */
export async function placeEdits(replay: Replay, from = 0) {
  const diffs: Diffed[] = [];
  /** A growing log may put another step in its place, which is then placed in its turn. */
  const stands = (shown: Replay | undefined, index: number) => shown?.steps[index] === replay.steps[index];
  const edits = unplacedEdits(replay).filter(({ index }) => index >= from);
  for (const { index, file } of edits.slice(-MOST_PLACED)) {
    if (!stands(getState().replay, index)) break;
    const path = replay.files.path[file] ?? '';
    const sides = { before: { path, played: index, ahead: true }, after: { path, played: index + 1 } };
    // An edit that cannot be compared stays as the log has it.
    const diff = await host
      .request('nightwalk/ui/diff', { replay: replay.header.replay, ...sides })
      .catch(() => undefined);
    if (diff?.before.reliance === 'certain' && diff.after.reliance === 'certain')
      diffs.push({ index, file, hunks: diff.hunks });
  }
  const standingIn = (grown: Replay) => diffs.filter(({ index }) => stands(grown, index));
  if (diffs.length > 0) await growReplay(replay, (grown) => withDiffs(grown, standingIn(grown)));
}
