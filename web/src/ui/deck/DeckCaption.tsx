import type { Step, StepMark } from '@nightwalk/schema';
import type { Replay } from '../../playback/replay.ts';
import { captionOf } from '../../run/caption.ts';
import { t } from '../../text/strings.ts';
import { CaptionLine, MarkLine } from '../parts/CaptionLine.tsx';

interface DeckCaptionProps {
  replay: Replay;
  step: Step | undefined;
  mark?: StepMark;
  /** Steps then come too fast to be read out. */
  playing: boolean;
}

export function DeckCaption({ replay, step, mark, playing }: DeckCaptionProps) {
  return (
    <div className="deck-caption" role="status" aria-label={t.deck.caption} aria-live={playing ? 'off' : 'polite'}>
      {mark ? (
        <MarkLine replay={replay} mark={mark} />
      ) : step ? (
        <CaptionLine caption={captionOf(replay, step)} />
      ) : (
        <span className="clip muted">{replay.steps.length ? t.deck.start : t.deck.noSteps}</span>
      )}
    </div>
  );
}
