import { memo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { landmarksOf } from '../../run/landmarks.ts';
import { showSteps, showTab } from '../../state/panels.ts';
import { closeFinding, showPosition, showReview } from '../../state/review/findings.ts';
import { setReview, useReview } from '../../state/review/store.ts';
import { useStore } from '../../state/store.ts';
import { formatShare } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';
import { Badge } from '../review/Badge.tsx';
import { CHECK_SIGNS, checkWords } from '../review/Verdict.tsx';

/** Where a reviewer should look first. The figures are those of the whole run, wherever the playhead is. */
export const ReviewStrip = memo(function ReviewStrip({ replay }: { replay: Replay }) {
  const lens = useStore((state) => state.lens);
  const { steps, failures, unknown } = landmarksOf(replay, lens);
  const { problems } = replay.header;

  const chips = [
    failures.length > 0 && {
      icon: 'close',
      tone: 'failure',
      text: t.review.failed(failures.length, formatShare(failures.length / steps.length)),
      hint: t.review.failedHint,
      show: () => showSteps('failures'),
    },
    failures.length === 0 &&
      unknown.length > 0 && {
        icon: 'question',
        tone: 'other',
        text: unknown.length === steps.length ? t.review.failuresUnknown : t.review.noneSeen,
        hint: t.review.unknownHint(unknown.length),
        show: () => showSteps('unknown'),
      },
    failures.length + unknown.length === 0 &&
      steps.length > 0 && {
        icon: 'check',
        tone: 'other',
        text: t.review.noFailures,
        show: () => showSteps('all'),
      },
    problems.length > 0 && {
      icon: 'info',
      tone: 'other',
      text: t.review.problems(problems.length),
      hint: t.review.problemsHint,
      show: () => showTab('session'),
    },
  ].filter((chip) => chip !== false);

  return (
    <fieldset className="review" aria-label={t.review.name}>
      <Verdict />
      {chips.map(({ icon, tone, text, hint, show }) => (
        <button key={icon} type="button" className="glass" title={hint} onClick={show}>
          <Icon name={icon} className={`tone-${tone}`} />
          {text}
        </button>
      ))}
    </fieldset>
  );
});

/** The sidecar's word on the whole session, whatever the lens. */
function Verdict() {
  const { report, standing, failure } = useReview();
  const show = (position?: number) => {
    closeFinding();
    showReview('findings');
    if (position !== undefined) showPosition(position);
  };
  if (!report) {
    if (failure === undefined) return null;
    return (
      <button type="button" className="glass" title={failure} onClick={() => show()}>
        <Icon name="warning" className="tone-other" />
        {t.review.unavailable}
      </button>
    );
  }
  const { state, position } = report.checks;
  const { icon, tone } = CHECK_SIGNS[state];
  const { headline, chip } = checkWords(report.checks);
  return (
    <>
      <button type="button" className="glass" title={`${t.help.keys.review} (R)`} onClick={() => show()}>
        {standing[0] ? <Badge severity={standing[0].severity} /> : <Icon name="checklist" className="tone-other" />}
        {t.findings.count(standing.length)}
      </button>
      {/* Where nothing changed, nothing needed a check. */}
      {(state === 'failing' || report.files.length > 0) && (
        <button type="button" className="glass" title={headline} onClick={() => show(position)}>
          <Icon name={icon} className={`tone-${tone}`} />
          {chip}
        </button>
      )}
    </>
  );
}

/** Takes the strip's place while clicks on the map change the scope. */
export function MarkingHint() {
  return (
    <p className="marking-hint glass" role="status">
      <Icon name="inspect" />
      <span className="clip">{t.scope.marking}</span>
      <button type="button" className="button primary" title="Esc" onClick={() => setReview({ marking: false })}>
        {t.scope.done}
      </button>
    </p>
  );
}
