import type { ReplaySource } from '@nightwalk/schema';
import { type PointerEvent, useMemo, useRef } from 'react';
import { joined } from '../../library/words.ts';
import type { Side } from '../../playback/joint.ts';
import type { Replay } from '../../playback/replay.ts';
import { playheadAt, stepAxis } from '../../run/axis.ts';
import { captionOf, captionText } from '../../run/caption.ts';
import { replayTitle } from '../../run/header.ts';
import { host } from '../../state/host.ts';
import { show } from '../../state/opening.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Histogram } from '../deck/Histogram.tsx';
import { CaptionLine } from '../parts/CaptionLine.tsx';
import { useSize } from '../parts/hooks.ts';
import { IconButton } from '../parts/Icon.tsx';
import { agentOf } from './comparison.ts';
import type { Playheads } from './playheads.ts';
import { SideBadge } from './SideBadge.tsx';

interface SideDeckProps {
  side: Side;
  replay: Replay;
  source: ReplaySource;
  playheads: Playheads;
}

export function SideDeck({ side, replay, source, playheads: { at, course, playing, seek } }: SideDeckProps) {
  const track = useRef<HTMLDivElement>(null);
  const { width } = useSize(track);
  const { steps, header } = replay;
  const axis = useMemo(() => stepAxis(steps), [steps]);
  const playhead = at[side];
  const step = steps[playhead - 1];
  const place = axis.places[playhead] ?? 0;
  const [letter, title] = [t.compare.sides[side], replayTitle(header)];

  const scrub = ({ clientX, currentTarget }: PointerEvent) =>
    seek(side, playheadAt(axis, (clientX - currentTarget.getBoundingClientRect().left) / width));
  const openAlone = () =>
    host.openReplay
      ? host.openReplay(source, step && { agent: step.agent, seq: step.seq })
      : show({ source, playhead });

  return (
    <section className="deck side-deck" aria-label={t.compare.deck(letter)} data-lead={course.lead === side}>
      <header>
        <SideBadge side={side} />
        <h2 className="clip" title={joined(title, agentOf(replay), plain(header.session?.model ?? ''))}>
          {title}
        </h2>
        <div className="deck-caption" role="status" aria-label={t.deck.caption} aria-live={playing ? 'off' : 'polite'}>
          {step ? (
            <CaptionLine caption={captionOf(replay, step)} />
          ) : (
            <span className="clip muted">{steps.length ? t.deck.start : t.deck.noSteps}</span>
          )}
        </div>
        <span className="step-count muted">{t.steps(steps.length)}</span>
        <IconButton icon="go-to-file" label={t.compare.openAlone(letter)} onClick={openAlone} />
      </header>
      <div className="scrubber">
        <div
          ref={track}
          className="track"
          role="slider"
          tabIndex={0}
          aria-label={t.compare.playhead(letter)}
          aria-valuemin={0}
          aria-valuemax={steps.length}
          aria-valuenow={playhead}
          aria-valuetext={step ? captionText(captionOf(replay, step)) : t.deck.start}
          onFocus={() => course.lead === side || seek(side, playhead)}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            scrub(event);
          }}
          onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)}
        >
          <Histogram replay={replay} lens={undefined} axis={axis} width={width} />
          <div className="to-come" style={{ scale: `${1 - place} 1` }} />
          <div className="playhead" style={{ translate: `${Math.round(place * width)}px` }} />
        </div>
      </div>
    </section>
  );
}
