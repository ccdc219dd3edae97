import type { Replay } from '../playback/replay.ts';
import { TOUCH_LEVEL } from '../playback/spans.ts';
import { perLens, timelineOf } from '../playback/timeline.ts';
import { splitPath } from '../text/plain.ts';
import { matcher } from './query.ts';

export interface Found {
  path: string;
  place: { file: number } | { dir: number };
}

/** The best few files and folders: a match in the name before one in the path, then the deeper touch, then the shorter path. */
export function findPlaces(replay: Replay, query: string, most: number): Found[] {
  const matches = matcher(query);
  const lastWord = splitPath(query.trim().toLowerCase().split(/\s+/).at(-1) ?? '').name;
  const tracks = timelineOf(replay, undefined);
  const { files, dirs } = replay;

  const best: { id: number; cost: number }[] = [];
  lowerCasePathsOf(replay, undefined).forEach((path, id) => {
    if (!path || !matches(path)) return;
    const at = path.indexOf(lastWord, path.lastIndexOf('/') + 1);
    const fit = at < 0 ? 2 : at === path.lastIndexOf('/') + 1 ? 0 : 1;
    const touch = tracks.get(id)?.states.at(-1)?.touch;
    const cost = fit * 4 - (touch ? TOUCH_LEVEL[touch] : 0) - 1 / (path.length + 1);
    if (cost >= (best[most - 1]?.cost ?? Number.POSITIVE_INFINITY)) return;
    best.push({ id, cost });
    best.sort((a, b) => a.cost - b.cost).splice(most);
  });

  return best.map(({ id }) =>
    id < files.count
      ? { path: files.path[id] ?? '', place: { file: id } }
      : { path: dirs.path[id - files.count] ?? '', place: { dir: id - files.count } },
  );
}

/** The files, then the folders. */
const lowerCasePathsOf = perLens(({ files, dirs }) => [...files.path, ...dirs.path].map((path) => path.toLowerCase()));
