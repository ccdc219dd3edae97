import { useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { joinReplays, type Pair, SIDES } from '../../playback/joint.ts';
import type { Replay } from '../../playback/replay.ts';
import { factsOf } from '../../run/file-facts.ts';
import { createMapView, type MapHit } from '../../scene/map-view.ts';
import { setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { type Hover, Tip } from '../map/HoverTip.tsx';
import { Empty } from '../parts/Empty.tsx';
import { Swatch } from '../parts/Glyphs.tsx';
import { useReducedMotion } from '../parts/hooks.ts';
import { PathText } from '../parts/PathText.tsx';
import type { Playheads } from './playheads.ts';
import { SideBadge } from './SideBadge.tsx';

interface JointCanvasProps {
  replays: Pair<Replay>;
  playheads: Playheads;
  /** The height that other things cover. */
  top: number;
  onPin(): void;
}

/** Owns the scene that shows both sessions, each at its own playhead. */
export function JointCanvas({ replays, playheads: { at, course }, top, onPin }: JointCanvasProps) {
  const container = useRef<HTMLDivElement>(null);
  const [hover, setHover] = useState<Hover>();
  const [noWebGl, setNoWebGl] = useState(false);
  const map = useStore((state) => state.map);
  const view = useStore((state) => state.view);
  const pinned = useStore((state) => state.pinned);
  const reducedMotion = useReducedMotion();
  const joint = useMemo(() => joinReplays(replays, course), [replays, course]);
  const pathOf = (hit: MapHit | undefined) => (hit?.kind === 'file' ? joint.files.path[hit.file] : undefined);

  const onClick = useEffectEvent((hit: MapHit | undefined) => {
    setState({ pinned: pathOf(hit) });
    if (hit) onPin();
  });
  const create = useEffectEvent((within: HTMLElement) =>
    createMapView(within, joint, {
      onHover: (hit, at) => setHover(hit && { hit, ...at }),
      onClick,
      onCameraTaken() {},
    }),
  );
  // Replays that were opened anew may have other lots.
  useLayoutEffect(() => {
    const map = container.current ? create(container.current) : undefined;
    setNoWebGl(!map);
    setState({ map, ...(!map && { drawerOpen: true }) });
    return () => {
      setState({ map: undefined });
      setHover(undefined);
      map?.dispose();
    };
  }, [replays]);

  useLayoutEffect(() => {
    const selected = joint.files.idOf.get(pinned ?? '');
    map?.grow(joint);
    map?.set({ playhead: at[0] + at[1], view, selected, reducedMotion, insets: { top, bottom: 0, left: 0, right: 0 } });
  }, [map, joint, at, view, pinned, reducedMotion, top]);

  const hovered = pathOf(hover?.hit);
  return (
    <>
      <div ref={container} className="map-canvas" data-pointing={hover !== undefined} />
      {noWebGl && <Empty title={t.map.noWebGl}>{t.map.noWebGlHint}</Empty>}
      {hover && hovered !== undefined && (
        <Tip x={hover.x} y={hover.y}>
          <div>
            <PathText path={hovered} />
          </div>
          {SIDES.map((side) => {
            const { touch, state, words } = factsOf(replays[side], hovered, at[side], undefined);
            return (
              <div key={side} className="muted">
                <SideBadge side={side} /> <Swatch touch={touch} guess={state?.guess} /> {words.join(' · ')}
              </div>
            );
          })}
        </Tip>
      )}
    </>
  );
}
