import type { LineRange } from '@nightwalk/schema';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useMemo, useRef } from 'react';
import type { FileToOpen } from '../../host/host.ts';
import { fileAt } from '../../playback/queries.ts';
import type { Replay } from '../../playback/replay.ts';
import type { Span } from '../../playback/spans.ts';
import { host } from '../../state/host.ts';
import { setState } from '../../state/store.ts';
import { highlightLines, languageOf } from '../../text/highlight.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Tokens } from '../parts/Code.tsx';
import { Empty } from '../parts/Empty.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { IconButton } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';

const LINE_HEIGHT = 18;
const LINES_ABOVE = 3;

const readFile = ({ replay, path }: FileToOpen) => host.request('nightwalk/ui/readFile', { replay, path });

/** Takes the editor's place in a browser. */
export function FileViewer({ replay, file }: { replay: Replay; file: FileToOpen }) {
  const answer = useAnswer(file, readFile);
  const { path, lines } = answer?.question ?? file;
  const { spans } = fileAt(replay, replay.files.idOf.get(path) ?? -1, replay.steps.length);
  return (
    <section className="viewer column" aria-label={t.viewer.name} aria-busy={answer?.question !== file}>
      <header>
        <h2>
          <PathText path={path} />
        </h2>
        <span className="clip muted">{[lines && t.lines([lines]), t.viewer.today].filter(Boolean).join(' · ')}</span>
        <IconButton
          icon="close"
          label={t.viewer.close}
          shortcut="Esc"
          onClick={() => setState({ viewed: undefined })}
        />
      </header>
      {answer && 'failure' in answer && <Empty icon="warning">{answer.failure}</Empty>}
      {answer && 'value' in answer && (
        <>
          {answer.value.text ? (
            <Source key={path} path={path} text={answer.value.text} marked={lines} spans={spans} />
          ) : (
            <Empty>{t.viewer.empty}</Empty>
          )}
          {answer.value.truncated && <footer className="muted">{t.viewer.truncated}</footer>}
        </>
      )}
    </section>
  );
}

interface SourceProps {
  path: string;
  text: string;
  marked: LineRange | undefined;
  /** The lines that the whole session touched, which light the gutter as they do the tower. */
  spans: readonly Span[];
}

function Source({ path, text, marked, spans }: SourceProps) {
  const box = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => highlightLines(plain(text).replace(/\n$/, ''), languageOf(path)), [path, text]);
  const rows = useVirtualizer({
    count: lines.length,
    getScrollElement: () => box.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 10,
  });
  useLayoutEffect(() => {
    if (marked) box.current?.scrollTo({ top: (marked[0] - 1 - LINES_ABOVE) * LINE_HEIGHT });
  }, [marked]);

  return (
    <div ref={box} className="source code">
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const Text = marked && index + 1 >= marked[0] && index < marked[1] ? 'mark' : 'span';
          const touch = spans.find(({ first, last }) => first <= index + 1 && index < last)?.touch;
          return (
            <div key={index} style={{ top: start, height: LINE_HEIGHT }}>
              <span className="line-number">{index + 1}</span>
              <i className={`floor tone-${touch ?? 'unvisited'}`} title={touch && t.touch[touch]} />
              <Text>
                <Tokens tokens={lines[index]} />
              </Text>
            </div>
          );
        })}
      </div>
    </div>
  );
}
