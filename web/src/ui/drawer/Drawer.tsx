import { type ComponentType, type RefObject, useEffect, useRef } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { isExport } from '../../state/host.ts';
import { showTab } from '../../state/panels.ts';
import { getState, setState, type Tab, useStore, WIDE } from '../../state/store.ts';
import { plain, splitPath } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { AssistantPanel } from '../assistant/AssistantPanel.tsx';
import { MoreMenu } from '../deck/MoreMenu.tsx';
import { Icon } from '../parts/Icon.tsx';
import { ReviewPanel } from '../review/ReviewPanel.tsx';
import { FilesPanel } from './FilesPanel.tsx';
import { Inspector } from './Inspector.tsx';
import { SessionPanel } from './SessionPanel.tsx';
import { StepsPanel } from './StepsPanel.tsx';
import { TabbedDrawer } from './TabbedDrawer.tsx';

const FILES = { tab: 'files', Panel: FilesPanel } as const;
const TABS: { tab: Tab; Panel: ComponentType<{ replay: Replay }>; needsSession?: boolean }[] = [
  { tab: 'review', Panel: ReviewPanel, needsSession: true },
  { tab: 'steps', Panel: StepsPanel, needsSession: true },
  FILES,
  { tab: 'inspector', Panel: Inspector },
  { tab: 'session', Panel: SessionPanel, needsSession: true },
  { tab: 'assistant', Panel: AssistantPanel },
];

export function Drawer({ replay }: { replay: Replay }) {
  const chosen = useStore((state) => state.tab);
  const waiting = useStore((state) => (state.drawerOpen ? undefined : state.pinned));
  const drawer = useRef<HTMLElement>(null);
  useGivingWay(drawer);
  const { session } = replay.header;
  const tabs = TABS.filter(({ tab, needsSession }) => (session || !needsSession) && !(isExport && tab === 'assistant'));
  const current = tabs.find(({ tab }) => tab === chosen) ?? FILES;
  const faceOf = (tab: Tab) => (
    <>
      {tab === 'assistant' && <Icon name="sparkle" />}
      {t.drawer.tabs[tab]}
      {tab === 'inspector' && waiting && <span className="pin clip">{plain(splitPath(waiting).name)}</span>}
    </>
  );
  return (
    <TabbedDrawer
      ref={drawer}
      tabs={tabs.map(({ tab }) => ({ tab, name: t.drawer.tabs[tab], face: faceOf(tab) }))}
      current={current.tab}
      onChoose={showTab}
      tools={!session && <MoreMenu />}
    >
      <current.Panel replay={replay} />
    </TabbedDrawer>
  );
}

/** When the page narrows, as it does when a file opens beside it, a drawer that is not in use leaves its room to the map. */
function useGivingWay(drawer: RefObject<HTMLElement | null>) {
  useEffect(() => {
    let gaveWay = false;
    const onChange = () => {
      const { drawerOpen, map, tab } = getState();
      if (WIDE.matches) return gaveWay && setState({ drawerOpen: true });
      const inUse = tab === 'assistant' || tab === 'review' || drawer.current?.contains(document.activeElement);
      gaveWay = drawerOpen && map !== undefined && !inUse;
      if (gaveWay) setState({ drawerOpen: false });
    };
    WIDE.addEventListener('change', onChange);
    return () => WIDE.removeEventListener('change', onChange);
  }, [drawer]);
}
