import type { Replay } from '../../playback/replay.ts';
import { captionOf, captionText, stepName } from '../../run/caption.ts';
import { showPosition } from '../../state/review/findings.ts';
import { useReview } from '../../state/review/store.ts';
import { useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';

/** Whether a step's detail is on show in the Review tab. */
export function useIsDetailed(position: number): boolean {
  const current = useStore((state) => state.playhead === position + 1);
  return useReview((review) => review.detailed) && current;
}

export function StepButton({ replay, position }: { replay: Replay; position: number }) {
  const current = useIsDetailed(position);
  const step = replay.steps[position];
  if (!step) return null;
  return (
    <button
      type="button"
      className="target"
      aria-label={t.answer.step(stepName(step))}
      aria-current={current}
      title={captionText(captionOf(replay, step))}
      onClick={() => showPosition(position)}
    >
      {stepName(step)}
    </button>
  );
}
