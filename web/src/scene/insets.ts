import type { Insets } from './map-view.ts';

const LINE_PIXELS = 24;

/**
 * A line of the HUD comes and goes with the playhead, and the city must not bob with it: an inset that shrinks by a line
 * stays as it was. One that shrinks by more, as when the HUD gives way in a low map, frees its room.
 */
export function steadied(wanted: Insets, shown = wanted): Insets {
  const side = (own: keyof Insets) =>
    shown[own] - wanted[own] > LINE_PIXELS ? wanted[own] : Math.max(shown[own], wanted[own]);
  return { top: side('top'), right: side('right'), bottom: side('bottom'), left: side('left') };
}
