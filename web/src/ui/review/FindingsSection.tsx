import './findings.css';
import type { Evidence, Finding } from '@nightwalk/schema';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import type { Ranked } from '../../run/findings.ts';
import { isExport } from '../../state/host.ts';
import { closeFinding, dismiss, openEvidence, showEvidence, showFinding } from '../../state/review/findings.ts';
import { useReview } from '../../state/review/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { IconButton } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';
import { FindingLine, nameOf, Sentence } from './FindingLine.tsx';
import type { SectionProps } from './ReviewPanel.tsx';
import { StepButton, useIsDetailed } from './StepButton.tsx';
import { Verdict } from './Verdict.tsx';

const SEVERITIES = ['high', 'medium', 'low'] as const;
const FIRST_EVIDENCE = 5;
const LAST_STEPS = 12;

export function FindingsSection({ replay, report }: SectionProps) {
  const standing = useReview((review) => review.standing);
  const dismissed = report.findings.filter((finding) => finding.dismissed);
  return (
    <div className="findings">
      <Verdict replay={replay} report={report} />
      {standing.length === 0 && (
        <p className="no-findings muted">{t.findings[dismissed.length ? 'noneLeft' : 'none']}</p>
      )}
      {SEVERITIES.map((severity) => {
        const group = standing.filter((finding) => finding.severity === severity);
        if (group.length === 0) return null;
        return (
          <section key={severity} aria-label={t.findings.groups[severity]}>
            <h3>{t.findings.groups[severity]}</h3>
            {group.map((finding) => (
              <Entry key={finding.id} replay={replay} finding={finding} />
            ))}
          </section>
        );
      })}
      {dismissed.length > 0 && <Dismissed findings={dismissed} />}
      {report.limits.length > 0 && (
        <details open={standing.length === 0}>
          <summary data-stop>{t.findings.limits(report.limits.length)}</summary>
          {report.limits.map((limit) => (
            <p key={limit} className="muted">
              <Sentence text={limit} />
            </p>
          ))}
        </details>
      )}
    </div>
  );
}

function Entry({ replay, finding }: { replay: Replay; finding: Ranked }) {
  const open = useReview((review) => review.chosen === finding.id);
  const head = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!open) return;
    head.current?.parentElement?.scrollIntoView({ block: 'nearest' });
    head.current?.scrollIntoView({ block: 'nearest' });
    if (document.hasFocus()) head.current?.focus();
  }, [open]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (!isExport && (event.key === 'Delete' || event.key === 'Backspace') && !event.repeat) dismiss(finding.id, true);
  };
  return (
    <article className="finding" aria-label={t.findings.kinds[finding.kind]} data-open={open} onKeyDown={onKeyDown}>
      <button
        ref={head}
        type="button"
        data-stop
        aria-label={nameOf(finding)}
        aria-expanded={open}
        onClick={() => (open ? closeFinding() : showFinding(finding.id))}
      >
        <FindingLine finding={finding} inFull={open} />
      </button>
      {!isExport && (
        <IconButton
          icon="eye-closed"
          label={t.findings.dismiss}
          shortcut="Del"
          tabIndex={open ? 0 : -1}
          onClick={() => dismiss(finding.id, true)}
        />
      )}
      {open && <EvidenceList replay={replay} finding={finding} />}
    </article>
  );
}

function EvidenceList({ replay, finding: { evidence, positions, message } }: { replay: Replay; finding: Finding }) {
  const [all, setAll] = useState(false);
  const shown = all || evidence.length <= FIRST_EVIDENCE + 1 ? evidence : evidence.slice(0, FIRST_EVIDENCE);
  return (
    <ul className="finding-evidence" aria-label={t.findings.evidence}>
      {[...shown.entries()].map(([key, row]) => (
        <EvidenceRow
          key={key}
          row={message.startsWith(row.note) ? summarised(replay, row) : row}
          opens={!isExport && replay.files.idOf.has(row.path ?? '')}
        />
      ))}
      {shown.length < evidence.length && (
        <li>
          <button type="button" className="link" data-stop onClick={() => setAll(true)}>
            {t.findings.showAll(evidence.length)}
          </button>
        </li>
      )}
      {positions.some((position) => !evidence.some((row) => row.position === position)) && (
        <Steps replay={replay} positions={positions} />
      )}
    </ul>
  );
}

/** For a row that would only repeat its finding: what its step ran. */
function summarised({ steps }: Replay, row: Evidence): Evidence {
  return { ...row, note: `\`${steps[row.position]?.summary.replaceAll('`', "'") ?? row.note}\`` };
}

/** A row of evidence may stand for many steps, as a file's does for all its edits. */
function Steps({ replay, positions }: { replay: Replay; positions: number[] }) {
  const shown = positions.slice(-LAST_STEPS);
  return (
    <li className="finding-steps">
      <span className="muted">{t.findings.steps(shown.length, positions.length)}</span>
      {shown.map((position) => (
        <StepButton key={position} replay={replay} position={position} />
      ))}
    </li>
  );
}

function EvidenceRow({ row, opens }: { row: Evidence; opens: boolean }) {
  const { step, path, note, position } = row;
  return (
    <li>
      <button type="button" data-stop aria-current={useIsDetailed(position)} onClick={() => showEvidence(row)}>
        <span className="step-name">{plain(step)}</span>{' '}
        <span>
          {path !== undefined && <PathText path={path} />}{' '}
          <span className={path === undefined ? '' : 'muted'}>
            <Sentence text={note} />
          </span>
        </span>
      </button>
      {opens && (
        <IconButton icon="go-to-file" label={t.detail.open(plain(path ?? ''))} onClick={() => openEvidence(row)} />
      )}
    </li>
  );
}

function Dismissed({ findings }: { findings: Finding[] }) {
  return (
    <details className="dismissed">
      <summary data-stop>{t.findings.dismissed(findings.length)}</summary>
      {findings.map((finding) => (
        <div key={finding.id}>
          <FindingLine finding={finding} />
          {!isExport && (
            <button
              type="button"
              className="link"
              data-stop
              aria-label={t.findings.restoreOne(t.findings.kinds[finding.kind])}
              onClick={() => dismiss(finding.id, false)}
            >
              {t.findings.restore}
            </button>
          )}
        </div>
      ))}
    </details>
  );
}
