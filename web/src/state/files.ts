import type { LineRange } from '@nightwalk/schema';
import { linesAtEnd, linesLastTouched } from '../playback/queries.ts';
import { plain } from '../text/plain.ts';
import { t } from '../text/strings.ts';
import { host } from './host.ts';
import { getState, setState, tell } from './store.ts';

/** Opens a file at the lines last touched, or at `lines`, which are numbered as at `playhead`. */
export function openFile(path: string, lines?: LineRange, playhead = getState().playhead) {
  const { replay, lens } = getState();
  if (!replay) return;
  const file = replay.files.idOf.get(path);
  if (file === undefined) return tell(t.map.outside);
  if (replay.header.root.state !== 'trusted') return tell(t.root.closed);
  if (replay.files.ghosts.has(file)) return tell(t.map.ghost(plain(path)));
  host.openFile({
    replay: replay.header.replay,
    path,
    lines: lines ? linesAtEnd(replay, file, playhead, lines) : linesLastTouched(replay, file, playhead, lens),
  });
}

/**
 * Turns the drawer to the file without opening it, since that would move the map under the pointer.
 * A conversation stays in view: the pinned file is part of what the assistant sees.
 */
export function inspect(path: string) {
  const { tab, drawerOpen } = getState();
  setState({ pinned: path, pinnedFolder: undefined, tab: drawerOpen && tab === 'assistant' ? tab : 'inspector' });
}

export function flyTo(path: string) {
  const { replay, map } = getState();
  const file = replay?.files.idOf.get(path);
  const dir = replay?.dirs.idOf.get(path);
  setState({ follow: false });
  if (file !== undefined) map?.flyTo({ file });
  else if (dir !== undefined) map?.flyTo({ dir });
}

/** Flies to a file or a folder, and pins it. */
export function reveal(path: string) {
  const { replay } = getState();
  if (replay?.files.idOf.has(path)) inspect(path);
  else if (replay?.dirs.idOf.has(path)) setState({ pinnedFolder: path });
  else return tell(t.map.notOnMap(plain(path)));
  flyTo(path);
}
