import { useLayoutEffect, useRef } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { factsOf } from '../../run/file-facts.ts';
import type { MapHit } from '../../scene/map-view.ts';
import { useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Swatch } from '../parts/Glyphs.tsx';
import { PathText } from '../parts/PathText.tsx';

export interface Hover {
  hit: MapHit;
  x: number;
  y: number;
}

const OFFSET = 14;
const MARGIN = 6;

export function HoverTip({ replay, hover: { hit, x, y } }: { replay: Replay; hover: Hover }) {
  const playhead = useStore((state) => state.playhead);
  const lens = useStore((state) => state.lens);
  const tip = useRef<HTMLDivElement>(null);
  const path = hit.kind === 'file' ? (replay.files.path[hit.file] ?? '') : hit.path;
  const { touch, state, words } = factsOf(replay, path, playhead, lens);

  useLayoutEffect(() => {
    const [own, pane] = [tip.current, tip.current?.parentElement];
    if (!own || !pane) return;
    const left = Math.min(x + OFFSET, pane.clientWidth - own.offsetWidth - MARGIN);
    const fitsBelow = y + OFFSET + own.offsetHeight + MARGIN < pane.clientHeight;
    own.style.translate = `${left}px ${fitsBelow ? y + OFFSET : y - OFFSET - own.offsetHeight}px`;
  });

  return (
    <div ref={tip} className="hover-tip floating" role="tooltip">
      <div>
        <PathText path={path} /> {hit.kind === 'file' && hit.lines && <b>{t.lines([hit.lines])}</b>}
      </div>
      <div className="muted">
        <Swatch touch={touch} guess={state?.guess} /> {words.join(' · ')}
      </div>
    </div>
  );
}
