import './drawer.css';
import { type ComponentType, type RefObject, useEffect, useId, useRef } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { isExport } from '../../state/host.ts';
import { showTab, toggle } from '../../state/panels.ts';
import { getState, setState, type Tab, useStore, WIDE } from '../../state/store.ts';
import { plain, splitPath } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { AssistantPanel } from '../assistant/AssistantPanel.tsx';
import { MoreMenu } from '../deck/Deck.tsx';
import { Empty } from '../parts/Empty.tsx';
import { Guard } from '../parts/Guard.tsx';
import { useMedia } from '../parts/hooks.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { ReviewPanel } from '../review/ReviewPanel.tsx';
import { FilesPanel } from './FilesPanel.tsx';
import { Inspector } from './Inspector.tsx';
import { SessionPanel } from './SessionPanel.tsx';
import { StepsPanel } from './StepsPanel.tsx';

const TABS: { tab: Tab; Panel: ComponentType<{ replay: Replay }>; needsSession?: boolean }[] = [
  { tab: 'review', Panel: ReviewPanel, needsSession: true },
  { tab: 'steps', Panel: StepsPanel, needsSession: true },
  { tab: 'files', Panel: FilesPanel },
  { tab: 'inspector', Panel: Inspector },
  { tab: 'session', Panel: SessionPanel, needsSession: true },
  { tab: 'assistant', Panel: AssistantPanel },
];

export function Drawer({ replay }: { replay: Replay }) {
  const id = useId();
  const chosen = useStore((state) => state.tab);
  const open = useStore((state) => state.drawerOpen);
  const pinned = useStore((state) => state.pinned);
  const beside = useMedia(WIDE);
  const drawer = useRef<HTMLElement>(null);
  useGivingWay(drawer);
  const { session } = replay.header;
  const tabs = TABS.filter(({ tab, needsSession }) => (session || !needsSession) && !(isExport && tab === 'assistant'));
  const current = open ? (tabs.find(({ tab }) => tab === chosen) ?? tabs[0]) : undefined;

  return (
    <aside ref={drawer} className="drawer" aria-label={t.drawer.name} data-open={open}>
      <div className="tab-bar">
        {/* The arrow keys belong to the deck, so each tab is a stop of the Tab key. */}
        <div role="tablist">
          {tabs.map(({ tab }) => (
            <button
              key={tab}
              id={id + tab}
              type="button"
              role="tab"
              aria-label={t.drawer.tabs[tab]}
              aria-selected={tab === current?.tab}
              onClick={() => showTab(tab)}
            >
              {tab === 'assistant' && <Icon name="sparkle" />}
              {t.drawer.tabs[tab]}
              {tab === 'inspector' && pinned && !open && (
                <span className="pin clip">{plain(splitPath(pinned).name)}</span>
              )}
            </button>
          ))}
        </div>
        {!session && <MoreMenu />}
        <IconButton
          icon={open ? (beside ? 'chevron-right' : 'chevron-down') : 'chevron-up'}
          label={open ? t.drawer.collapse : t.drawer.expand}
          onClick={() => toggle('drawerOpen')}
        />
      </div>
      {current && (
        <div className="tab-panel" role="tabpanel" aria-labelledby={id + current.tab}>
          <Guard
            key={current.tab}
            fallback={(failure) => (
              <Empty icon="warning" title={t.opening.crashed}>
                {failure}
              </Empty>
            )}
          >
            <current.Panel replay={replay} />
          </Guard>
        </div>
      )}
    </aside>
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
