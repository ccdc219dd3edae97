import { useRef } from 'react';
import { mapPair, type Side } from '../../playback/joint.ts';
import { useStore } from '../../state/store.ts';
import { formatCount } from '../../text/format.ts';
import { t } from '../../text/strings.ts';
import { RailButton } from '../browser/SessionRail.tsx';
import { ViewSwitch } from '../map/MapControls.tsx';
import { Toast } from '../Notices.tsx';
import { useSize } from '../parts/hooks.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';
import type { PanelState } from './ComparePanels.tsx';
import { agentOf, type Comparison, type Share, shareOf } from './comparison.ts';
import { JointCanvas } from './JointCanvas.tsx';
import type { Playheads } from './playheads.ts';
import { SideBadge } from './SideBadge.tsx';

interface CompareMapProps {
  comparison: Comparison;
  playheads: Playheads;
  showPanel(change: Partial<PanelState>): void;
}

const SHARES: [Share, Side[]][] = [
  ['left', [0]],
  ['both', [0, 1]],
  ['right', [1]],
];

export function CompareMap({ comparison, playheads, showPanel }: CompareMapProps) {
  const map = useStore((state) => state.map);
  const top = useRef<HTMLDivElement>(null);
  const playLabel = playheads.playing ? t.deck.pause : t.compare.play;
  return (
    <section className="map night" aria-label={t.map.name}>
      <JointCanvas
        replays={comparison.replays}
        playheads={playheads}
        top={useSize(top).height}
        onPin={() => showPanel({ tab: 'files', filter: { kind: 'all', query: '' } })}
      />
      <div ref={top} className="map-top">
        <header className="hud">
          <div className="hud-title">
            <RailButton />
            <h1 className="clip">{t.compare.heading(...mapPair(comparison.replays, agentOf))}</h1>
          </div>
          <Shares
            files={comparison.files}
            onChoose={(kind) => showPanel({ tab: 'files', filter: { kind, query: '' } })}
          />
        </header>
        <div className="compare-tools">
          <button
            type="button"
            className="play-both glass"
            aria-label={playLabel}
            title={`${t.compare.playHint} (${t.help.space})`}
            onClick={playheads.togglePlay}
          >
            <Icon name={playheads.playing ? 'debug-pause' : 'play'} />
            <span>{playLabel}</span>
          </button>
          <ViewSwitch />
          {map && (
            <div className="camera-tools glass">
              <IconButton icon="screen-full" label={t.map.reframe} onClick={() => map.reframe()} />
            </div>
          )}
        </div>
      </div>
      <Toast />
    </section>
  );
}

/** Of the whole sessions. It is the map's legend too. */
function Shares({ files, onChoose }: Pick<Comparison, 'files'> & { onChoose(share: Share): void }) {
  return (
    <fieldset className="counts" aria-label={t.compare.shares}>
      {SHARES.map(([share, sides]) => (
        <button key={share} type="button" onClick={() => onChoose(share)}>
          <span className="side-badges" aria-hidden="true">
            {sides.map((side) => (
              <SideBadge key={side} side={side} />
            ))}
          </span>
          <b>{formatCount(files.filter((file) => shareOf(file) === share).length)}</b> {t.compare.share[share]}
        </button>
      ))}
    </fieldset>
  );
}
