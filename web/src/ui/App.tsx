import './app.css';
import type { Replay } from '../playback/replay.ts';
import { host } from '../state/host.ts';
import { showsReview } from '../state/review/store.ts';
import { useStore, WIDE } from '../state/store.ts';
import { FolderDialog } from './browser/FolderDialog.tsx';
import { SessionRail } from './browser/SessionRail.tsx';
import { ComparePage } from './compare/ComparePage.tsx';
import { Deck } from './deck/Deck.tsx';
import { Drawer } from './drawer/Drawer.tsx';
import { Sash } from './drawer/Sash.tsx';
import { HelpSheet } from './HelpSheet.tsx';
import { MapPane } from './map/MapPane.tsx';
import { LogBanner, RootBanner, SidecarBanner } from './Notices.tsx';
import { Opening } from './Opening.tsx';
import { useMedia } from './parts/hooks.ts';
import { ShareDialog } from './share/ShareDialog.tsx';
import { Viewer } from './viewer/Viewer.tsx';

export function App() {
  const replay = useStore((state) => state.replay);
  const comparison = useStore((state) => state.comparison);
  const railOpen = useStore((state) => state.railOpen) && host.kind === 'browser';
  const covered = !useMedia(WIDE) && railOpen;
  return (
    <div className="app">
      {railOpen && <SessionRail />}
      <main inert={covered}>
        <SidecarBanner />
        {comparison && <ComparePage key={JSON.stringify(comparison)} sources={comparison} />}
        {replay ? <Workbench replay={replay} /> : !comparison && <Opening />}
      </main>
      <HelpSheet />
      <FolderDialog />
    </div>
  );
}

function Workbench({ replay }: { replay: Replay }) {
  const viewed = useStore((state) => state.viewed);
  const drawerOpen = useStore((state) => state.drawerOpen);
  const talking = useStore((state) => state.drawerOpen && state.tab === 'assistant');
  const reviewing = useStore((state) => showsReview(state) || state.viewed?.kind === 'walk');
  const sharing = useStore((state) => state.sharing);
  const drawn = useStore((state) => state.map !== undefined);
  return (
    <>
      <LogBanner />
      <RootBanner root={replay.header.root} />
      <div
        className="workbench"
        data-drawn={drawn}
        data-talking={talking}
        data-reviewing={reviewing}
        data-panes={Number(drawerOpen) + Number(viewed !== undefined)}
      >
        <div className="stage">
          <MapPane replay={replay} />
          {replay.header.session && <Deck replay={replay} />}
        </div>
        <div className="side">
          {(drawerOpen || viewed) && <Sash />}
          {viewed && <Viewer replay={replay} viewed={viewed} />}
          <Drawer replay={replay} />
        </div>
      </div>
      {sharing && <ShareDialog replay={replay} />}
    </>
  );
}
