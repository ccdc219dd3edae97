import { memo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { statsInLens } from '../../run/header.ts';
import { landmarksOf } from '../../run/landmarks.ts';
import { showSteps, showTab } from '../../state/panels.ts';
import { useStore } from '../../state/store.ts';
import { formatShare } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';

/** Where a reviewer should look first. The figures are those of the whole run, wherever the playhead is. */
export const ReviewStrip = memo(function ReviewStrip({ replay }: { replay: Replay }) {
  const lens = useStore((state) => state.lens);
  const { steps, edits, failures, unverified, reworkedFiles } = landmarksOf(replay, lens);
  const { problems } = replay.header;
  const blind = statsInLens(replay.header, lens).some((stats) => stats.observability.errors === 'unavailable');

  const chips = [
    failures.length > 0 && {
      icon: 'close',
      tone: 'failure',
      text: t.review.failed(failures.length, formatShare(failures.length / steps.length)),
      hint: t.review.failedHint,
      show: () => showSteps('failures'),
    },
    failures.length === 0 &&
      steps.length > 0 && {
        icon: blind ? 'question' : 'check',
        tone: 'other',
        text: blind ? t.review.failuresUnknown : t.review.noFailures,
        show: () => showSteps('all'),
      },
    reworkedFiles.size > 0 && {
      icon: 'sync',
      tone: 'edit',
      text: t.review.reworked(reworkedFiles.size),
      hint: t.review.reworkedHint,
      show: () => showSteps('reworked'),
    },
    unverified.length > 0 && {
      icon: 'warning',
      tone: 'verify',
      text: t.review.unverified(unverified.length),
      hint: t.review.unverifiedHint,
      show: () => showSteps('unverified'),
    },
    unverified.length === 0 &&
      edits.length > 0 && {
        icon: 'pass',
        tone: 'verify',
        text: t.review.unverified(0),
        hint: t.review.verifiedHint,
        show: () => showSteps('checks'),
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
      {chips.map(({ icon, tone, text, hint, show }) => (
        <button key={icon} type="button" className="glass" title={hint} onClick={show}>
          <Icon name={icon} className={`tone-${tone}`} />
          {text}
        </button>
      ))}
    </fieldset>
  );
});
