import './map.css';
import { useRef } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { useReview } from '../../state/review/store.ts';
import { useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Toast } from '../Notices.tsx';
import { useSize } from '../parts/hooks.ts';
import { FindBox } from './FindBox.tsx';
import { Hud } from './Hud.tsx';
import { MapCanvas } from './MapCanvas.tsx';
import { CameraTools, LensPicker, ViewSwitch } from './MapControls.tsx';
import { MarkingHint, ReviewStrip } from './ReviewStrip.tsx';

export function MapPane({ replay }: { replay: Replay }) {
  const finding = useStore((state) => state.finding);
  const marking = useReview((review) => review.marking);
  const top = useRef<HTMLDivElement>(null);
  const bottom = useRef<HTMLDivElement>(null);
  return (
    <section className="map night" aria-label={t.map.name}>
      <MapCanvas replay={replay} top={useSize(top).height} bottom={useSize(bottom).height} />
      <div ref={top} className="map-top">
        <Hud replay={replay} />
        <div className="map-switches">
          <ViewSwitch />
          <LensPicker header={replay.header} />
        </div>
      </div>
      <div ref={bottom} className="map-bottom">
        {marking ? <MarkingHint /> : replay.header.session && <ReviewStrip replay={replay} />}
        <CameraTools canFollow={replay.steps.length > 0} />
      </div>
      {finding && <FindBox replay={replay} />}
      <Toast />
    </section>
  );
}
