import type { Step } from '@nightwalk/schema';
import type { ComponentProps, PointerEvent } from 'react';
import { captionOf, captionText } from '../../run/caption.ts';
import { t } from '../../text/strings.ts';
import { Histogram, type LaneProps } from './Histogram.tsx';

interface TrackProps extends LaneProps, Pick<ComponentProps<'div'>, 'ref' | 'onFocus' | 'children'> {
  label: string;
  playhead: number;
  /** The step that the playhead is read out as. */
  step: Step | undefined;
  /** Places are shares of the width. */
  onScrub(place: number): void;
  onHold?(held: boolean): void;
  onHover?(place: number | undefined): void;
}

/** The histogram with its playhead, which the pointer drags. */
export function Track({
  replay,
  lens,
  axis,
  width,
  label,
  playhead,
  step,
  onScrub,
  onHold,
  onHover,
  children,
  ...div
}: TrackProps) {
  const placeOf = (event: PointerEvent) => (event.clientX - event.currentTarget.getBoundingClientRect().left) / width;
  const place = axis.places[playhead] ?? 0;
  return (
    <div
      {...div}
      className="track"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={replay.steps.length}
      aria-valuenow={playhead}
      aria-valuetext={step ? captionText(captionOf(replay, step)) : t.deck.start}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        onHold?.(true);
        onScrub(placeOf(event));
      }}
      onLostPointerCapture={() => onHold?.(false)}
      onPointerMove={(event) =>
        (event.currentTarget.hasPointerCapture(event.pointerId) ? onScrub : onHover)?.(placeOf(event))
      }
      onPointerLeave={() => onHover?.(undefined)}
    >
      <Histogram replay={replay} lens={lens} axis={axis} width={width} />
      <div className="to-come" style={{ scale: `${1 - place} 1` }} />
      {children}
      <div className="playhead" style={{ translate: `${Math.round(place * width)}px` }} />
    </div>
  );
}
