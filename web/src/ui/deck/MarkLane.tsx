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

/** Shown when the glyphs do not tell it. */
const countOf = ({ kinds, marks: { length } }: Cluster) =>
  length === kinds.size ? '' : length > 99 ? '99+' : `${length}`;
/** In pixels: a glyph for each kind, the count, and the button's padding. */
const widthOf = (cluster: Cluster) => cluster.kinds.size * 12 + countOf(cluster).length * 7 + 8;
/** How far a button can reach past its place at the lane's end. */
const OVERHANG = 25;

export const MarkLane = memo(function MarkLane({ replay, lens, axis, width }: LaneProps) {
  if (width === 0) return <div className="mark-lane" />;
  const clusters = clusterMarks(landmarksOf(replay, lens).marks, axis, (cluster) => widthOf(cluster) / width);
  return (
    <fieldset className="mark-lane" aria-label={t.deck.marks}>
      {clusters.map((cluster) => (
        <div key={cluster.place} style={{ left: Math.min(cluster.place * width, width + OVERHANG - widthOf(cluster)) }}>
          <ClusterButton replay={replay} cluster={cluster} />
        </div>
      ))}
    </fieldset>
  );
});

function ClusterButton({ replay, cluster }: { replay: Replay; cluster: Cluster }) {
  const { marks, kinds } = cluster;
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
      {[...kinds].map((kind) => (
        <MarkGlyph key={kind} kind={kind} />
      ))}
      <small>{countOf(cluster)}</small>
    </Menu>
  );
}
