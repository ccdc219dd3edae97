import './compare.css';
import type { CompareParams, ReplaySource } from '@nightwalk/schema';
import { useEffect, useState } from 'react';
import { SIDES } from '../../playback/joint.ts';
import { replayTitle } from '../../run/header.ts';
import { host } from '../../state/host.ts';
import { show } from '../../state/opening.ts';
import { setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Sash } from '../drawer/Sash.tsx';
import { Banner } from '../Notices.tsx';
import { OpeningScreen } from '../Opening.tsx';
import { CompareMap } from './CompareMap.tsx';
import { ComparePanels, type PanelState } from './ComparePanels.tsx';
import { type Comparison, useComparison } from './comparison.ts';
import { useDeckKeys } from './keys.ts';
import { usePlayheads } from './playheads.ts';
import { SideDeck } from './SideDeck.tsx';

export function ComparePage({ sources }: { sources: CompareParams }) {
  const { comparison, failure } = useComparison(sources);
  if (comparison) return <Compared comparison={comparison} />;
  const retry = () => show({ source: { kind: 'comparison', ...sources } });
  return <OpeningScreen doing={t.compare.opening} progress={0} failure={failure} onRetry={retry} />;
}

function Compared({ comparison }: { comparison: Comparison }) {
  const { replays, sources } = comparison;
  const open = useStore((state) => state.drawerOpen);
  const drawn = useStore((state) => state.map !== undefined);
  const playheads = usePlayheads(replays);
  const [panel, setPanel] = useState<PanelState>({ tab: 'files', filter: { kind: 'all', query: '' } });
  const showPanel = (change: Partial<PanelState>) => {
    setPanel((old) => ({ ...old, ...change }));
    setState({ drawerOpen: true });
  };
  useDeckKeys(replays, playheads);
  useEffect(
    () => host.setTitle(t.compare.title(replayTitle(replays[0].header), replayTitle(replays[1].header))),
    [replays],
  );

  return (
    <>
      <RootsBanner comparison={comparison} />
      <div className="workbench comparison" data-drawn={drawn} data-panes={Number(open)}>
        <div className="stage">
          <CompareMap comparison={comparison} playheads={playheads} showPanel={showPanel} />
          {SIDES.map((side) => (
            <SideDeck key={side} side={side} replay={replays[side]} source={sources[side]} playheads={playheads} />
          ))}
        </div>
        <div className="side">
          {open && <Sash />}
          <ComparePanels comparison={comparison} playheads={playheads} panel={panel} showPanel={showPanel} />
        </div>
      </div>
    </>
  );
}

function RootsBanner({ comparison: { replays, sources } }: { comparison: Comparison }) {
  const [first, second] = replays.map(({ header }) => header.root).filter(({ state }) => state === 'trusted');
  if (first && second)
    return first.path !== second.path && <Banner icon="info" text={t.compare.apart} path={first.path} />;
  const locate = async () => {
    const repo = await host.chooseFolder(first?.path ?? replays[0].header.root.path);
    const located = (side: 0 | 1): ReplaySource => {
      const source = sources[side];
      return source.kind === 'log' && replays[side].header.root.state !== 'trusted' ? { ...source, repo } : source;
    };
    if (repo) show({ source: { kind: 'comparison', left: located(0), right: located(1) } });
  };
  return (
    <Banner icon="folder" text={first ? t.compare.oneAway : t.compare.bothAway}>
      <button type="button" className="button" onClick={locate}>
        {t.root.locate}
      </button>
    </Banner>
  );
}
