import { useDeferredValue, useMemo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { factsOf } from '../../run/file-facts.ts';
import { listFiles } from '../../run/file-list.ts';
import { flyTo, openFile } from '../../state/files.ts';
import { setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { Swatch } from '../parts/Glyphs.tsx';
import { Icon } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';
import { VirtualList } from '../parts/VirtualList.tsx';
import { FilterBar } from './FilterBar.tsx';
import { LineStrip } from './LineStrip.tsx';

/** The map as a list: the same states at the playhead, and the same click. */
export function FilesPanel({ replay }: { replay: Replay }) {
  const filter = useStore((state) => state.fileFilter);
  const lens = useStore((state) => state.lens);
  const pinned = useStore((state) => state.pinned);
  const applied = useDeferredValue(filter);
  const paths = useMemo(() => listFiles(replay, lens, applied), [replay, lens, applied]);
  const cursor = useMemo(() => (pinned === undefined ? -1 : paths.indexOf(pinned)), [paths, pinned]);

  const pin = (row: number) => setState({ pinned: paths[row] });
  const open = (row: number) => {
    const path = paths[row] ?? '';
    pin(row);
    flyTo(path);
    openFile(path);
  };
  return (
    <div className="column">
      <FilterBar
        words={t.fileList}
        filter={filter}
        onChange={(fileFilter) => setState({ fileFilter })}
        textOnly={!replay.header.session}
      />
      {paths.length === 0 ? (
        <Empty>{t.fileList.none}</Empty>
      ) : (
        <VirtualList
          label={applied.kind === 'touched' ? t.fileList.name : t.fileList.kinds[applied.kind]}
          count={paths.length}
          rowHeight={24}
          cursor={cursor}
          onCursor={pin}
          onChoose={open}
        >
          {(row) => (
            <FileRow
              replay={replay}
              path={paths[row] ?? ''}
              listedAsTouched={!['all', 'unvisited'].includes(applied.kind)}
            />
          )}
        </VirtualList>
      )}
    </div>
  );
}

function FileRow({ replay, path, listedAsTouched }: { replay: Replay; path: string; listedAsTouched: boolean }) {
  const playhead = useStore((state) => state.playhead);
  const lens = useStore((state) => state.lens);
  const active = useStore((state) => state.activePath === path);
  const { touch, state, words } = factsOf(replay, path, playhead, lens);
  const { session } = replay.header;
  return (
    <div
      className="row file-row"
      data-to-come={listedAsTouched && !touch && !state?.failures}
      data-deleted={state?.deleted}
      title={words.join(' · ')}
    >
      {session && <Swatch touch={touch} guess={state?.guess} />}
      <PathText path={path} />
      <span className="for-readers">{['', ...words, ...(active ? [t.file.active] : [])].join(', ')}</span>
      <span className="row-end" aria-hidden="true">
        {active && <Icon name="eye" />}
        {state && state.failures > 0 && <Icon name="close" className="tone-failure" />}
        {state?.guess && <span className="flag">{t.file.guess}</span>}
        {!session && words[0]}
        {!state && t.file.outside}
        {state && state.visits > 1 && `${state.visits}×`}
        {state && session && <LineStrip state={state} />}
      </span>
    </div>
  );
}
