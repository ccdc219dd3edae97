import type { Figures, Step } from '@nightwalk/schema';
import { SIDES, type Side } from '../../playback/joint.ts';
import { isFailure } from '../../playback/timeline.ts';
import { nextStop } from '../../run/transport.ts';
import { formatClock, formatCompact, formatCount } from '../../text/format.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { agentOf, type Comparison } from './comparison.ts';
import type { Playheads } from './playheads.ts';
import { SideBadge } from './SideBadge.tsx';

interface Figure {
  name: keyof typeof t.compare.figures;
  /** Absent where the log cannot tell. */
  valueIn(figures: Figures): number | undefined;
  format?(value: number): string;
  /** The steps behind it, which a click goes through. */
  counts?(step: Step): boolean;
}

const own = (name: Figure['name'] & keyof Figures, counts?: Figure['counts']): Figure => ({
  name,
  valueIn: (figures) => figures[name],
  counts,
});
const touches = (touch: string) => (step: Step) => Boolean(step.targets?.some((target) => target.touch === touch));

const FIGURES: Figure[] = [
  own('steps'),
  { ...own('seconds'), format: (seconds) => formatClock(seconds * 1000) },
  own('edited', touches('edit')),
  own('read', touches('read')),
  own('seen', touches('hit')),
  own('failedSteps', isFailure),
  own('checksPassed', ({ check }) => check === 'passed'),
  own('checksFailed', ({ check }) => check === 'failed'),
  own('stillFailing'),
  own('unverifiedFiles'),
  own('churnFiles'),
  own('stepsBeforeFirstEdit'),
  own('userTurns'),
  own('subagents'),
  own('compactions'),
  { name: 'tokensIn', valueIn: ({ tokens }) => tokens?.input, format: formatCompact },
  { name: 'tokensOut', valueIn: ({ tokens }) => tokens?.output, format: formatCompact },
];

export function FiguresTable({
  comparison: { figures, replays },
  playheads,
}: {
  comparison: Comparison;
  playheads: Playheads;
}) {
  const goToNext = (side: Side, counts: (step: Step) => boolean) => {
    const stops = replays[side].steps.flatMap((step, index) => (counts(step) ? index + 1 : []));
    playheads.seek(side, nextStop(stops, playheads.at[side], 1) ?? playheads.at[side]);
  };
  return (
    <div className="session figures-table">
      <table aria-label={t.compare.tabs.figures}>
        <thead>
          <tr>
            <td />
            {SIDES.map((side) => (
              <th key={side} scope="col" colSpan={2}>
                <SideBadge side={side} /> {agentOf(replays[side])}
                <small className="clip">{plain(replays[side].header.session?.model ?? '')}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FIGURES.map(({ name, valueIn, format = formatCount, counts }) => {
            const values = figures.map(valueIn);
            const most = Math.max(1, ...values.map((value) => value ?? 0));
            const cells = SIDES.map((side) => {
              const value = values[side];
              const text = value === undefined ? <abbr title={t.compare.noFigure}>–</abbr> : format(value);
              return [
                <td key={`value ${side}`}>
                  {counts && value ? (
                    <button
                      type="button"
                      className="link"
                      title={t.compare.nextOf}
                      onClick={() => goToNext(side, counts)}
                    >
                      {text}
                    </button>
                  ) : (
                    text
                  )}
                </td>,
                <td key={`bar ${side}`} className="bar" aria-hidden="true">
                  <i style={{ width: `${((value ?? 0) / most) * 100}%` }} />
                </td>,
              ];
            });
            return (
              <tr key={name}>
                <th scope="row">{t.compare.figures[name]}</th>
                {cells}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
