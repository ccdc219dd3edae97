import type { Ranked } from '../../run/findings.ts';
import { showFinding } from '../../state/review/findings.ts';
import { t } from '../../text/strings.ts';
import { Badge } from './Badge.tsx';
import { nameOf } from './FindingLine.tsx';

/** The findings that bear on a file, each a way to its evidence there. */
export function FindingsOn({ path, findings }: { path: string; findings: readonly Ranked[] }) {
  if (findings.length === 0) return null;
  return (
    <fieldset className="findings-on" aria-label={t.findings.onFile}>
      {findings.map((finding) => (
        <button key={finding.id} type="button" title={nameOf(finding)} onClick={() => showFinding(finding.id, path)}>
          <Badge {...finding} />
          {t.findings.kinds[finding.kind]}
        </button>
      ))}
    </fieldset>
  );
}
