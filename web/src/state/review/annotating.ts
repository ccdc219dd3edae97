import type { Replay } from '../../playback/replay.ts';
import { pinsOf } from '../../run/findings.ts';
import { shapeOf } from '../../run/scope.ts';
import type { ScopeShape } from '../../scene/annotations.ts';
import type { MapView } from '../../scene/map-view.ts';
import { getState, useStore } from '../store.ts';
import { getReview, type Review, showsReview, useReview } from './store.ts';

/** Shows the findings and the scope on a map, until what it returns is called. */
export function annotateMap(map: MapView): () => void {
  let shown: Partial<Pick<Review, 'standing' | 'chosen' | 'scope'>> & { files?: Replay['files'] } = {};
  let shape: ScopeShape | undefined;
  const sync = () => {
    const { replay } = getState();
    const { standing, scope, marking } = getReview();
    const chosen = showsReview(getState()) ? getReview().chosen : undefined;
    if (!replay) return;
    map.set({ marking });
    const reshaped = scope !== shown.scope || replay.files !== shown.files;
    if (!reshaped && standing === shown.standing && chosen === shown.chosen) return;
    if (reshaped) shape = scope && shapeOf(replay, scope);
    shown = { standing, chosen, scope, files: replay.files };
    const spotlit = standing.find(({ id }) => id === chosen)?.paths ?? [];
    map.annotate({ pins: pinsOf(standing, chosen), spotlit, scope: shape });
  };
  const stops = [useStore.subscribe(sync), useReview.subscribe(sync)];
  sync();
  return () => {
    for (const stop of stops) stop();
  };
}
