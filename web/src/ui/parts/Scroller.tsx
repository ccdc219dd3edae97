import type { ComponentProps } from 'react';

/** A box that scrolls. Browsers make such a box a stop of the Tab key, so it needs a name. */
export function Scroller({ label, ...div }: ComponentProps<'div'> & { label: string }) {
  // biome-ignore lint/a11y/useSemanticElements: it holds text, and is no group of fields
  return <div role="group" aria-label={label} {...div} />;
}
