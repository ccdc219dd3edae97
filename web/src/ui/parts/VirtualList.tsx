import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { countUpTo } from '../../playback/timeline.ts';

interface VirtualListProps {
  label: string;
  count: number;
  rowHeight: number;
  /** The row that the keys start from, which is kept in view; -1 for none. */
  cursor: number;
  /** False when the selection is no row of this list, and lies just after the cursor. */
  selected?: boolean;
  /** Rows, ascending, that stay at the top while the rows after them pass. */
  headings?: readonly number[];
  /** The arrow keys went to a row. */
  onCursor(row: number): void;
  /** A click, or Enter. */
  onChoose(row: number): void;
  children(row: number): ReactNode;
}

/** A list box that renders only the rows in view. It takes the up and down keys, and leaves the others to the deck. */
export function VirtualList(props: VirtualListProps) {
  const { label, count, rowHeight, cursor, selected = true, headings = [], onCursor, onChoose, children } = props;
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  // The virtualizer hears of a scroll a frame late, by when the cursor may have moved again.
  const scrolledTo = useRef(0);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => box.current,
    estimateSize: () => rowHeight,
    overscan: 2,
  });
  const height = rows.scrollRect?.height ?? 0;
  const stuck = headings[countUpTo(headings, Math.ceil((rows.scrollOffset ?? 0) / rowHeight) - 1) - 1];
  const covered = headings.length > 0 ? rowHeight : 0;

  useLayoutEffect(() => {
    // A selection before the first row brings that row into view.
    const row = selected ? cursor : Math.max(0, cursor);
    const top = scrolledTo.current;
    const inView = row * rowHeight >= top + covered && (row + 1) * rowHeight <= top + height;
    if (row < 0 || row >= count || inView || !box.current) return;
    box.current.scrollTop = (row - Math.floor(height / rowHeight / 2)) * rowHeight;
    scrolledTo.current = box.current.scrollTop;
  }, [cursor, selected, count, rowHeight, height, covered]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.floor(height / rowHeight);
    const move = { ArrowDown: 1, ArrowUp: selected ? -1 : 0, PageDown: page, PageUp: -page }[event.key];
    if (move !== undefined) onCursor(Math.max(0, Math.min(count - 1, cursor + move)));
    else if (event.key === 'Enter' && cursor >= 0) onChoose(cursor);
    else return;
    event.preventDefault();
  };
  const onClick = ({ target }: MouseEvent) => {
    const row = (target as Element).closest<HTMLElement>('[data-row]')?.dataset.row;
    if (row) onChoose(Number(row));
  };

  return (
    <div
      ref={box}
      className="list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={cursor < 0 ? undefined : `${id}${cursor}`}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onScroll={(event) => {
        scrolledTo.current = event.currentTarget.scrollTop;
      }}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {stuck !== undefined && (
          <div className="stuck" aria-hidden="true" data-row={stuck} style={{ height: rowHeight }}>
            {children(stuck)}
          </div>
        )}
        {[...rows.getVirtualItems().entries()].map(([slot, { index, start }]) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus, and names its active row
          <div
            // Rows are used again, so that a far jump rewrites their words and builds nothing.
            key={slot}
            id={`${id}${index}`}
            role="option"
            data-row={index}
            aria-selected={selected && index === cursor}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: start, height: rowHeight }}
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
