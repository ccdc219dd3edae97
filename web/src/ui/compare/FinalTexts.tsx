import type { FinalDiff, FinalDiffParams } from '@nightwalk/schema';
import { useMemo } from 'react';
import { SIDES } from '../../playback/joint.ts';
import { host } from '../../state/host.ts';
import { t } from '../../text/strings.ts';
import { Diff } from '../parts/Diff.tsx';
import { Empty } from '../parts/Empty.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { Scroller } from '../parts/Scroller.tsx';
import { WhenSeen } from '../parts/WhenSeen.tsx';
import { Doubt } from '../viewer/Frame.tsx';
import { type Comparison, idsOf } from './comparison.ts';
import { SideBadge } from './SideBadge.tsx';

interface FinalTextsProps {
  comparison: Comparison;
  only: string | undefined;
  onShowAll(): void;
}

/** From the files as the left session left them to the files as the right one did. */
export function FinalTexts({ comparison, only, onShowAll }: FinalTextsProps) {
  const edited = useMemo(() => comparison.files.filter(({ ending }) => ending), [comparison]);
  // Those that have no diff to show come last.
  const unlike = edited
    .filter(({ ending }) => ending !== 'same')
    .sort((a, b) => Number(!a.ending?.endsWith('different')) - Number(!b.ending?.endsWith('different')));
  const shown = only === undefined ? unlike.map(({ path }) => path) : [only];
  if (shown.length === 0) return <Empty>{edited.length ? t.compare.allSame(edited.length) : t.compare.noEdits}</Empty>;
  return (
    <div className="column">
      <p className="diff-legend muted">
        {SIDES.map((side) => (
          <span key={side}>
            {side ? '+' : '−'} <SideBadge side={side} />
          </span>
        ))}
        {only === undefined ? (
          <span className="clip">{t.compare.sameCount(edited.length - unlike.length, edited.length)}</span>
        ) : (
          <button type="button" className="link" onClick={onShowAll}>
            {t.compare.showAll}
          </button>
        )}
      </p>
      <Scroller label={t.compare.tabs.texts} className="changes">
        {shown.map((path) => (
          <WhenSeen key={path}>
            <FinalText {...idsOf(comparison)} path={path} />
          </WhenSeen>
        ))}
      </Scroller>
    </div>
  );
}

const fetchDiff = (params: FinalDiffParams) => host.request('nightwalk/ui/finalDiff', params);

function FinalText({ left, right, path }: FinalDiffParams) {
  const params = useMemo(() => ({ left, right, path }), [left, right, path]);
  const answer = useAnswer(params, fetchDiff);
  if (!answer) return null;
  if ('failure' in answer) {
    return (
      <Diff diff={{ path, hunks: '' }}>
        <Doubt standing={{ reliance: 'unknown', reason: answer.failure }} />
      </Diff>
    );
  }
  const { value } = answer;
  return (
    <Diff diff={value} tag={tagOf(value)}>
      {SIDES.map((side) => {
        const standing = side ? value.right : value.left;
        return <Doubt key={side} standing={standing} about={<SideBadge side={side} />} />;
      })}
    </Diff>
  );
}

function tagOf({ likeness, left, right }: FinalDiff): string | undefined {
  if (likeness !== 'unknown' && Boolean(left.absent) !== Boolean(right.absent))
    return t.compare.onlyAfter(t.compare.sides[left.absent ? 1 : 0]);
  return likeness === 'different' ? undefined : t.compare.endings[likeness];
}
