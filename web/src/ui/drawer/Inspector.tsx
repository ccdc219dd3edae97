import { useMemo } from 'react';
import type { FileState } from '../../playback/file-state.ts';
import { fileAt, shareRead } from '../../playback/queries.ts';
import type { Replay } from '../../playback/replay.ts';
import { countUpTo } from '../../playback/timeline.ts';
import { factsOf } from '../../run/file-facts.ts';
import { type FileHistory, historyOf } from '../../run/file-history.ts';
import { explain } from '../../state/assistant/draft.ts';
import { flyTo, openFile, openPast, showChanges } from '../../state/files.ts';
import { hasDiffs, host, isExport } from '../../state/host.ts';
import { seek } from '../../state/player.ts';
import { useReview } from '../../state/review/store.ts';
import { findSessionsOf } from '../../state/sessions.ts';
import { setState, useStore } from '../../state/store.ts';
import { formatShare } from '../../text/format.ts';
import { plain, splitPath } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { CaptionLine } from '../parts/CaptionLine.tsx';
import { Empty } from '../parts/Empty.tsx';
import { Swatch } from '../parts/Glyphs.tsx';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { Menu } from '../parts/Menu.tsx';
import { VirtualList } from '../parts/VirtualList.tsx';
import { FindingsOn } from '../review/FindingsOn.tsx';
import { LineStrip } from './LineStrip.tsx';

interface Pinned {
  replay: Replay;
  path: string;
  history: FileHistory;
}

export function Inspector({ replay }: { replay: Replay }) {
  const path = useStore((state) => state.pinned);
  const lens = useStore((state) => state.lens);
  const history = useMemo(() => path !== undefined && historyOf(replay, path, lens), [replay, path, lens]);
  return (
    <section className="inspector" aria-label={t.drawer.tabs.inspector}>
      {path === undefined || !history ? (
        <Empty icon="pinned" title={t.inspector.empty}>
          {t.inspector.emptyHint}
        </Empty>
      ) : (
        <>
          <Summary replay={replay} path={path} history={history} />
          {replay.header.session && <History history={history} />}
        </>
      )}
    </section>
  );
}

function Summary({ replay, path, history }: Pinned) {
  const playhead = useStore((state) => state.playhead);
  const lens = useStore((state) => state.lens);
  const drawn = useStore((state) => state.map !== undefined);
  const standing = useReview((review) => review.standing);
  const { touch, state, words } = factsOf(replay, path, playhead, lens);
  const file = replay.files.idOf.get(path);
  const end = file === undefined ? undefined : fileAt(replay, file, replay.steps.length);
  const root = replay.header.root.path;
  const { folder, name } = splitPath(plain(path));
  return (
    <div className="summary">
      <header>
        <h2 className="clip" title={name}>
          {name}
        </h2>
        <div>
          {state && !isExport && (
            <IconButton icon="go-to-file" label={t.inspector.open} onClick={() => openFile(path)} />
          )}
          {end?.touch && !isExport && (
            <IconButton icon="history" label={t.inspector.openPast} onClick={() => openPast(path)} />
          )}
          {end?.touch === 'edit' && hasDiffs && (
            <IconButton
              icon="diff"
              label={t.changes.open.session}
              onClick={() => showChanges({ kind: 'session' }, path)}
            />
          )}
          {state && !isExport && (
            <IconButton
              icon="sparkle"
              label={t.assistant.explain.file}
              onClick={() => explain({ kind: 'file', path })}
            />
          )}
          {state && root && host.kind === 'browser' && (
            <IconButton icon="list-tree" label={t.rail.ofFile} onClick={() => findSessionsOf(`${root}/${path}`)} />
          )}
          {state && drawn && <IconButton icon="location" label={t.inspector.fly} onClick={() => flyTo(path)} />}
          <IconButton
            icon="close"
            label={t.inspector.unpin}
            shortcut="Esc"
            onClick={() => setState({ pinned: undefined })}
          />
        </div>
      </header>
      {folder && <p className="folder muted">{folder}</p>}
      <p>
        {replay.header.session && <Swatch touch={touch} guess={state?.guess} />} {words.join(' · ')}
      </p>
      <FindingsOn path={path} findings={standing.filter(({ paths }) => paths.includes(path))} />
      {state && replay.header.session && <Coverage path={path} state={state} vague={playhead >= history.vagueFrom} />}
    </div>
  );
}

function Coverage({ path, state, vague }: { path: string; state: FileState; vague: boolean }) {
  const share = shareRead(state);
  const amount = (known: number) => (vague && known < 1 ? t.inspector.atLeast(formatShare(known)) : formatShare(known));
  const spans = () =>
    state.spans.map(({ first, last, touch, guess }) => ({
      key: first,
      label: (
        <>
          <Swatch touch={touch} guess={guess} /> {t.lines([[first, last]])}{' '}
          <span className="muted">{t.touch[touch]}</span>
        </>
      ),
      choose: () => openFile(path, [first, last]),
    }));
  return (
    <div className="coverage">
      <LineStrip state={state} />
      <p className="muted">
        {share === undefined ? t.inspector.shareUnknown : t.inspector.share(amount(share), state.length)}
      </p>
      {state.spans.length > 0 && (
        <Menu label={t.inspector.spans} className="picker" items={spans}>
          {t.inspector.spans}
          <Icon name="chevron-down" />
        </Menu>
      )}
    </div>
  );
}

function History({ history: { playheads, captionAt, linesAt } }: { history: FileHistory }) {
  const playhead = useStore((state) => state.playhead);
  if (playheads.length === 0) return <Empty>{t.inspector.never}</Empty>;
  const latest = countUpTo(playheads, playhead) - 1;
  const go = (row: number) => seek(playheads[row] ?? 0);
  return (
    <VirtualList
      label={t.inspector.history}
      count={playheads.length}
      rowHeight={24}
      cursor={latest}
      selected={playheads[latest] === playhead}
      onCursor={go}
      onChoose={go}
    >
      {(row) => {
        const caption = captionAt(row);
        const lines = linesAt(row);
        return (
          <div className="row" data-to-come={row > latest}>
            {caption && <CaptionLine caption={caption} />}
            {lines.length > 0 && (
              <span className="row-end">
                <LineStrip state={lines} />
              </span>
            )}
          </div>
        );
      }}
    </VirtualList>
  );
}
