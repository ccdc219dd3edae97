import type { ReviewFile } from '@nightwalk/schema';
import { useEffect, useMemo, useRef } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { isTicked } from '../../run/findings.ts';
import { useReview } from '../../state/review/store.ts';
import { tickAndWalkOn, walkTo } from '../../state/review/walking.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { Sentence } from '../review/FindingLine.tsx';
import { FindingsOn } from '../review/FindingsOn.tsx';
import { Comparison } from './Comparison.tsx';
import { Frame } from './Frame.tsx';

/** A walk is for reading the whole of a diff, so only a very long one is folded. */
const FIRST_LINES = 600;

/** One file of the walk: why it is risky, and all that the session did to it. */
export function WalkView({ replay, path }: { replay: Replay; path: string }) {
  const files = useReview((review) => review.report?.files) ?? [];
  const at = files.findIndex((file) => file.path === path);
  const [previous, file, next] = [files[at - 1], files[at], files[at + 1]];
  const onward = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!document.activeElement?.matches('.viewer *')) onward.current?.focus();
  }, []);
  // A disabled arrow would pass the keyboard on, and one Enter too many would then tick a file off.
  const tools = file && (
    <>
      <IconButton
        icon="arrow-up"
        label={t.walk.previous}
        aria-disabled={!previous}
        onClick={() => previous && walkTo(previous.path)}
      />
      <IconButton
        icon="arrow-down"
        label={t.walk.next}
        aria-disabled={!next}
        onClick={() => next && walkTo(next.path)}
      />
      <button
        ref={onward}
        type="button"
        className="button primary"
        title={t.walk.onwardHint}
        onKeyDown={(event) => event.repeat && event.preventDefault()}
        onClick={() => tickAndWalkOn(file)}
      >
        <Icon name="check" />
        {t.walk.onward}
      </button>
    </>
  );
  return (
    <Frame
      title={file ? t.walk.place(at + 1, files.length) : t.review.sections.walk}
      facts={file && isTicked(file) ? t.walk.ticked : file?.tick === 'stale' ? t.walk.stale : ''}
      tools={tools}
      busy={false}
    >
      {file ? <Change key={path} replay={replay} file={file} /> : <Empty>{t.changes.none}</Empty>}
    </Frame>
  );
}

function Change({ replay, file }: { replay: Replay; file: ReviewFile }) {
  const standing = useReview((review) => review.standing);
  const findings = useMemo(() => standing.filter(({ id }) => file.findings.includes(id)), [standing, file]);
  return (
    <div className="changes">
      <div className="risks">
        <FindingsOn path={file.path} findings={findings} />
        {findings.length === 0 && (
          <p className="muted">
            <Sentence text={file.reasons.join(' · ')} />
          </p>
        )}
      </div>
      <Comparison
        replay={replay.header.replay}
        change={file.change}
        before={file.before}
        after={file.after}
        firstLines={FIRST_LINES}
      />
    </div>
  );
}
