import { memo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { landmarksOf } from '../../run/landmarks.ts';
import { showChecks, showStep, showSteps, showTab } from '../../state/panels.ts';
import { useStore } from '../../state/store.ts';
import { formatShare } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';

/** Where a reviewer should look first. The figures are those of the whole run, wherever the playhead is. */
export const ReviewStrip = memo(function ReviewStrip({ replay }: { replay: Replay }) {
  const lens = useStore((state) => state.lens);
  const { steps, failures, unknown, unverified, verified, failingCheck, reworkedFiles } = landmarksOf(replay, lens);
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
    failingCheck !== undefined && {
      icon: 'beaker-stop',
      tone: 'failure',
      text: t.review.lastCheckFailed,
      hint: t.review.lastCheckHint,
      show: () => showStep('checks', failingCheck),
    },
    verified &&
      failingCheck === undefined && {
        icon: 'pass',
        tone: 'verify',
        text: t.review.verified,
        hint: t.review.verifiedHint,
        show: showChecks,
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
