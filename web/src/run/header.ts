import type { ReplayHeader, Stats } from '@nightwalk/schema';
import type { Lens } from '../playback/timeline.ts';
import { plain } from '../text/plain.ts';
import { t } from '../text/strings.ts';

export function replayTitle({ session, root }: ReplayHeader): string {
  return plain(session ? (session.title ?? t.untitled) : root.name);
}

/** A subagent goes by the prefix of its steps' names, and its label. */
export function lensTitle({ agents }: ReplayHeader, lens: Lens): string {
  if (lens === undefined) return t.map.allAgents;
  return lens === 0 ? t.map.mainAgent : `a${lens} · ${plain(agents[lens]?.label ?? '')}`;
}

export function statsInLens({ agents }: ReplayHeader, lens: Lens): Stats[] {
  return agents.flatMap(({ stats }, agent) => (lens === undefined || agent === lens ? stats : []));
}
