import { useRef, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { type Axis, playheadAt } from '../../run/axis.ts';
import { captionOf } from '../../run/caption.ts';
import { stopAt } from '../../run/landmarks.ts';
import { seek, shownPlayhead } from '../../state/player.ts';
import { setState, useStore } from '../../state/store.ts';
import { formatSpan } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { CaptionLine } from '../parts/CaptionLine.tsx';
import { useSize } from '../parts/hooks.ts';
import { FindingLane } from './FindingLane.tsx';
import { MissedSteps } from './Live.tsx';
import { MarkLane } from './MarkLane.tsx';
import { Track } from './Track.tsx';

export function Scrubber({ replay, axis }: { replay: Replay; axis: Axis }) {
  const playhead = useStore((state) => state.playhead);
  const lens = useStore((state) => state.lens);
  const track = useRef<HTMLDivElement>(null);
  const { width } = useSize(track);
  const [hovered, setHovered] = useState<number>();

  /** Under a lens, the playhead rests only on that agent's steps. */
  const stopFor = (place: number) => stopAt(replay, playheadAt(axis, place), lens);
  const scrub = (place: number) => {
    setHovered(undefined);
    seek(stopFor(place));
  };

  const step = useStore((state) => replay.steps[shownPlayhead(state) - 1]);
  const lane = { replay, lens, axis, width };
  return (
    <div className="scrubber">
      <MarkLane {...lane} />
      <Track
        ref={track}
        {...lane}
        label={t.deck.playhead}
        playhead={playhead}
        step={step}
        onScrub={scrub}
        onHold={(scrubbing) => setState({ scrubbing })}
        onHover={setHovered}
      >
        <MissedSteps {...lane} />
      </Track>
      <FindingLane axis={axis} width={width} />
      {hovered !== undefined && <Preview replay={replay} axis={axis} place={hovered} playhead={stopFor(hovered)} />}
    </div>
  );
}

/** Says where a click would lead. */
function Preview({ replay, axis, place, playhead }: { replay: Replay; axis: Axis; place: number; playhead: number }) {
  const fold = axis.folds.find(({ from, to }) => place > from && place < to);
  const step = replay.steps[playhead - 1];
  return (
    <div className="preview floating" role="tooltip" style={{ left: `${place * 100}%`, translate: `${-place * 100}%` }}>
      {fold ? (
        t.deck.idle(formatSpan(fold.ms))
      ) : step ? (
        <CaptionLine caption={captionOf(replay, step)} />
      ) : (
        t.deck.start
      )}
    </div>
  );
}
