import { useEffect, useState } from 'react';
import { type Course, mapPair, type Pair, type Side } from '../../playback/joint.ts';
import type { Replay } from '../../playback/replay.ts';
import { stepMs, stepsPerTick } from '../../run/transport.ts';

interface Position {
  at: Pair<number>;
  course: Course;
  playing: boolean;
}

export interface Playheads extends Position {
  /** Moves one side, which becomes the lead. */
  seek(side: Side, playhead: number): void;
  /** Plays both, step for step. Where both are at their ends, it starts over. */
  togglePlay(): void;
}

/** The longer session takes at most this long to play. */
const LONGEST_PLAY_MS = 60_000;

/** Both start at their ends. */
export function usePlayheads(replays: Pair<Replay>): Playheads {
  const [leftEnd, rightEnd] = mapPair(replays, ({ steps }) => steps.length);
  const ends = [leftEnd, rightEnd] as const;
  const [position, setPosition] = useState<Position>({
    at: ends,
    course: { through: ends, lead: 0, together: false },
    playing: false,
  });

  const { playing } = position;
  useEffect(() => {
    if (!playing) return;
    const msPerStep = Math.min(stepMs(1), LONGEST_PLAY_MS / Math.max(leftEnd, rightEnd));
    const stride = stepsPerTick(msPerStep);
    const advance = ({ at: [left, right], course }: Position): Position => {
      const at = [Math.min(leftEnd, left + stride), Math.min(rightEnd, right + stride)] as const;
      return { at, course, playing: at[0] < leftEnd || at[1] < rightEnd };
    };
    const timer = setInterval(() => setPosition((old) => (old.playing ? advance(old) : old)), stride * msPerStep);
    return () => clearInterval(timer);
  }, [playing, leftEnd, rightEnd]);

  return {
    ...position,
    seek: (side, wanted) =>
      setPosition(({ at: before, course }) => {
        const at = mapPair(before, (own, which) => (which === side ? Math.max(0, Math.min(wanted, ends[side])) : own));
        // A new course has the map built anew, so a drag keeps to one.
        const isOnCourse = course.lead === side && !course.together;
        return { at, course: isOnCourse ? course : { through: at, lead: side, together: false }, playing: false };
      }),
    togglePlay: () =>
      setPosition((old) => {
        if (old.playing) return { ...old, playing: false };
        const at = old.at[0] >= leftEnd && old.at[1] >= rightEnd ? ([0, 0] as const) : old.at;
        return { at, course: { through: at, lead: old.course.lead, together: true }, playing: true };
      }),
  };
}
