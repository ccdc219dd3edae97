import type { Root } from '@nightwalk/schema';
import { type ReactNode, useEffect } from 'react';
import { host } from '../state/host.ts';
import { useLive } from '../state/live.ts';
import { locateRepository, setRepository } from '../state/opening.ts';
import { setState, useStore } from '../state/store.ts';
import { revealed } from '../text/plain.ts';
import { t } from '../text/strings.ts';
import { Icon } from './parts/Icon.tsx';

const NOTICE_MS = 6000;

export function SidecarBanner() {
  const up = useStore((state) => state.sidecarUp);
  return up || host.kind === 'export' ? null : <Banner icon="debug-disconnect" text={t.sidecar.down[host.kind]} />;
}

export function LogBanner() {
  const gone = useLive(({ log }) => log === 'gone');
  return gone && <Banner icon="warning" text={t.live.gone} />;
}

export function RootBanner({ root: { state, path, partial } }: { root: Root }) {
  if (state === 'trusted' || host.kind === 'export')
    return partial ? <Banner icon="info" text={t.root.partial} /> : null;
  return (
    <Banner icon={state === 'proposed' ? 'shield' : 'folder'} text={t.root[path ? state : 'unnamed']} path={path}>
      {state === 'proposed' && path && (
        <button type="button" className="button primary" onClick={() => setRepository(path)}>
          {t.root.trust}
        </button>
      )}
      <button type="button" className={state === 'missing' ? 'button primary' : 'button'} onClick={locateRepository}>
        {t.root.locate}
      </button>
    </Banner>
  );
}

export function Banner(props: { icon: string; text: string; path?: string; children?: ReactNode }) {
  return (
    <div className="banner" role="status">
      <Icon name={props.icon} />
      <p>
        {props.text} {props.path && <code>{revealed(props.path)}</code>}
      </p>
      <div className="actions">{props.children}</div>
    </div>
  );
}

/** Says over the map what just went wrong, or that a video is being recorded. */
export function Toast() {
  const notice = useStore((state) => state.notice);
  const recording = useStore((state) => state.recording);
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => setState({ notice: undefined }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  if (recording) {
    return (
      <div className="toast floating" role="status">
        <Icon name="record" className="tone-failure" />
        {t.deck.recording}
        <button type="button" className="button" onClick={() => recording.abort()}>
          {t.cancel}
        </button>
      </div>
    );
  }
  return (
    notice && (
      <div className="toast floating" role="alert">
        {notice.text}
      </div>
    )
  );
}
