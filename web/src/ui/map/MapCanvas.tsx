import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Dirs, Files, Replay } from '../../playback/replay.ts';
import { createMapView, type MapHit } from '../../scene/map-view.ts';
import { inspect, openFile } from '../../state/files.ts';
import { showTab } from '../../state/panels.ts';
import { annotateMap } from '../../state/review/annotating.ts';
import { showFinding } from '../../state/review/findings.ts';
import { toggleInScope } from '../../state/review/scoping.ts';
import { getReview } from '../../state/review/store.ts';
import { getState, type State, setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { useReducedMotion } from '../parts/hooks.ts';
import { type Hover, HoverTip, pathOfHit } from './HoverTip.tsx';

/** Owns the scene. `top` and `bottom` are the heights that other things cover. */
export function MapCanvas({ replay, top, bottom }: { replay: Replay; top: number; bottom: number }) {
  const container = useRef<HTMLDivElement>(null);
  const [hover, setHover] = useState<Hover>();
  const [noWebGl, setNoWebGl] = useState(false);
  const map = useStore((state) => state.map);
  const reducedMotion = useReducedMotion();
  const { lineage } = replay;

  // A replay that grows keeps its map.
  useLayoutEffect(() => {
    const first = getState().replay;
    if (!container.current || first?.lineage !== lineage) return;
    const map = createMapView(container.current, first, {
      onHover: (hit, at) => setHover(hit && { hit, ...at }),
      onClick,
      onCameraTaken: () => setState({ follow: false }),
    });
    setNoWebGl(!map);
    if (!map) return;

    // Straight from the store, so that a video's frame shows the playhead that was set just before it.
    const sync = (state: State) => {
      const { replay, playhead, lens, view, follow, pinned, activePath } = state;
      if (replay?.lineage !== lineage) return;
      const idOf = (path: string | undefined, among: Files | Dirs = replay.files) =>
        path === undefined ? undefined : among.idOf.get(path);
      const [selected, active, folder] = [idOf(pinned), idOf(activePath), idOf(state.pinnedFolder, replay.dirs)];
      map.grow(replay);
      map.set({ playhead, lens, view, follow, selected, active, folder });
    };
    const unsubscribe = useStore.subscribe(sync);
    const stopAnnotating = annotateMap(map);
    setState({ map });
    return () => {
      unsubscribe();
      stopAnnotating();
      setState({ map: undefined });
      setHover(undefined);
      map.dispose();
    };
  }, [lineage]);

  useLayoutEffect(() => {
    map?.set({ reducedMotion, insets: { top, bottom, left: 0, right: 0 } });
  }, [map, reducedMotion, top, bottom]);

  useEffect(() => {
    if (noWebGl) showTab('files');
  }, [noWebGl]);

  return (
    <>
      <div ref={container} className="map-canvas" data-pointing={hover !== undefined} />
      {noWebGl && <Empty title={t.map.noWebGl}>{t.map.noWebGlHint}</Empty>}
      {!noWebGl && replay.files.count === 0 && <Empty title={t.map.noFiles}>{t.map.noFilesHint}</Empty>}
      {hover && <HoverTip replay={replay} hover={hover} />}
    </>
  );
}

function onClick(hit: MapHit | undefined) {
  const { replay } = getState();
  if (!hit || !replay) return setState({ pinned: undefined, pinnedFolder: undefined });
  const path = pathOfHit(replay, hit);
  if (hit.kind === 'finding') return showFinding(hit.finding, path);
  if (getReview().marking) return toggleInScope(path);
  inspect(path);
  if (hit.kind === 'file') openFile(path, hit.lines);
}
