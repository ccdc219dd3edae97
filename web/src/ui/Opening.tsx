import { host } from '../state/host.ts';
import { reopen, show } from '../state/opening.ts';
import { useStore } from '../state/store.ts';
import { t } from '../text/strings.ts';
import { RailButton } from './browser/SessionRail.tsx';
import { Skyline } from './parts/Skyline.tsx';

/** Stands in for the map while a source loads, or when it would not. */
export function Opening() {
  const source = useStore((state) => state.source);
  const progress = useStore((state) => state.progress);
  const failure = useStore((state) => state.failure);
  const doing = !source ? t.rail.loading : source.kind === 'map' || progress > 0 ? t.opening.map : t.opening.log;
  return <OpeningScreen doing={doing} progress={progress} failure={failure} onRetry={source && (() => reopen())} />;
}

interface OpeningScreenProps {
  doing: string;
  progress: number;
  failure: string | undefined;
  onRetry?(): void;
}

export function OpeningScreen({ doing, progress, failure, onRetry }: OpeningScreenProps) {
  return (
    <div className="opening night">
      <RailButton />
      <Skyline lit={failure ? 0 : 0.25 + progress * 0.75} />
      {failure ? (
        <div role="alert">
          <h1>{t.opening.failed}</h1>
          <p>{failure}</p>
          <div className="actions">
            {onRetry && (
              <button type="button" className="button primary" onClick={onRetry}>
                {t.retry}
              </button>
            )}
            {host.kind === 'browser' && (
              <button type="button" className="button" onClick={() => show({ source: { kind: 'demo' } })}>
                {t.opening.demo}
              </button>
            )}
          </div>
        </div>
      ) : (
        <p role="status">{doing}</p>
      )}
    </div>
  );
}
