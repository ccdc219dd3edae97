import type { MarkKind, Touch } from '@nightwalk/schema';
import { agentColour } from '../../scene/palette.ts';

/** A touch shows in shape as well as colour: full, half, outlined, or a dark lot. */
export function Swatch({ touch = 'unvisited', guess }: { touch?: Touch | 'unvisited' | 'outside'; guess?: boolean }) {
  return <i className={`swatch tone-${touch}`} data-touch={touch} data-guess={guess || undefined} />;
}

/** The agent's own light on the map. */
export function AgentLight({ agent }: { agent: number }) {
  return <i className="agent-light" style={{ color: agentColour(agent) }} />;
}

/** The map's sign for a file that differs from the scope: a striped frame, or a ring. One that was only read has none. */
export function ScopeSign({ of }: { of: 'strays' | 'unvisited' | 'detours' }) {
  return of === 'detours' ? <Swatch touch="read" /> : <i className="scope-sign" data-of={of} />;
}

const MARK_SHAPES: Record<MarkKind, string> = {
  'user-message': 'M4.5 2.5 8 6 4.5 9.5',
  compaction: 'M6 1.8 10.2 6 6 10.2 1.8 6Z',
  subagent: 'M2.7 6a3.3 3.3 0 1 0 6.6 0 3.3 3.3 0 1 0-6.6 0',
};

export function MarkGlyph({ kind }: { kind: MarkKind }) {
  return (
    <svg className="mark-glyph" viewBox="0 0 12 12" aria-hidden="true">
      <path d={MARK_SHAPES[kind]} />
    </svg>
  );
}
