import { BADGE_SIDE, BADGES, type Badge as BadgeProps } from '../../scene/annotations.ts';

/** A finding's sign, the same as on the map. Without a rank, it only tells a severity. */
export function Badge({ rank, severity }: Pick<BadgeProps, 'severity'> & { rank?: number }) {
  const { shape, fill, edge, ink } = BADGES[severity];
  return (
    <svg className="badge" data-severity={severity} viewBox={`0 0 ${BADGE_SIDE} ${BADGE_SIDE}`} aria-hidden="true">
      <path d={shape} fill={fill} stroke={edge} />
      {rank !== undefined && (
        <text x="50%" y="50%" fill={ink} fontSize={rank < 10 ? 10 : rank < 100 ? 8.5 : 6.5}>
          {rank}
        </text>
      )}
    </svg>
  );
}
