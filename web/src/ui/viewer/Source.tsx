import type { LineRange, Touch } from '@nightwalk/schema';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { setState } from '../../state/store.ts';
import { highlightLines, languageOf } from '../../text/highlight.ts';
import { plain, sourceText } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Tokens } from '../parts/Code.tsx';
import { Scroller } from '../parts/Scroller.tsx';

const LINE_HEIGHT = 18;
const LINES_ABOVE = 3;

interface SourceProps {
  path: string;
  text: string;
  /** The first is scrolled to. */
  marked: readonly LineRange[];
  /** The lines that the log does not show. */
  gaps: readonly LineRange[];
  /** Lights the gutter as it does the tower's floors. */
  touchAt(line: number): Touch | undefined;
}

export const holds = (ranges: readonly LineRange[], line: number) =>
  ranges.some(([first, last]) => first <= line && line <= last);

export function Source({ path, text, marked, gaps, touchAt }: SourceProps) {
  const box = useRef<HTMLDivElement>(null);
  const shown = useMemo(() => sourceText(text).replace(/\n$/, ''), [text]);
  const lines = useMemo(() => highlightLines(shown, languageOf(path)), [path, shown]);
  const rows = useVirtualizer({
    count: lines.length,
    getScrollElement: () => box.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 10,
  });
  const [first] = marked;
  useLayoutEffect(() => {
    const above = Math.min(LINES_ABOVE, Math.floor((box.current?.clientHeight ?? 0) / LINE_HEIGHT / 3));
    if (first) box.current?.scrollTo({ top: (first[0] - 1 - above) * LINE_HEIGHT });
  }, [first]);
  useOffering(path, shown, useSelectedLines(box, shown) ?? first);

  return (
    <Scroller label={plain(path)} ref={box} className="source code">
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const line = index + 1;
          const Text = holds(marked, line) ? 'mark' : 'span';
          const touch = touchAt(line);
          return (
            <div key={index} data-line={line} data-gap={holds(gaps, line)} style={{ top: start, height: LINE_HEIGHT }}>
              <span className="line-number">{line}</span>
              <i className={`floor tone-${touch ?? 'unvisited'}`} title={touch && t.touch[touch]} />
              <Text>
                <Tokens tokens={lines[index]} />
              </Text>
            </div>
          );
        })}
      </div>
    </Scroller>
  );
}

/** The lines that the user last selected in this text. They outlast the selection, which typing a question ends. */
function useSelectedLines(box: RefObject<HTMLElement | null>, text: string): LineRange | undefined {
  const [selected, setSelected] = useState<{ text: string; lines?: LineRange }>();
  useEffect(() => {
    const lineOf = (node: Node) =>
      Number((node instanceof Element ? node : node.parentElement)?.closest<HTMLElement>('[data-line]')?.dataset.line);
    const onChange = () => {
      const { anchorNode, focusNode, isCollapsed } = getSelection() ?? {};
      if (!anchorNode || !focusNode || !box.current?.contains(anchorNode)) return;
      const ends = [lineOf(anchorNode), lineOf(focusNode)];
      if (ends.some(Number.isNaN)) return;
      setSelected({ text, lines: isCollapsed ? undefined : [Math.min(...ends), Math.max(...ends)] });
    };
    document.addEventListener('selectionchange', onChange);
    return () => document.removeEventListener('selectionchange', onChange);
  }, [box, text]);
  return selected?.text === text ? selected.lines : undefined;
}

/** Offers the file and those lines to the assistant's clip button. */
function useOffering(path: string, text: string, lines: LineRange | undefined) {
  useEffect(() => {
    const selection = lines && {
      path,
      lines,
      text: text
        .split('\n', lines[1])
        .slice(lines[0] - 1)
        .join('\n'),
    };
    setState({
      inViewer: { file: { kind: 'file', path }, selection: selection && { kind: 'selection', ...selection } },
    });
    return () => setState({ inViewer: {} });
  }, [path, text, lines]);
}
