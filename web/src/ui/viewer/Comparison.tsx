import type { Change, DiffParams, Standing } from '@nightwalk/schema';
import { useMemo } from 'react';
import { openPast } from '../../state/files.ts';
import { host } from '../../state/host.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Diff } from '../parts/Diff.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { Doubt } from './Frame.tsx';

interface ComparisonProps extends DiffParams {
  change: Change;
  /** Those that show before the rest is asked for. */
  firstLines?: number;
}

const fetchDiff = (params: DiffParams) => host.request('nightwalk/ui/diff', params);

/** The diff between two moments of a file, under a warning unless both are certain. */
export function Comparison({ replay, change, before, after, firstLines }: ComparisonProps) {
  const params = useMemo(() => ({ replay, before, after }), [replay, before, after]);
  const answer = useAnswer(params, fetchDiff);
  if (!answer) return null;
  const { path, played } = after;
  const standing: Standing =
    'value' in answer
      ? weakerOf(answer.value.before, answer.value.after)
      : { reliance: 'unknown', reason: answer.failure };
  return (
    <Diff
      diff={{ path, hunks: 'value' in answer ? answer.value.hunks : '' }}
      tag={change === 'modify' ? undefined : t.changes.tag(change, plain(before.path))}
      firstLines={firstLines}
      onOpen={(lines) => openPast(path, lines, played)}
    >
      <Doubt standing={standing} />
    </Diff>
  );
}

const RELIANCES: Standing['reliance'][] = ['unknown', 'partial', 'reconstructed', 'certain'];

const weakerOf = (a: Standing, b: Standing) => (RELIANCES.indexOf(a.reliance) < RELIANCES.indexOf(b.reliance) ? a : b);
