import type { StepMark, Stretch } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import { t } from '../text/strings.ts';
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

/** The sidecar's title for a stretch, such as `Turn 3`, in the user's language. Its last word says which one. */
export function stretchTitle({ kind }: Stretch, title: string): string {
  return kind === 'session' ? t.changes.of.session : t.changes.title[kind](title.slice(title.lastIndexOf(' ') + 1));
}
