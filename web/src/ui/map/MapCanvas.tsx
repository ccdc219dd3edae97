import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { createMapView, type MapHit } from '../../scene/map-view.ts';
import { inspect, openFile } from '../../state/files.ts';
import { showTab } from '../../state/panels.ts';
import { type State, setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { useMedia } from '../parts/hooks.ts';
import { type Hover, HoverTip } from './HoverTip.tsx';

const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');

/** Owns the scene. `top` and `bottom` are the heights that other things cover. */
export function MapCanvas({ replay, top, bottom }: { replay: Replay; top: number; bottom: number }) {
  const container = useRef<HTMLDivElement>(null);
  const [hover, setHover] = useState<Hover>();
  const [noWebGl, setNoWebGl] = useState(false);
  const map = useStore((state) => state.map);
  const reducedMotion = useMedia(REDUCED_MOTION) || document.body.classList.contains('vscode-reduce-motion');

  useLayoutEffect(() => {
    if (!container.current) return;
    const map = createMapView(container.current, replay, {
      onHover: (hit, at) => setHover(hit && { hit, ...at }),
      onClick: (hit) => onClick(replay, hit),
      onCameraTaken: () => setState({ follow: false }),
    });
    setNoWebGl(!map);
    if (!map) return;

    // Straight from the store, so that a video's frame shows the playhead that was set just before it.
    const sync = (state: State) => {
      if (state.replay !== replay) return;
      const { playhead, lens, view, follow, pinned, activePath } = state;
      const idOf = (path?: string) => (path === undefined ? undefined : replay.files.idOf.get(path));
      map.set({ playhead, lens, view, follow, selected: idOf(pinned), active: idOf(activePath) });
    };
    const unsubscribe = useStore.subscribe(sync);
    setState({ map });
    return () => {
      unsubscribe();
      setState({ map: undefined });
      setHover(undefined);
      map.dispose();
    };
  }, [replay]);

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

function onClick(replay: Replay, hit: MapHit | undefined) {
  if (!hit) return setState({ pinned: undefined });
  if (hit.kind === 'outside') return inspect(hit.path);
  const path = replay.files.path[hit.file] ?? '';
  inspect(path);
  openFile(path, hit.lines);
}
