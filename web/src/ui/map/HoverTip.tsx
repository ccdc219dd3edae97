import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { factsOf } from '../../run/file-facts.ts';
import { scopeTest } from '../../run/scope.ts';
import type { MapHit } from '../../scene/map-view.ts';
import { useReview } from '../../state/review/store.ts';
import { useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { ScopeSign, Swatch } from '../parts/Glyphs.tsx';
import { PathText } from '../parts/PathText.tsx';
import { Badge } from '../review/Badge.tsx';
import { FindingLine } from '../review/FindingLine.tsx';

export interface Hover {
  hit: MapHit;
  x: number;
  y: number;
}

const OFFSET = 14;
const MARGIN = 6;

export function pathOfHit({ files, dirs }: Replay, hit: MapHit): string {
  return (hit.kind === 'file' ? files.path[hit.file] : hit.kind === 'folder' ? dirs.path[hit.dir] : hit.path) ?? '';
}

export function HoverTip({ replay, hover: { hit, x, y } }: { replay: Replay; hover: Hover }) {
  const { marking, standing, scope } = useReview();
  const path = pathOfHit(replay, hit);
  const isInScope = useMemo(() => scopeTest(replay, marking ? scope : undefined), [replay, marking, scope]);
  const finding = standing.find(({ id }) => hit.kind === 'finding' && id === hit.finding);

  return (
    <Tip x={x} y={y}>
      <div>
        <PathText path={path} /> {hit.kind === 'file' && hit.lines && <b>{t.lines([hit.lines])}</b>}
      </div>
      {marking ? (
        <div className="muted">{t.scope.toggle(isInScope(path))}</div>
      ) : finding ? (
        <FindingLine finding={finding} />
      ) : (
        <Facts replay={replay} path={path} />
      )}
    </Tip>
  );
}

/** Beside the pointer, and inside the map. */
export function Tip({ x, y, children }: { x: number; y: number; children: ReactNode }) {
  const tip = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [own, pane] = [tip.current, tip.current?.parentElement];
    if (!own || !pane) return;
    const left = Math.min(x + OFFSET, pane.clientWidth - own.offsetWidth - MARGIN);
    const fitsBelow = y + OFFSET + own.offsetHeight + MARGIN < pane.clientHeight;
    own.style.translate = `${left}px ${fitsBelow ? y + OFFSET : y - OFFSET - own.offsetHeight}px`;
  });

  return (
    <div ref={tip} className="hover-tip floating" role="tooltip">
      {children}
    </div>
  );
}

function Facts({ replay, path }: { replay: Replay; path: string }) {
  const playhead = useStore((state) => state.playhead);
  const lens = useStore((state) => state.lens);
  const { standing, scope } = useReview();
  const { touch, state, words } = factsOf(replay, path, playhead, lens);
  const findings = standing.filter(({ paths }) => paths.includes(path));
  const skipped = scope?.unvisited.includes(replay.files.idOf.get(path) ?? -1);
  return (
    <>
      <div className="muted">
        <Swatch touch={touch} guess={state?.guess} /> {words.join(' · ')}
      </div>
      {skipped && (
        <div>
          <ScopeSign of="unvisited" /> {t.scope.states.unvisited}
        </div>
      )}
      {findings.map((finding) => (
        <div key={finding.id}>
          <Badge {...finding} /> {t.findings.kinds[finding.kind]}
        </div>
      ))}
    </>
  );
}
