import type { ComparedFile } from '@nightwalk/schema';
import { useDeferredValue, useMemo } from 'react';
import { SIDES, type Side } from '../../playback/joint.ts';
import { stepName } from '../../run/caption.ts';
import { matcher } from '../../run/query.ts';
import { getState, setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { FilterBar } from '../drawer/FilterBar.tsx';
import { Empty } from '../parts/Empty.tsx';
import { Swatch } from '../parts/Glyphs.tsx';
import { PathText } from '../parts/PathText.tsx';
import { VirtualList } from '../parts/VirtualList.tsx';
import { type Comparison, shareOf } from './comparison.ts';
import { describeUse, SideBadge } from './SideBadge.tsx';

export interface FileFilter {
  kind: keyof typeof t.compare.fileList.kinds;
  query: string;
}

interface ComparedFilesProps {
  comparison: Comparison;
  filter: FileFilter;
  onFilter(filter: FileFilter): void;
  onSeek(side: Side, playhead: number): void;
  onDiff(path: string): void;
}

const usesOf = ({ left, right }: ComparedFile) => [left, right] as const;

function passing({ kind, query }: FileFilter): (file: ComparedFile) => boolean {
  const matches = matcher(query);
  return (file) =>
    (kind === 'all' || (kind === 'edited' ? file.ending !== undefined : shareOf(file) === kind)) &&
    matches(file.path.toLowerCase());
}

/** The files that either session touched, by the sessions' ends. */
export function ComparedFiles({ comparison, filter, onFilter, onSeek, onDiff }: ComparedFilesProps) {
  const { replays } = comparison;
  const pinned = useStore((state) => state.pinned);
  const applied = useDeferredValue(filter);
  const files = useMemo(() => comparison.files.filter(passing(applied)), [comparison, applied]);
  const cursor = useMemo(() => files.findIndex(({ path }) => path === pinned), [files, pinned]);
  const chosen = files[cursor];

  const pin = (row: number) => {
    const path = files[row]?.path;
    const file = replays[0].files.idOf.get(path ?? '');
    setState({ pinned: path });
    if (file !== undefined) getState().map?.bringIntoSight([file]);
  };
  return (
    <div className="column">
      <FilterBar words={t.compare.fileList} filter={filter} onChange={onFilter} />
      {files.length === 0 ? (
        <Empty>{t.fileList.none}</Empty>
      ) : (
        <VirtualList
          label={t.fileList.name}
          count={files.length}
          rowHeight={24}
          cursor={cursor}
          onCursor={pin}
          onChoose={pin}
        >
          {(row) => files[row] && <FileRow file={files[row]} />}
        </VirtualList>
      )}
      {chosen && (
        <fieldset className="chosen-file" aria-label={t.compare.evidence}>
          {SIDES.map((side) => {
            const use = usesOf(chosen)[side];
            const step = use && replays[side].steps[use.step];
            return (
              step && (
                <button key={side} type="button" className="button" onClick={() => onSeek(side, use.step + 1)}>
                  <SideBadge side={side} /> {t.compare.lastAt(describeUse(use), stepName(step))}
                </button>
              )
            );
          })}
          {chosen.ending && (
            <button type="button" className="button" onClick={() => onDiff(chosen.path)}>
              {t.compare.diff}
            </button>
          )}
        </fieldset>
      )}
    </div>
  );
}

function FileRow({ file }: { file: ComparedFile }) {
  const uses = usesOf(file);
  const words = SIDES.map((side) => `${t.compare.sides[side]} ${describeUse(uses[side])}`).join(', ');
  return (
    <div className="row" title={words}>
      <PathText path={file.path} />
      <span className="for-readers">, {words} </span>
      <span className="row-end">
        {file.ending && shareOf(file) === 'both' && <span className="flag">{t.compare.endings[file.ending]}</span>}
        {SIDES.map((side) => (
          <span key={side} className="use" aria-hidden="true">
            {uses[side] && (
              <>
                <SideBadge side={side} />
                <Swatch touch={uses[side].touch} guess={uses[side].guess} />
              </>
            )}
          </span>
        ))}
      </span>
    </div>
  );
}
