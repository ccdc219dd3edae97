import { parseLink } from '../library/link.ts';
import type { PageState } from './host.ts';

/** A browser keeps the page's state after the `#` of its address, so that a reload or a bookmark finds it. */
export function toFragment({ source, playhead, view }: PageState): string {
  const fields = new URLSearchParams();
  if (source) fields.set('source', JSON.stringify(source));
  if (playhead !== undefined) fields.set('playhead', String(playhead));
  if (view === 'tree') fields.set('view', view);
  return `#${fields}`;
}

export function fromFragment(fragment: string): PageState {
  const fields = new URLSearchParams(fragment.slice(1));
  const playhead = Number.parseInt(fields.get('playhead') ?? '', 10);
  return {
    link: parseLink(fragment.slice(1)),
    source: parseSource(fields.get('source')),
    playhead: Number.isNaN(playhead) ? undefined : playhead,
    view: fields.get('view') === 'tree' ? 'tree' : undefined,
  };
}

/** The sidecar checks the shape, and says what is wrong with it. */
function parseSource(json: string | null): PageState['source'] {
  try {
    return JSON.parse(json ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}
