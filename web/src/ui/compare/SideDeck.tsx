import type { ReplaySource } from '@nightwalk/schema';
import { useMemo, useRef } from 'react';
import { joined } from '../../library/words.ts';
import type { Side } from '../../playback/joint.ts';
import type { Replay } from '../../playback/replay.ts';
import { playheadAt, stepAxis } from '../../run/axis.ts';
import { replayTitle } from '../../run/header.ts';
import { host } from '../../state/host.ts';
import { show } from '../../state/opening.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { DeckCaption } from '../deck/DeckCaption.tsx';
import { Track } from '../deck/Track.tsx';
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
  const [letter, title] = [t.compare.sides[side], replayTitle(header)];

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
        <DeckCaption replay={replay} step={step} playing={playing} />
        <span className="step-count muted">{t.steps(steps.length)}</span>
        <IconButton icon="go-to-file" label={t.compare.openAlone(letter)} onClick={openAlone} />
      </header>
      <div className="scrubber">
        <Track
          ref={track}
          {...{ replay, axis, width, playhead, step }}
          lens={undefined}
          label={t.compare.playhead(letter)}
          onFocus={() => course.lead === side || seek(side, playhead)}
          onScrub={(place) => seek(side, playheadAt(axis, place))}
        />
      </div>
    </section>
  );
}
