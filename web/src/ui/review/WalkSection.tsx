import './walk.css';
import type { ReviewFile } from '@nightwalk/schema';
import { useEffect, useRef } from 'react';
import { isTicked } from '../../run/findings.ts';
import { openFile, reveal } from '../../state/files.ts';
import { isExport } from '../../state/host.ts';
import { useReview } from '../../state/review/store.ts';
import { tick, walkTo } from '../../state/review/walking.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { Icon } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';
import { Badge } from './Badge.tsx';
import { Sentence } from './FindingLine.tsx';
import type { SectionProps } from './ReviewPanel.tsx';

export function WalkSection({ report: { files } }: SectionProps) {
  const walking = useReview((review) => review.walking);
  const done = files.filter(isTicked).length;
  if (files.length === 0) return <Empty>{t.walk.none}</Empty>;
  return (
    <>
      <header className="walk-progress">
        <div>
          <p role="status">
            <b>{t.walk.progress(done, files.length)}</b> <span className="muted">{t.walk.order}</span>
          </p>
          <progress max={files.length} value={done} aria-label={t.walk.progress(done, files.length)} />
        </div>
        <WalkButton files={files} />
      </header>
      <ol className="walk" aria-label={t.walk.files}>
        {files.map((file) => (
          <Row key={file.path} file={file} current={file.path === walking} />
        ))}
      </ol>
    </>
  );
}

export function WalkButton({ files }: { files: readonly ReviewFile[] }) {
  const left = files.filter((file) => !isTicked(file)).length;
  if (isExport || left === 0) return null;
  return (
    <button type="button" className="button primary" title={t.walk.hint} onClick={() => walkTo()}>
      {left === files.length ? t.walk.start(left) : t.walk.resume(left)}
    </button>
  );
}

function Row({ file, current }: { file: ReviewFile; current: boolean }) {
  const { path, reasons, findings } = file;
  const gravest = useReview(({ standing }) => standing.find(({ id }) => findings.includes(id)));
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <li ref={row} data-tick={file.tick} aria-current={current}>
      <TickBox file={file} />
      <button type="button" data-stop onClick={() => (isExport ? showExported(path) : walkTo(path))}>
        <PathText path={path} /> {file.tick === 'stale' && <span className="flag tone-edit">{t.walk.stale}</span>}{' '}
        <span className="clip muted" title={plain(reasons.join(' · '))}>
          <Sentence text={reasons.join(' · ')} />
        </span>
        {gravest && <Badge {...gravest} />}
      </button>
    </li>
  );
}

function showExported(path: string) {
  reveal(path);
  openFile(path);
}

function TickBox({ file }: { file: ReviewFile }) {
  const ticked = isTicked(file);
  return (
    // biome-ignore lint/a11y/useSemanticElements: Space belongs to the deck, and only a button takes Enter
    <button
      type="button"
      className="tool tick-box"
      role="checkbox"
      aria-checked={ticked}
      aria-label={t.walk.tickOf(plain(file.path))}
      title={t.walk.tickOf(plain(file.path))}
      disabled={isExport}
      onClick={() => tick(file, !ticked)}
    >
      <Icon name={ticked ? 'pass-filled' : 'circle-large'} />
    </button>
  );
}
