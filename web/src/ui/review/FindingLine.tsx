import type { Finding } from '@nightwalk/schema';
import type { Ranked } from '../../run/findings.ts';
import { plain, splitPath } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Badge } from './Badge.tsx';

/** A sentence of the sidecar's, in which what comes from the log stands between backticks. */
export function Sentence({ text }: { text: string }) {
  return [...plain(text).split('`').entries()].map(([at, part]) => (at % 2 ? <code key={at}>{part}</code> : part));
}

export const nameOf = ({ rank, severity, kind, message }: Ranked) =>
  t.findings.name(rank, severity, t.findings.kinds[kind], plain(message).replaceAll('`', ''));

/** Files go by their names alone, so that long paths do not crowd out what is said of them. */
const briefly = ({ message, paths }: Finding) =>
  message.replace(/`([^`]*)`/g, (quoted, text) => (paths.includes(text) ? `\`${splitPath(text).name}\`` : quoted));

export function FindingLine({ finding, inFull }: { finding: Finding & { rank?: number }; inFull?: boolean }) {
  return (
    <span className="finding-line">
      <Badge rank={finding.rank} severity={finding.severity} />
      <b>{t.findings.kinds[finding.kind]}</b>{' '}
      <span className="message">
        <Sentence text={inFull ? finding.message : briefly(finding)} />
      </span>
    </span>
  );
}
