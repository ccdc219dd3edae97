import { memo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { landmarksOf } from '../../run/landmarks.ts';
import { type Cluster, clusterMarks, describeMark } from '../../run/marks.ts';
import { seekMark } from '../../state/player.ts';
import { t } from '../../text/strings.ts';
import { MarkLine } from '../parts/CaptionLine.tsx';
import { MarkGlyph } from '../parts/Glyphs.tsx';
import { Menu } from '../parts/Menu.tsx';
import type { LaneProps } from './Histogram.tsx';

/** The pixels that a mark with its count needs. */
const MARK_ROOM = 28;

export const MarkLane = memo(function MarkLane({ replay, lens, axis, width }: LaneProps) {
  const clusters = clusterMarks(landmarksOf(replay, lens).marks, axis, MARK_ROOM / width);
  return (
    <fieldset className="mark-lane" aria-label={t.deck.marks}>
      {clusters.map((cluster) => (
        <div key={cluster.place} style={{ left: `${cluster.place * 100}%` }}>
          <ClusterButton replay={replay} marks={cluster.marks} />
        </div>
      ))}
    </fieldset>
  );
});

function ClusterButton({ replay, marks }: { replay: Replay; marks: Cluster['marks'] }) {
  const [first] = marks;
  const { title, text } = describeMark(replay, first);
  if (marks.length === 1) {
    return (
      <button type="button" className="mark" aria-label={text} title={text} onClick={() => seekMark(first)}>
        <MarkGlyph kind={first.kind} />
      </button>
    );
  }
  const items = () =>
    marks.map((mark, key) => ({ key, label: <MarkLine replay={replay} mark={mark} />, choose: () => seekMark(mark) }));
  return (
    <Menu label={t.deck.cluster(marks.length, title)} className="mark" items={items}>
      <MarkGlyph kind={first.kind} />
      <small>{marks.length > 99 ? '99+' : marks.length}</small>
    </Menu>
  );
}
