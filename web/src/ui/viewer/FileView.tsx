import { useMemo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { stepName } from '../../run/caption.ts';
import { explain } from '../../state/assistant/draft.ts';
import { openPast, openToday } from '../../state/files.ts';
import { type OpenedFile, useStore } from '../../state/store.ts';
import { fetchShown, type Shown } from '../../state/viewing.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { IconButton } from '../parts/Icon.tsx';
import { Picker } from '../parts/Menu.tsx';
import { PathText } from '../parts/PathText.tsx';
import { Doubt, Frame } from './Frame.tsx';
import { holds, Source } from './Source.tsx';

/** Without a file of its own, it follows the agent from file to file. */
export function FileView({ replay, opened }: { replay: Replay; opened: OpenedFile | undefined }) {
  const today = opened !== undefined && opened.played === undefined;
  // A file stays at the moment and the lines that it was opened for until the playhead moves.
  const moved = useStore((state) => (today || state.playhead === opened?.playhead ? undefined : state.playhead));
  const lens = useStore((state) => state.lens);
  const wanted = useMemo(() => {
    const lines = moved === undefined ? opened?.lines : undefined;
    return { replay, path: opened?.path, played: moved ?? opened?.played, lens, lines };
  }, [replay, opened, moved, lens]);
  const answer = useAnswer(wanted, fetchShown);

  // All of it comes from one answer, so that a name or a moment never stands over another text.
  const shown = answer && 'value' in answer ? answer.value : undefined;
  const { path, played } = shown ?? answer?.question ?? wanted;
  return (
    <Frame
      title={path === undefined ? t.viewer.following : <PathText path={path} />}
      facts={shown?.marked.length ? t.lines(shown.marked) : ''}
      tools={path !== undefined && <Tools replay={replay} path={path} played={played} shown={shown} />}
      busy={answer?.question !== wanted}
    >
      {answer && 'failure' in answer && <Empty icon="warning">{answer.failure}</Empty>}
      {answer && 'value' in answer && (shown ? <Text {...shown} /> : <Empty>{t.viewer.nothingToFollow}</Empty>)}
    </Frame>
  );
}

function Tools({ replay, path, played, shown }: { replay: Replay; shown?: Shown } & Pick<Shown, 'path' | 'played'>) {
  const step = replay.steps[(played ?? 0) - 1];
  const past = played === undefined ? t.viewer.atPlayhead : step ? t.viewer.after(stepName(step)) : t.viewer.atStart;
  const toToday = () => played !== undefined && openToday(path, shown?.marked[0], played);
  return (
    <>
      {replay.header.session && (
        <Picker
          label={t.viewer.moment}
          value={played === undefined ? 'today' : 'past'}
          options={['past', 'today']}
          titleOf={(option) => (option === 'past' ? past : t.viewer.today)}
          onPick={(option) => (option === 'past' ? openPast(path) : toToday())}
        />
      )}
      <IconButton icon="sparkle" label={t.assistant.explain.file} onClick={() => explain({ kind: 'file', path })} />
    </>
  );
}

function Text({ path, text, marked, gaps, marks, standing, truncated }: Shown) {
  const { read = [], written = [] } = marks ?? {};
  const touchAt = (line: number) => (holds(written, line) ? 'edit' : holds(read, line) ? 'read' : undefined);
  const blank = standing?.absent ? t.viewer.absent : standing?.reliance !== 'unknown' && t.viewer.empty;
  return (
    <>
      {standing && <Doubt standing={standing} />}
      {text ? <Source key={path} {...{ path, text, marked, gaps, touchAt }} /> : <Empty>{blank}</Empty>}
      {truncated && <footer className="muted">{t.viewer.truncated}</footer>}
    </>
  );
}
