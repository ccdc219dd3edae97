import type { Standing } from '@nightwalk/schema';
import type { ReactNode } from 'react';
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
    <section className="viewer column" aria-label={t.viewer.name} aria-busy={busy}>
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
