import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type MouseEvent, useCallback, useId, useMemo, useRef, useState } from 'react';
import { destinationOf, type Row } from '../../library/tree.ts';
import { visit } from '../../state/sessions.ts';
import { setState, useStore, WIDE } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';
import { heightOf, RowFace, SessionMenu } from './SessionRows.tsx';

/** A row in view, with its place in the tree. */
interface Line {
  row: Row;
  level: number;
  open: boolean;
  /** The index of its parent's line. */
  parent: number;
  position: number;
  siblings: number;
}

const PAGE = 10;

/** Renders only the rows in view. While it has the focus it takes all four arrows. */
export function SessionTree({ rows, now }: { rows: readonly Row[]; now: number }) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [cursorId, setCursorId] = useState<string>();
  const openKey = useStore((state) => state.replay?.header.session?.key);
  const lines = useMemo(() => linesOf(rows, folds), [rows, folds]);
  const isOnShow = ({ row }: Line) => row.kind === 'session' && row.session.key === openKey;
  const cursor = lines.findIndex(cursorId ? ({ row }) => row.id === cursorId : isOnShow);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => box.current,
    getItemKey: useCallback((index: number) => lines[index]?.row.id ?? index, [lines]),
    estimateSize: (index) => heightOf(lines[index]?.row),
    overscan: 4,
  });

  const fold = ({ row }: Line, open: boolean) => setFolds(new Map(folds).set(row.id, open));
  const moveTo = (wanted: number) => {
    const index = Math.max(0, Math.min(lines.length - 1, wanted));
    setCursorId(lines[index]?.row.id);
    list.scrollToIndex(index);
  };
  const choose = (line: Line) => {
    setCursorId(line.row.id);
    const destination = destinationOf(line.row);
    if (!destination) return fold(line, !line.open);
    visit(destination);
    // In a narrow window the rail covers the map.
    setState({ railOpen: WIDE.matches });
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    const line = lines[cursor];
    const action = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      PageDown: () => moveTo(cursor + PAGE),
      PageUp: () => moveTo(cursor - PAGE),
      Home: () => moveTo(0),
      End: () => moveTo(lines.length),
      ArrowRight: () => line?.row.children && (line.open ? moveTo(cursor + 1) : fold(line, true)),
      ArrowLeft: () => line && (line.open ? fold(line, false) : line.parent >= 0 && moveTo(line.parent)),
      Enter: () => line && choose(line),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
  const onClick = (event: MouseEvent) => {
    const target = event.target as Element;
    const line = lines[Number(target.closest<HTMLElement>('[data-line]')?.dataset.line)];
    if (!line || target.closest('.row-menu')) return;
    if (target.closest('.twisty') && line.row.children) fold(line, !line.open);
    else choose(line);
    // Whoever uses the pointer here expects the keys to stay with the deck.
    box.current?.blur();
  };

  return (
    <div
      ref={box}
      className="list"
      role="tree"
      tabIndex={0}
      aria-label={t.rail.name}
      aria-activedescendant={cursor < 0 ? undefined : `${id}${cursor}`}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start, size }) => {
          const line = lines[index] as Line;
          const { row, level, open } = line;
          return (
            // biome-ignore lint/a11y/useFocusableInteractive: the tree holds the focus, and names its active row
            <div
              key={key}
              id={`${id}${index}`}
              role="treeitem"
              data-line={index}
              data-kind={row.kind}
              data-cursor={index === cursor}
              aria-level={level}
              aria-posinset={line.position}
              aria-setsize={line.siblings}
              aria-expanded={row.children && open}
              aria-selected={isOnShow(line)}
              style={{ top: start, height: size, paddingLeft: level * 8 - 2 }}
            >
              <span className="twisty">{row.children && <Icon name={open ? 'chevron-down' : 'chevron-right'} />}</span>
              <RowFace row={row} now={now} />
              {row.kind === 'session' && <SessionMenu session={row.session} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function linesOf(rows: readonly Row[], folds: ReadonlyMap<string, boolean>): Line[] {
  const lines: Line[] = [];
  const add = (siblings: readonly Row[], level: number, parent: number) =>
    siblings.forEach((row, index) => {
      const open = Boolean(row.children && (folds.get(row.id) ?? row.startsOpen));
      const own = lines.push({ row, level, open, parent, position: index + 1, siblings: siblings.length }) - 1;
      if (open) add(row.children?.() ?? [], level + 1, own);
    });
  add(rows, 1, -1);
  return lines;
}
