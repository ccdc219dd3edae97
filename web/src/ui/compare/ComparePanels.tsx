import { useId } from 'react';
import { toggle } from '../../state/panels.ts';
import { useStore, WIDE } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { useMedia } from '../parts/hooks.ts';
import { IconButton } from '../parts/Icon.tsx';
import { ComparedFiles, type FileFilter } from './ComparedFiles.tsx';
import type { Comparison } from './comparison.ts';
import { FiguresTable } from './FiguresTable.tsx';
import { FinalTexts } from './FinalTexts.tsx';
import type { Playheads } from './playheads.ts';

export interface PanelState {
  tab: keyof typeof t.compare.tabs;
  filter: FileFilter;
  /** The one file whose final texts are on show, in place of all. */
  only?: string;
}

interface ComparePanelsProps {
  comparison: Comparison;
  playheads: Playheads;
  panel: PanelState;
  showPanel(change: Partial<PanelState>): void;
}

const TABS = Object.keys(t.compare.tabs) as PanelState['tab'][];

export function ComparePanels({ comparison, playheads, panel, showPanel }: ComparePanelsProps) {
  const id = useId();
  const open = useStore((state) => state.drawerOpen);
  const beside = useMedia(WIDE);
  return (
    <aside className="drawer" aria-label={t.drawer.name} data-open={open}>
      <div className="tab-bar">
        <div role="tablist">
          {TABS.map((tab) => (
            <button
              key={tab}
              id={id + tab}
              type="button"
              role="tab"
              aria-selected={open && tab === panel.tab}
              onClick={() => showPanel({ tab, only: undefined })}
            >
              {t.compare.tabs[tab]}
            </button>
          ))}
        </div>
        <IconButton
          icon={open ? (beside ? 'chevron-right' : 'chevron-down') : 'chevron-up'}
          label={open ? t.drawer.collapse : t.drawer.expand}
          onClick={() => toggle('drawerOpen')}
        />
      </div>
      {open && (
        <div className="tab-panel" role="tabpanel" aria-labelledby={id + panel.tab}>
          {panel.tab === 'files' && (
            <ComparedFiles
              comparison={comparison}
              filter={panel.filter}
              onFilter={(filter) => showPanel({ filter })}
              onSeek={playheads.seek}
              onDiff={(only) => showPanel({ tab: 'texts', only })}
            />
          )}
          {panel.tab === 'figures' && <FiguresTable comparison={comparison} playheads={playheads} />}
          {panel.tab === 'texts' && (
            <FinalTexts comparison={comparison} only={panel.only} onShowAll={() => showPanel({ only: undefined })} />
          )}
        </div>
      )}
    </aside>
  );
}
