import type { Step } from '@nightwalk/schema';
import { memo, useDeferredValue, useMemo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { captionOf } from '../../run/caption.ts';
import { type Outline, outlineOf, rowAt } from '../../run/outline.ts';
import { seek, shownPlayhead } from '../../state/player.ts';
import { setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { MissedTag } from '../deck/Live.tsx';
import { CaptionLine, MarkLine } from '../parts/CaptionLine.tsx';
import { Empty } from '../parts/Empty.tsx';
import { VirtualList } from '../parts/VirtualList.tsx';
import { DetailPane } from './DetailPane.tsx';
import { FilterBar } from './FilterBar.tsx';

export function StepsPanel({ replay }: { replay: Replay }) {
  const filter = useStore((state) => state.stepFilter);
  const lens = useStore((state) => state.lens);
  const applied = useDeferredValue(filter);
  const outline = useMemo(() => outlineOf(replay, lens, applied), [replay, lens, applied]);
  return (
    <div className="steps">
      <div className="column">
        <FilterBar words={t.stepList} filter={filter} onChange={(stepFilter) => setState({ stepFilter })} />
        {outline.playheads.length ? <StepList replay={replay} outline={outline} /> : <Empty>{t.stepList.none}</Empty>}
      </div>
      <DetailPane replay={replay} />
    </div>
  );
}

function StepList({ replay, outline }: { replay: Replay; outline: Outline }) {
  const { playheads, marks, headings } = outline;
  const playhead = useStore(shownPlayhead);
  const visited = useStore((state) => state.mark);
  const nearest = rowAt(outline, playhead, visited);
  const isCurrent = playheads[nearest] === playhead && marks.get(nearest) === visited;
  const go = (row: number) => seek(playheads[row] ?? 0, marks.get(row));
  return (
    <VirtualList
      label={t.drawer.tabs.steps}
      count={playheads.length}
      rowHeight={24}
      cursor={nearest}
      selected={isCurrent}
      headings={headings}
      onCursor={go}
      onChoose={go}
    >
      {(row) => {
        const mark = marks.get(row);
        const step = replay.steps[(playheads[row] ?? 0) - 1];
        const toCome = (playheads[row] ?? 0) > playhead;
        return (
          <div className="row" data-to-come={toCome} data-heading={mark?.kind === 'user-message'}>
            {mark ? <MarkLine replay={replay} mark={mark} /> : step && <StepRow replay={replay} step={step} />}
          </div>
        );
      }}
    </VirtualList>
  );
}

const StepRow = memo(function StepRow({ replay, step }: { replay: Replay; step: Step }) {
  return (
    <>
      <CaptionLine caption={captionOf(replay, step)} />
      <MissedTag replay={replay} step={step} />
    </>
  );
});
