import type { LineRange, Stretch } from '@nightwalk/schema';
import { fileAt, lastStanding, linesLastTouched } from '../playback/queries.ts';
import { t } from '../text/strings.ts';
import { hasDiffs, host, isExport } from './host.ts';
import { getState, setState, tell } from './store.ts';

/**
 * Opens a file at the lines last touched, or at `lines`, which are numbered as at `playhead`. An editor opens today's
 * file, which can be worked on. A browser shows it as it was, and so does an editor once the file is gone.
 */
export function openFile(path: string, lines?: LineRange, playhead = getState().playhead) {
  const { replay, lens } = getState();
  if (!replay) return;
  const file = replay.files.idOf.get(path);
  if (file === undefined) return tell(t.map.outside);
  if (isExport) return openExported(path);
  if (replay.header.root.state !== 'trusted') return tell(t.root.closed);
  const visited = fileAt(replay, file, replay.steps.length).touch !== undefined;
  const gone = replay.files.ghosts.has(file);
  if (gone && !visited) return tell(t.map.ghost(path));
  if (gone || (visited && host.kind === 'browser')) return openPast(path, lines, playhead);
  const marked = lines ?? linesLastTouched(fileAt(replay, file, playhead, lens));
  return openToday(path, marked, playhead);
}

/** Opens a file as it was at the playhead, or just before the agent removed it. */
export function openPast(path: string, lines?: LineRange, playhead = getState().playhead) {
  const { replay, lens } = getState();
  if (!replay) return;
  if (isExport) return openExported(path);
  const file = replay.files.idOf.get(path) ?? -1;
  const played = lastStanding(replay, file, playhead);
  const marked = lines ?? linesLastTouched(fileAt(replay, file, played, lens));
  host.openFile({ replay: replay.header.replay, path, lines: marked, played });
}

/** An export holds no files. The nearest thing is what the session changed in one, or else its history. */
function openExported(path: string) {
  const { replay } = getState();
  const file = replay?.files.idOf.get(path);
  const edited = replay && file !== undefined && fileAt(replay, file, replay.steps.length).touch === 'edit';
  if (edited && hasDiffs) showChanges({ kind: 'session' }, path);
  else inspect(path);
}

/** Of two files that are asked for in a row, the first must not open last. */
let openings = 0;

/** Opens today's file where the `lines` of its text after `played` steps have moved to since. */
export async function openToday(path: string, lines: LineRange | undefined, played: number) {
  const replay = getState().replay?.header.replay;
  if (replay === undefined) return;
  const opening = ++openings;
  // Where the lines cannot be placed, the file still opens, and the opening says what is wrong with it.
  const placed =
    lines && (await host.request('nightwalk/ui/place', { replay, path, played, lines }).catch(() => undefined));
  if (opening === openings) host.openFile({ replay, path, lines: placed?.lines });
}

export function showChanges(of: Stretch, path?: string) {
  const { replay } = getState();
  if (replay) host.showChanges({ replay: replay.header.replay, of, path });
}

export function followFiles(on: boolean) {
  setState({ followingFiles: on });
  host.followFiles(on);
}

/**
 * Turns the drawer to the file without opening it, since that would move the map under the pointer.
 * A conversation stays in view, since the pinned file is part of what the assistant sees, and so does a review.
 */
export function inspect(path: string) {
  const { tab, drawerOpen } = getState();
  const stays = drawerOpen && (tab === 'assistant' || tab === 'review');
  setState({ pinned: path, pinnedFolder: undefined, tab: stays ? tab : 'inspector' });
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
  else return tell(t.map.notOnMap(path));
  flyTo(path);
}
