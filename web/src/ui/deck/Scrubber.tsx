import { type PointerEvent, useRef, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { type Axis, playheadAt } from '../../run/axis.ts';
import { captionOf, captionText } from '../../run/caption.ts';
import { stopAt } from '../../run/landmarks.ts';
import { seek, shownPlayhead } from '../../state/player.ts';
import { setState, useStore } from '../../state/store.ts';
import { formatSpan } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { CaptionLine } from '../parts/CaptionLine.tsx';
import { useSize } from '../parts/hooks.ts';
import { FindingLane } from './FindingLane.tsx';
import { Histogram } from './Histogram.tsx';
import { MissedSteps } from './Live.tsx';
import { MarkLane } from './MarkLane.tsx';

export function Scrubber({ replay, axis }: { replay: Replay; axis: Axis }) {
  const playhead = useStore((state) => state.playhead);
  const lens = useStore((state) => state.lens);
  const track = useRef<HTMLDivElement>(null);
  const { width } = useSize(track);
  const [hovered, setHovered] = useState<number>();

  const placeOf = (event: PointerEvent) => (event.clientX - event.currentTarget.getBoundingClientRect().left) / width;
  /** Under a lens, the playhead rests only on that agent's steps. */
  const stopFor = (place: number) => stopAt(replay, playheadAt(axis, place), lens);
  const scrub = (event: PointerEvent) => {
    setHovered(undefined);
    seek(stopFor(placeOf(event)));
  };

  const step = useStore((state) => replay.steps[shownPlayhead(state) - 1]);
  const place = axis.places[playhead] ?? 0;
  return (
    <div className="scrubber">
      <MarkLane replay={replay} lens={lens} axis={axis} width={width} />
      <div
        ref={track}
        className="track"
        role="slider"
        tabIndex={0}
        aria-label={t.deck.playhead}
        aria-valuemin={0}
        aria-valuemax={replay.steps.length}
        aria-valuenow={playhead}
        aria-valuetext={step ? captionText(captionOf(replay, step)) : t.deck.start}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setState({ scrubbing: true });
          scrub(event);
        }}
        onLostPointerCapture={() => setState({ scrubbing: false })}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) ? scrub(event) : setHovered(placeOf(event))
        }
        onPointerLeave={() => setHovered(undefined)}
      >
        <Histogram replay={replay} lens={lens} axis={axis} width={width} />
        <div className="to-come" style={{ scale: `${1 - place} 1` }} />
        <MissedSteps replay={replay} lens={lens} axis={axis} width={width} />
        <div className="playhead" style={{ translate: `${Math.round(place * width)}px` }} />
      </div>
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
