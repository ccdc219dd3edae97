import { memo } from 'react';
import { placeOfStep, type Stack, stackOnAxis } from '../../run/findings.ts';
import { BADGE_SIDE } from '../../scene/annotations.ts';
import { showFinding } from '../../state/review/findings.ts';
import { showsReview, useReview } from '../../state/review/store.ts';
import { useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Menu } from '../parts/Menu.tsx';
import { Badge } from '../review/Badge.tsx';
import { FindingLine, nameOf } from '../review/FindingLine.tsx';
import type { LaneProps } from './Histogram.tsx';

/** Each finding under the step that shows it best. The open one also has a notch under each of its steps. */
export const FindingLane = memo(function FindingLane({ axis, width }: Pick<LaneProps, 'axis' | 'width'>) {
  const standing = useReview((review) => review.standing);
  const reviewing = useStore(showsReview);
  const chosen = useReview((review) => review.standing.find(({ id }) => reviewing && id === review.chosen));
  // The open finding lies on top of its stack.
  const order = chosen ? [chosen, ...standing.filter((finding) => finding !== chosen)] : standing;
  const stacks = width > 0 ? stackOnAxis(order, axis, (BADGE_SIDE + 2) / width) : [];
  const notches = chosen?.positions.map((position) => `M${Math.round(placeOfStep(axis, position) * width)} 2v7`);
  return (
    <fieldset className="finding-lane" aria-label={t.findings.onDeck} data-choosing={chosen !== undefined}>
      {notches && (
        <svg className="notches" width={width} height={BADGE_SIDE} aria-hidden="true">
          <path d={notches.join('')} />
        </svg>
      )}
      {stacks.map((stack) => (
        <div
          key={stack.findings[0].id}
          data-chosen={stack.findings[0] === chosen}
          style={{ left: stack.place * width }}
        >
          <StackButton {...stack} />
        </div>
      ))}
    </fieldset>
  );
});

function StackButton({ findings }: Stack) {
  const [first] = findings;
  if (findings.length === 1) {
    return (
      <button type="button" aria-label={nameOf(first)} title={nameOf(first)} onClick={() => showFinding(first.id)}>
        <Badge {...first} />
      </button>
    );
  }
  const items = () =>
    findings.map((finding) => ({
      key: finding.id,
      label: <FindingLine finding={finding} />,
      choose: () => showFinding(finding.id),
    }));
  return (
    <Menu label={t.findings.stack(findings.map(({ rank }) => rank))} className="stacked" items={items}>
      <Badge {...first} />
    </Menu>
  );
}
