import type { PointerEvent } from 'react';
import { WIDE } from '../../state/store.ts';
import { t } from '../../text/strings.ts';

/** The edge between the map and the panels, to drag. The style sheet keeps both within their limits. */
export function Sash() {
  const drag = ({ currentTarget: sash, pointerId, clientX, clientY }: PointerEvent<HTMLElement>) => {
    const side = sash.parentElement;
    if (!side || !sash.hasPointerCapture(pointerId)) return;
    const { right, bottom } = side.getBoundingClientRect();
    if (WIDE.matches) side.style.setProperty('--dragged-width', `${right - clientX}px`);
    else side.style.setProperty('--dragged-height', `${bottom - clientY}px`);
  };
  return (
    <div
      className="sash"
      title={t.drawer.resize}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
    />
  );
}
