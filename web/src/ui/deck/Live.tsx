import './live.css';
import { memo } from 'react';
import { identityOf } from '../../playback/growth.ts';
import type { Replay } from '../../playback/replay.ts';
import { isInLens } from '../../playback/timeline.ts';
import { goLive, isAtEdge, useLive } from '../../state/live.ts';
import { useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import type { LaneProps } from './Histogram.tsx';

/** Says that the log is growing, and leads back to its edge. */
export function LiveButton() {
  const { log, missed, returned } = useLive();
  const atEdge = useStore(isAtEdge);
  const unseen = returned ? 0 : missed.size;
  if (log !== 'running' && unseen === 0) return null;
  return (
    <button
      type="button"
      className="live"
      aria-pressed={atEdge}
      title={atEdge ? t.live.onHint : `${t.live.returnHint} (L)`}
      onClick={goLive}
    >
      <i className="live-dot" />
      {atEdge ? t.live.on : unseen ? t.live.unseen(unseen) : t.live.return}
    </button>
  );
}

/** Underlines the steps that came while the user looked elsewhere. */
export const MissedSteps = memo(function MissedSteps({ replay, lens, axis, width }: LaneProps) {
  const missed = useLive((live) => live.missed);
  const runs: [from: number, to: number][] = [];
  let count = 0;
  // They lie near the end of what may be a very long list.
  for (let index = replay.steps.length - 1, left = missed.size; left > 0 && index >= 0; index--) {
    const step = replay.steps[index];
    if (!step || !missed.has(identityOf(replay, step))) continue;
    left--;
    if (!isInLens(step, lens)) continue;
    count++;
    const [from = 0, to = 0] = [axis.places[index], axis.places[index + 1]];
    const later = runs.at(-1);
    if (later && (later[0] - to) * width < 1) later[0] = from;
    else runs.push([from, to]);
  }
  if (count === 0) return null;
  return (
    <div className="missed" role="img" aria-label={t.live.missed(count)}>
      {runs.map(([from, to]) => (
        <i key={from} style={{ left: from * width, width: (to - from) * width }} />
      ))}
    </div>
  );
});

/** For a row of the Steps list. */
export function MissedTag({ replay, step }: { replay: Replay; step: Replay['steps'][number] }) {
  const isMissed = useLive(({ missed }) => missed.size > 0 && missed.has(identityOf(replay, step)));
  return isMissed && <span className="flag missed-tag">{t.live.tag}</span>;
}
