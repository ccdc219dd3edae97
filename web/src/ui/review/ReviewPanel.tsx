import './review.css';
import type { ReviewReport } from '@nightwalk/schema';
import type { Replay } from '../../playback/replay.ts';
import { isTicked } from '../../run/findings.ts';
import { isExport } from '../../state/host.ts';
import { closeFinding, showReview } from '../../state/review/findings.ts';
import { refreshReviewNow } from '../../state/review/report.ts';
import { type Section, useReview } from '../../state/review/store.ts';
import { formatCount } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { DetailPane } from '../drawer/DetailPane.tsx';
import { useWantedFocus } from '../focus.ts';
import { Empty } from '../parts/Empty.tsx';
import { EvaluationSection } from './EvaluationSection.tsx';
import { FindingsSection } from './FindingsSection.tsx';
import { ScopeSection } from './ScopeSection.tsx';
import { moveFocus } from './stops.ts';
import { WalkSection } from './WalkSection.tsx';

export interface SectionProps {
  replay: Replay;
  report: ReviewReport;
}

const SECTIONS = { findings: FindingsSection, walk: WalkSection, scope: ScopeSection, evaluation: EvaluationSection };

export function ReviewPanel({ replay }: { replay: Replay }) {
  const report = useReview((review) => review.report);
  const failure = useReview((review) => review.failure);
  const section = useReview((review) => review.section);
  const detailed = useReview((review) => review.detailed);
  const Shown = SECTIONS[section];
  if (failure !== undefined && !report) {
    return (
      <Empty icon="warning" title={t.review.failure}>
        <Failure failure={failure} />
      </Empty>
    );
  }
  if (!report) return <Empty>{t.review.working}</Empty>;
  return (
    <div className="review-panel">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the buttons in it */}
      <div className="column" onKeyDown={moveFocus}>
        <Switch report={report} current={section} />
        {failure !== undefined && (
          <p className="note">
            {t.review.outdated} <Failure failure={failure} />
          </p>
        )}
        <section className="review-section column" aria-label={t.review.sections[section]}>
          <Shown replay={replay} report={report} />
        </section>
      </div>
      {detailed && <DetailPane replay={replay} onClose={closeFinding} />}
    </div>
  );
}

function Switch({ report: { files, scope }, current }: { report: ReviewReport; current: Section }) {
  const chosen = useWantedFocus('review');
  const findings = useReview((review) => review.standing.length);
  const figures: Record<Section, string | undefined> = {
    findings: formatCount(findings),
    walk: `${formatCount(files.filter(isTicked).length)}/${formatCount(files.length)}`,
    scope: scope && t.files(scope.files),
    evaluation: undefined,
  };
  const evaluated = useReview((review) => review.evaluation?.evaluation !== undefined);
  const filled = { findings: true, walk: true, scope: scope !== undefined, evaluation: evaluated };
  // An export can fill none of them.
  const sections = (Object.keys(SECTIONS) as Section[]).filter((section) => filled[section] || !isExport);
  return (
    <fieldset className="sections" aria-label={t.review.parts}>
      {sections.map((section) => (
        <button
          key={section}
          ref={section === current ? chosen : undefined}
          type="button"
          aria-pressed={section === current}
          onClick={() => showReview(section)}
        >
          {t.review.sections[section]} {figures[section] && <small>{figures[section]}</small>}
        </button>
      ))}
    </fieldset>
  );
}

function Failure({ failure }: { failure: string }) {
  return (
    <>
      <span role="alert">{failure}</span>{' '}
      <button type="button" className="link" onClick={refreshReviewNow}>
        {t.retry}
      </button>
    </>
  );
}
