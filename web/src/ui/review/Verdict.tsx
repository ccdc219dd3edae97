import type { ReviewReport } from '@nightwalk/schema';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';
import type { SectionProps } from './ReviewPanel.tsx';
import { StepButton } from './StepButton.tsx';
import { WalkButton } from './WalkSection.tsx';

export const CHECK_SIGNS: Record<ReviewReport['checks']['state'], { icon: string; tone: string }> = {
  failing: { icon: 'beaker-stop', tone: 'failure' },
  unverified: { icon: 'warning', tone: 'verify' },
  none: { icon: 'circle-slash', tone: 'other' },
  unknown: { icon: 'question', tone: 'other' },
  passed: { icon: 'pass', tone: 'passed' },
};

export function checkWords({ state, position }: ReviewReport['checks']) {
  return t.checks[state === 'unverified' && position === undefined ? 'neverPassed' : state];
}

/** What the checks say of the change, and the way into it. */
export function Verdict({ replay, report: { checks, files } }: SectionProps) {
  const { icon, tone } = CHECK_SIGNS[checks.state];
  const { headline, lead } = checkWords(checks);
  return (
    <header className="checks">
      <Icon name={icon} className={`tone-${tone}`} />
      <div>
        <h2>{headline}</h2>
        <p className="muted">
          <span>{lead}</span>{' '}
          {checks.position !== undefined && <StepButton replay={replay} position={checks.position} />}{' '}
          {checks.command && (
            <code className="clip" title={plain(checks.command)}>
              {plain(checks.command)}
            </code>
          )}
        </p>
      </div>
      <WalkButton files={files} />
    </header>
  );
}
