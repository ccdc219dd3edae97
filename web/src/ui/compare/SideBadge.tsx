import type { FileUse } from '@nightwalk/schema';
import type { Side } from '../../playback/joint.ts';
import { agentColour } from '../../scene/palette.ts';
import { t } from '../../text/strings.ts';

/** As on the map's roofs. */
export function SideBadge({ side }: { side: Side }) {
  return (
    <b className="side-badge" data-side={side} style={{ background: agentColour(side) }}>
      {t.compare.sides[side]}
    </b>
  );
}

export function describeUse(use: FileUse | undefined): string {
  if (!use) return t.touch.unvisited;
  const times = use.touch === 'edit' ? use.edits : use.touch === 'read' ? use.reads : 1;
  return `${t.touch[use.touch]}${times > 1 ? ` ${times}×` : ''}${use.guess ? ` (${t.file.guess})` : ''}`;
}
