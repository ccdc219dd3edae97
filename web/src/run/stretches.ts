import type { StepMark, Stretch } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import { isTurn } from './marks.ts';

/** The step and the turn that the caption speaks of. A step that edited nothing, or a turn of none, is left out. */
export function stretchesAt(replay: Replay, playhead: number, mark?: StepMark): { step?: Stretch; turn?: Stretch } {
  if (mark && isTurn(mark)) {
    const end = replay.marks.slice(replay.marks.indexOf(mark) + 1).find(isTurn)?.step ?? replay.steps.length;
    return mark.step < end ? { turn: { kind: 'turn', step: mark.step } } : {};
  }
  const step = playhead - 1;
  if (step < 0) return {};
  const edits = !mark && replay.steps[step]?.targets?.some(({ touch }) => touch === 'edit');
  return { step: edits ? { kind: 'step', step } : undefined, turn: { kind: 'turn', step } };
}
