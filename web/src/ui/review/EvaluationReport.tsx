import type { Claim, Evaluation, Fulfilment, Rating } from '@nightwalk/schema';
import { positionOf } from '../../playback/queries.ts';
import type { Replay } from '../../playback/replay.ts';
import { formatMoment } from '../../text/format.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';
import { StepButton } from './StepButton.tsx';

const GOOD = { icon: 'pass', tone: 'passed' };
const MIDDLING = { icon: 'warning', tone: 'verify' };
const BAD = { icon: 'error', tone: 'failure' };

const SIGNS: Record<Rating | Fulfilment, { icon: string; tone: string }> = {
  good: GOOD,
  met: GOOD,
  fair: MIDDLING,
  partly: MIDDLING,
  poor: BAD,
  unmet: BAD,
  unknown: { icon: 'question', tone: 'other' },
};

export function EvaluationReport({ replay, report, stale }: { replay: Replay; report: Evaluation; stale: boolean }) {
  const { model, evaluatedAt, stepCount, aspects, requirements, droppedClaims, remarks } = report;
  const met = requirements.filter(({ status }) => status === 'met').length;
  return (
    <article aria-label={t.evaluation.report}>
      <header>
        <h2>
          {t.evaluation.by(plain(model))} {stale && <span className="flag tone-edit">{t.evaluation.stale}</span>}
        </h2>
        <p className="muted">
          {formatMoment(evaluatedAt)} ·{' '}
          {stale ? t.evaluation.grown(stepCount, replay.steps.length) : t.steps(stepCount)} · {t.evaluation.opinion}
        </p>
      </header>
      <h3>{t.evaluation.aspectsName}</h3>
      <ul aria-label={t.evaluation.aspectsName}>
        {aspects.map(({ aspect, rating, claims }) => (
          <Judgement key={aspect} replay={replay} title={t.evaluation.aspects[aspect]} mark={rating} claims={claims} />
        ))}
      </ul>
      {requirements.length > 0 && (
        <>
          <h3>
            {t.evaluation.requirements} · {t.evaluation.met(met, requirements.length)}
          </h3>
          <ul aria-label={t.evaluation.requirements}>
            {[...requirements.entries()].map(([key, { text, status, claims, prompt, quote }]) => (
              <Judgement
                key={key}
                replay={replay}
                title={plain(text)}
                mark={status}
                source={t.evaluation.askedIn(prompt, plain(quote))}
                claims={claims}
              />
            ))}
          </ul>
        </>
      )}
      {(droppedClaims > 0 || remarks.length > 0) && (
        <p className="muted">
          {plain([...(droppedClaims ? [t.evaluation.dropped(droppedClaims)] : []), ...remarks].join(' '))}
        </p>
      )}
    </article>
  );
}

interface JudgementProps {
  replay: Replay;
  title: string;
  mark: Rating | Fulfilment;
  /** Where the user asked for it. */
  source?: string;
  claims: Claim[];
}

function Judgement({ replay, title, mark, source, claims }: JudgementProps) {
  const { icon, tone } = SIGNS[mark];
  return (
    <li className="judgement">
      <Icon name={icon} className={`tone-${tone}`} />
      <p>
        <b>{title}</b> <span className={`flag tone-${tone}`}>{t.evaluation.marks[mark]}</span>
      </p>
      {source && <p className="muted">{source}</p>}
      {[...claims.entries()].map(([key, { text, steps }]) => (
        <p key={key} className="claim">
          {plain(text)}{' '}
          {[...steps.entries()].map(([key, step]) => (
            <StepButton key={key} replay={replay} position={positionOf(replay, step)} />
          ))}
        </p>
      ))}
    </li>
  );
}
