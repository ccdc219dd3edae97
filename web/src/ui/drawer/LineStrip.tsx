import { memo } from 'react';
import type { FileState } from '../../playback/file-state.ts';

/** The strip's width in its own units, and the least of it that a span takes, so that one line still shows. */
const UNITS = 200;
const LEAST_SPAN = 1.5;

/** A file's floors laid on their side: line 1 at the left, lit where it was touched. */
export const LineStrip = memo(function LineStrip({
  state: { spans, length },
}: {
  state: Pick<FileState, 'spans' | 'length'>;
}) {
  const pathOf = (touch: string) =>
    spans
      .filter((span) => span.touch === touch)
      .map(({ first, last }) => {
        const width = Math.max(LEAST_SPAN, ((last - first + 1) / length) * UNITS);
        return `M${Math.min(UNITS - width, ((first - 1) / length) * UNITS)} 0h${width}v1h${-width}z`;
      })
      .join('');
  return (
    <svg className="line-strip" viewBox={`0 0 ${UNITS} 1`} preserveAspectRatio="none" aria-hidden="true">
      {['hit', 'read', 'edit'].map((touch) => (
        <path key={touch} className={`tone-${touch}`} d={pathOf(touch)} />
      ))}
    </svg>
  );
});
