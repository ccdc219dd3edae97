const TOWERS = [
  { x: 0, floors: 3, tone: 'hit' },
  { x: 26, floors: 6, tone: 'read' },
  { x: 52, floors: 9, tone: 'edit' },
  { x: 78, floors: 5, tone: 'read' },
  { x: 104, floors: 2, tone: 'hit' },
];
const FLOOR = 7;
const GROUND = 70;

/** A few towers, with the share `lit` of their floors alight. */
export function Skyline({ lit }: { lit: number }) {
  return (
    <svg className="skyline" viewBox={`0 0 124 ${GROUND}`} aria-hidden="true">
      {TOWERS.map(({ x, floors, tone }) => {
        const windows = Array.from({ length: Math.round(floors * lit) }, (_, floor) => {
          return `M${x + 3} ${GROUND - (floor + 0.7) * FLOOR}h14`;
        });
        return (
          <g key={x} className={`tone-${tone}`}>
            <rect x={x} y={GROUND - floors * FLOOR - 3} width={20} height={floors * FLOOR + 3} rx={1} />
            <path d={windows.join('')} />
          </g>
        );
      })}
    </svg>
  );
}
