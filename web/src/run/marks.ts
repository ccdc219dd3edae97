import type { MarkKind, StepMark } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import { perLens } from '../playback/timeline.ts';
import { plain } from '../text/plain.ts';
import { t } from '../text/strings.ts';
import type { Axis } from './axis.ts';

export interface Cluster {
  /** That of its first mark. */
  place: number;
  marks: [StepMark, ...StepMark[]];
  kinds: Set<MarkKind>;
}

/** Gathers marks so that no cluster reaches the next. `roomOf` gives a cluster's width on the axis. */
export function clusterMarks(marks: readonly StepMark[], axis: Axis, roomOf: (cluster: Cluster) => number): Cluster[] {
  const clusters: Cluster[] = [];
  for (const mark of marks) {
    const place = axis.places[mark.step] ?? 1;
    const open = clusters.at(-1);
    if (open && place - open.place < roomOf(open)) {
      open.marks.push(mark);
      open.kinds.add(mark.kind);
    } else clusters.push({ place, marks: [mark], kinds: new Set([mark.kind]) });
  }
  return clusters;
}

export const isTurn = (mark: StepMark) => mark.kind === 'user-message' && mark.agent === 0;

export function describeMark(replay: Replay, mark: StepMark): { title: string; note: string; text: string } {
  const turn = turnNumbers(replay, undefined).get(mark);
  const title = turn ? t.marks.turn(turn) : t.marks[mark.kind];
  const note = plain(mark.note ?? '');
  return { title, note, text: note ? `${title}: ${note}` : title };
}

const turnNumbers = perLens((replay) => new Map(replay.marks.filter(isTurn).map((mark, index) => [mark, index + 1])));
