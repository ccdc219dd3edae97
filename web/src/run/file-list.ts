import { fileAt, outsideAt, touchedAt } from '../playback/queries.ts';
import type { Replay } from '../playback/replay.ts';
import { TOUCH_LEVEL } from '../playback/spans.ts';
import { type Lens, perLens } from '../playback/timeline.ts';
import type { t } from '../text/strings.ts';
import { matcher } from './query.ts';

export type FileKind = keyof typeof t.fileList.kinds;

export interface FileFilter {
  kind: FileKind;
  query: string;
}

/** Paths, chosen and ordered by how the session ends, so that the list holds still while the playhead moves. */
export function listFiles(replay: Replay, lens: Lens, { kind, query }: FileFilter): string[] {
  const matches = matcher(query);
  return pathsOfKind(replay, lens, kind).filter((path) => matches(path.toLowerCase()));
}

/** The files outside the repository that the whole session touched, by path. */
export const outsideFilesOf = perLens(
  (replay, lens) => new Map(outsideAt(replay, replay.steps.length, lens).map((file) => [file.path, file])),
);

function pathsOfKind(replay: Replay, lens: Lens, kind: FileKind): readonly string[] {
  const { files, steps } = replay;
  if (kind === 'all') return files.path;
  if (kind === 'outside') return [...outsideFilesOf(replay, lens).keys()];
  if (kind === 'unvisited') {
    return files.path.filter((_, file) => !files.ghosts.has(file) && !fileAt(replay, file, steps.length, lens).touch);
  }
  const touched = touchedAt(replay, steps.length, lens)
    .filter(({ state }) => kind === 'touched' || state.touch === kind)
    .map(({ file, state }) => ({ path: files.path[file] ?? '', depth: state.touch ? TOUCH_LEVEL[state.touch] : 0 }))
    .sort((a, b) => b.depth - a.depth || (a.path < b.path ? -1 : 1))
    .map(({ path }) => path);
  return kind === 'touched' ? [...touched, ...outsideFilesOf(replay, lens).keys()] : touched;
}
