import './evaluation.css';
import type { Ending, EvaluationState } from '@nightwalk/schema';
import { useEffect, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { openAssistant, showModelSettings } from '../../state/assistant/draft.ts';
import { host, isExport } from '../../state/host.ts';
import { evaluate, refreshEvaluation, stopEvaluation } from '../../state/review/evaluating.ts';
import { useReview } from '../../state/review/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Destination, OutgoingDialog } from '../assistant/OutgoingDialog.tsx';
import { EvaluationReport } from './EvaluationReport.tsx';
import type { SectionProps } from './ReviewPanel.tsx';

export function EvaluationSection({ replay }: SectionProps) {
  const state = useReview((review) => review.evaluation);
  const ending = useReview((review) => review.ending);
  useEffect(() => {
    refreshEvaluation();
  }, []);
  const report = state?.evaluation;
  return (
    <div className="evaluation">
      {state && !report && (
        <header>
          <h2>{t.evaluation.title}</h2>
          <p className="muted">{t.evaluation.hint}</p>
        </header>
      )}
      {state?.problem && <p className="note">{plain(state.problem)}</p>}
      {ending && <Outcome ending={ending} />}
      {state && (!report || state.stale) && <Request replay={replay} state={state} />}
      {report && <EvaluationReport replay={replay} report={report} stale={state.stale} />}
      {report && !state.stale && <Request replay={replay} state={state} />}
    </div>
  );
}

function Outcome({ ending }: { ending: Ending }) {
  if (ending.kind === 'complete') return null;
  if (ending.kind === 'stopped') return <p className="note">{t.evaluation.stopped}</p>;
  return (
    <div className="failed">
      <span role="alert">{plain(ending.message)}</span>{' '}
      {ending.settings && (
        <button type="button" className="link" onClick={setUpModel}>
          {t.assistant.setUp}
        </button>
      )}
    </div>
  );
}

/** In a browser, the assistant's panel tells how. */
function setUpModel() {
  if (!host.setUpModel) openAssistant();
  showModelSettings();
}

const preview = ({ header: { replay } }: Replay) => host.request('nightwalk/ui/previewEvaluation', { replay });

/** Nothing is sent before the button here is pressed, and the place that it goes to stands beside that. */
function Request({ replay, state: { model, evaluation } }: { replay: Replay; state: EvaluationState }) {
  const progress = useReview((review) => review.evaluating);
  const [previewing, setPreviewing] = useState(false);
  if (isExport) return null;
  if (!model) {
    return (
      <div className="request">
        <p>{t.evaluation.needsModel}</p>
        <button type="button" className="button" onClick={setUpModel}>
          {t.assistant.setUp}
        </button>
      </div>
    );
  }
  return (
    <div className="request">
      {progress ? (
        <p className="working">
          <i />
          <span role="status">{plain(progress.waiting ?? progress.stage ?? t.evaluation.asking(model.name))}</span>
          {Boolean(progress.written) && <small>{t.evaluation.written(progress.written ?? 0)}</small>}
        </p>
      ) : (
        <Destination to={model} />
      )}
      <div className="actions">
        {!progress && (
          <button type="button" className="button" onClick={() => setPreviewing(true)}>
            {t.outgoing.name}
          </button>
        )}
        <button
          type="button"
          className={progress || evaluation ? 'button' : 'button primary'}
          onClick={progress ? stopEvaluation : evaluate}
        >
          {progress ? t.composer.stop : evaluation ? t.evaluation.again : t.evaluation.start}
        </button>
      </div>
      {previewing && (
        <OutgoingDialog
          replay={replay}
          preview={preview}
          later={t.evaluation.later}
          onClose={() => setPreviewing(false)}
        />
      )}
    </div>
  );
}
