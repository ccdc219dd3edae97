import './sheets.css';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { showSheet } from '../../state/assistant/store.ts';
import { t } from '../../text/strings.ts';
import { IconButton } from '../parts/Icon.tsx';

interface SheetProps {
  title: string;
  hint?: string;
  /** Stays in view below what scrolls. */
  footer?: ReactNode;
  children: ReactNode;
}

/** Covers the conversation, and unlike a dialog leaves the map in view. */
export function Sheet({ title, hint, footer, children }: SheetProps) {
  const sheet = useRef<HTMLElement>(null);
  useEffect(() => (sheet.current?.querySelector('textarea') ?? sheet.current)?.focus(), []);
  // A control that vanishes or is disabled drops the focus, and with it the way out by Escape.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement?.matches('body, :disabled')) sheet.current?.focus();
  });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.defaultPrevented || event.nativeEvent.isComposing) return;
    event.preventDefault();
    showSheet(undefined);
  };
  return (
    <section ref={sheet} className="sheet column" aria-label={title} tabIndex={-1} onKeyDown={onKeyDown}>
      <header>
        <h2>{title}</h2>
        <span className="clip muted" title={hint}>
          {hint}
        </span>
        <IconButton icon="close" label={t.close} shortcut="Esc" onClick={() => showSheet(undefined)} />
      </header>
      <div className="sheet-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </section>
  );
}
