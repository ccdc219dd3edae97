import type { Standing } from '@nightwalk/schema';
import type { KeyboardEvent, ReactNode } from 'react';
import { view } from '../../state/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';

interface FrameProps {
  title: ReactNode;
  facts: string;
  tools?: ReactNode;
  /** What is on show answers an earlier question. */
  busy: boolean;
  children: ReactNode;
}

export function Frame({ title, facts, tools, busy, children }: FrameProps) {
  return (
    <section className="viewer column" aria-label={t.viewer.name} aria-busy={busy} onKeyDown={scrollText}>
      <header>
        <h2>{title}</h2>
        <span className="clip muted">{facts}</span>
        {tools}
        <IconButton icon="close" label={t.viewer.close} shortcut="Esc" onClick={() => view(undefined)} />
      </header>
      {children}
    </section>
  );
}

const SCROLL_STEP = 54;

/** The text scrolls while the keyboard rests on a button above it, so that a walk needs only ↓ and Enter. */
function scrollText(event: KeyboardEvent<HTMLElement>) {
  const text = event.currentTarget.querySelector('.source, .changes');
  if (!text || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const page = text.clientHeight * 0.875;
  const top = { ArrowDown: SCROLL_STEP, ArrowUp: -SCROLL_STEP, PageDown: page, PageUp: -page }[event.key];
  if (top === undefined) return;
  text.scrollBy({ top });
  event.preventDefault();
}

/** Stands over every text that may not be the true one. */
export function Doubt({ standing: { reliance, reason = '' }, about }: { standing: Standing; about?: ReactNode }) {
  if (reliance === 'certain') return null;
  return (
    <p className="doubt" role="note">
      <Icon name="warning" />
      <span>
        {about} <b>{t.viewer.reliance[reliance]}</b> {plain(reason)}
      </span>
    </p>
  );
}
