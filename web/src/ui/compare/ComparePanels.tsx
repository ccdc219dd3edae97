import { t } from '../../text/strings.ts';
import { TabbedDrawer } from '../drawer/TabbedDrawer.tsx';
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
  return (
    <TabbedDrawer
      tabs={TABS.map((tab) => ({ tab, name: t.compare.tabs[tab] }))}
      current={panel.tab}
      onChoose={(tab) => showPanel({ tab, only: undefined })}
    >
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
    </TabbedDrawer>
  );
}
