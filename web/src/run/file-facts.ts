import type { Touch } from '@nightwalk/schema';
import type { FileState } from '../playback/file-state.ts';
import { fileAt } from '../playback/queries.ts';
import type { Replay } from '../playback/replay.ts';
import { countUpTo, type Lens } from '../playback/timeline.ts';
import { t } from '../text/strings.ts';
import { outsideFilesOf } from './file-list.ts';

/** What the map shows of a file at a playhead, in words. */
export interface FileFacts {
  touch: Touch | undefined;
  /** Absent for a file outside the repository. */
  state: FileState | undefined;
  /** Its touch, then all else that holds: `edited`, `3 visits`, `1 failure`. */
  words: string[];
}

export function factsOf(replay: Replay, path: string, playhead: number, lens: Lens): FileFacts {
  const file = replay.files.idOf.get(path);
  if (file === undefined) return outsideFactsOf(replay, path, playhead, lens);
  const state = fileAt(replay, file, playhead, lens);
  const words = [
    replay.header.session ? t.touch[state.touch ?? 'unvisited'] : t.lineCount(state.length),
    state.guess && t.file.guess,
    state.visits > 0 && t.visits(state.visits),
    state.failures > 0 && t.failures(state.failures),
    state.deleted
      ? t.file.deleted
      : replay.files.ghosts.has(file) && replay.header.root.state === 'trusted' && t.file.ghost,
  ];
  return { touch: state.touch, state, words: words.filter((word) => word !== false) };
}

function outsideFactsOf(replay: Replay, path: string, playhead: number, lens: Lens): FileFacts {
  const steps = outsideFilesOf(replay, lens).get(path)?.steps ?? [];
  const visits = steps.slice(0, countUpTo(steps, playhead - 1));
  const happened = (touch: Touch) =>
    visits.some((index) => replay.steps[index]?.outside?.some((own) => own.path === path && own.touch === touch));
  const touch = (['edit', 'read', 'hit'] as const).find(happened);
  const words = [t.touch[touch ?? 'unvisited'], ...(touch ? [t.visits(visits.length)] : []), t.file.outside];
  return { touch, state: undefined, words };
}
