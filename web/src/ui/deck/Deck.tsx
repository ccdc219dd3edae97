import './deck.css';
import { useMemo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { elapsedTimes, stepAxis, timeAxis } from '../../run/axis.ts';
import { landmarksOf } from '../../run/landmarks.ts';
import { changeSpeed, shownPlayhead, stepBy, togglePlay } from '../../state/player.ts';
import { setState, useStore } from '../../state/store.ts';
import { formatClock } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { ChangesMenu } from './ChangesMenu.tsx';
import { DeckCaption } from './DeckCaption.tsx';
import { LiveButton } from './Live.tsx';
import { MoreMenu } from './MoreMenu.tsx';
import { Scrubber } from './Scrubber.tsx';

export function Deck({ replay }: { replay: Replay }) {
  const recording = useStore((state) => state.recording !== undefined);
  const elapsed = useMemo(() => elapsedTimes(replay.steps), [replay]);
  const timed = Boolean(elapsed.at(-1));
  const byTime = useStore((state) => state.axis === 'time') && timed;
  const axis = useMemo(() => (byTime ? timeAxis : stepAxis)(replay.steps), [replay, byTime]);
  return (
    <section className="deck" aria-label={t.deck.name} inert={recording}>
      {replay.steps.length > 0 && <Scrubber replay={replay} axis={axis} />}
      <div className="deck-row">
        <Transport disabled={replay.steps.length === 0} />
        <CurrentCaption replay={replay} />
        <LiveButton />
        <button
          type="button"
          className="tool axis"
          aria-label={t.deck.timeAxis}
          aria-pressed={byTime}
          title={timed ? t.deck.axisHint : t.deck.noTimes}
          disabled={!timed}
          onClick={() => setState({ axis: byTime ? 'steps' : 'time' })}
        >
          <Icon name="history" />
          {byTime ? <Clock elapsed={elapsed} /> : <StepCount replay={replay} />}
        </button>
        <Speed />
        {replay.steps.length > 0 && <ChangesMenu />}
        <MoreMenu />
      </div>
    </section>
  );
}

function Transport({ disabled }: { disabled: boolean }) {
  const playing = useStore((state) => state.playing);
  return (
    <fieldset className="transport" disabled={disabled}>
      <IconButton icon="chevron-left" label={t.deck.previous} shortcut="←" onClick={() => stepBy(-1)} />
      <button
        type="button"
        className="play"
        aria-label={playing ? t.deck.pause : t.deck.play}
        title={`${playing ? t.deck.pause : t.deck.play} (${t.help.space})`}
        onClick={togglePlay}
      >
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d={playing ? 'M2.5 1.5h2v9h-2zM7.5 1.5h2v9h-2z' : 'M3.3 1.5 10.8 6 3.3 10.5z'} />
        </svg>
      </button>
      <IconButton icon="chevron-right" label={t.deck.next} shortcut="→" onClick={() => stepBy(1)} />
    </fieldset>
  );
}

function CurrentCaption({ replay }: { replay: Replay }) {
  const step = useStore((state) => replay.steps[shownPlayhead(state) - 1]);
  const mark = useStore((state) => state.mark);
  const playing = useStore((state) => state.playing);
  return <DeckCaption replay={replay} step={step} mark={mark} playing={playing} />;
}

function Clock({ elapsed }: { elapsed: Float64Array }) {
  const now = useStore((state) => elapsed[state.playhead] ?? 0);
  return <span>{`${formatClock(now)} / ${formatClock(elapsed.at(-1) ?? 0)}`}</span>;
}

function StepCount({ replay }: { replay: Replay }) {
  const lens = useStore((state) => state.lens);
  return <span>{t.steps(landmarksOf(replay, lens).steps.length)}</span>;
}

function Speed() {
  const speed = useStore((state) => state.speed);
  return (
    <button
      type="button"
      className="tool speed"
      aria-label={t.deck.speed(speed)}
      title={`${t.deck.speed(speed)} (S)`}
      onClick={(event) => changeSpeed(event.shiftKey ? -1 : 1)}
    >
      {speed}×
    </button>
  );
}
