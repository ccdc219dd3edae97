import type { Finding } from '@nightwalk/schema';
import type { Ranked } from '../../run/findings.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Badge } from './Badge.tsx';

/** A sentence of the sidecar's, in which what comes from the log stands between backticks. */
export function Sentence({ text }: { text: string }) {
  return [...plain(text).split('`').entries()].map(([at, part]) => (at % 2 ? <code key={at}>{part}</code> : part));
}

export const nameOf = ({ rank, severity, kind, message }: Ranked) =>
  t.findings.name(rank, severity, t.findings.kinds[kind], plain(message).replaceAll('`', ''));

export function FindingLine({ finding }: { finding: Finding & { rank?: number } }) {
  return (
    <span className="finding-line">
      <Badge rank={finding.rank} severity={finding.severity} />
      <b>{t.findings.kinds[finding.kind]}</b>{' '}
      <span className="message">
        <Sentence text={finding.message} />
      </span>
    </span>
  );
}
