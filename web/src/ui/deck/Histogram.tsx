import { memo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import type { Lens } from '../../playback/timeline.ts';
import type { Axis } from '../../run/axis.ts';
import { FLOORS, histogram, TONES, type Tone } from '../../run/histogram.ts';

export interface LaneProps {
  replay: Replay;
  lens: Lens;
  axis: Axis;
  /** In pixels, as are the constants below. */
  width: number;
}

const BASELINE = 30;
const HEIGHT = 38;
const FOLD_SIGN = 7;
/** A bar is a tower of windows. This is the height of one with its frame, and its least width. */
const WINDOW = 4;
const LEAST_PITCH = WINDOW;

/** One path for each colour, drawn again only when the run, the lens, the axis or the width changes. */
export const Histogram = memo(function Histogram({ replay, lens, axis, width }: LaneProps) {
  if (width < LEAST_PITCH) return null;
  const paths: Partial<Record<Tone, string>> = {};
  let failureDots = '';
  for (const { from, to, parts } of histogram(replay.steps, lens, axis, Math.floor(width / LEAST_PITCH))) {
    const pitch = (to - from) * width;
    const room = Math.floor(pitch) - (pitch < 7 ? 0 : 1);
    const columns = Math.max(1, Math.floor(room / WINDOW));
    // On whole pixels, or the windows would blur.
    const pane = Math.max(WINDOW, Math.floor(room / columns)) - 1;
    const thickness = columns * (pane + 1) - 1;
    const left = Math.round(from * width + (pitch - thickness) / 2);
    let bottom = BASELINE;
    for (const { tone, floors } of parts) {
      const rise = floors * WINDOW;
      const column = (_: unknown, at: number) => `M${left + at * (pane + 1)} ${bottom}h${pane}v${-rise}h${-pane}z`;
      paths[tone] = (paths[tone] ?? '') + Array.from({ length: columns }, column).join('');
      bottom -= rise;
      if (tone === 'failure') failureDots += `M${left + thickness / 2} ${BASELINE + 5}h0`;
    }
  }
  const floorGaps = Array.from(
    { length: FLOORS },
    (_, floor) => `M0 ${BASELINE - (floor + 1) * WINDOW + 0.5}h${width}`,
  );
  const folds = axis.folds.map(({ from, to }) => {
    const middle = ((from + to) / 2) * width;
    // Where the sign would cover bars, a notch under the baseline stands for it.
    return (to - from) * width < FOLD_SIGN
      ? `M${middle} ${BASELINE + 1}v2`
      : `M${middle - FOLD_SIGN / 2} ${BASELINE}l3-9m1 9l3-9`;
  });
  return (
    <svg className="histogram" width={width} height={HEIGHT} aria-hidden="true">
      <path className="baseline" d={`M0 ${BASELINE + 1.5}h${width}`} />
      {TONES.map((tone) => paths[tone] && <path key={tone} className={`bars tone-${tone}`} d={paths[tone]} />)}
      <path className="floors" d={floorGaps.join('')} />
      {failureDots && <path className="failure-dots" d={failureDots} />}
      {folds.length > 0 && <path className="folds" d={folds.join('')} />}
    </svg>
  );
});
