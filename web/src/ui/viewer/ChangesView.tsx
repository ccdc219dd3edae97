import type { ChangedFile, DiffParams, ReplayId, Standing } from '@nightwalk/schema';
import { useMemo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { openPast } from '../../state/files.ts';
import { host } from '../../state/host.ts';
import type { OpenedChanges } from '../../state/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Diff } from '../parts/Diff.tsx';
import { Empty } from '../parts/Empty.tsx';
import { useAnswer, useSeen } from '../parts/hooks.ts';
import { Doubt, Frame } from './Frame.tsx';

async function fetchChanges({ replay, viewed: { of, path } }: { replay: ReplayId; viewed: OpenedChanges }) {
  const { title, files } = await host.request('nightwalk/ui/changes', { replay, of });
  const isWanted = ({ before, after }: ChangedFile) => [undefined, before.spot.path, after.spot.path].includes(path);
  return { title, files: files.filter(isWanted) };
}

export function ChangesView({ replay: { header }, viewed }: { replay: Replay; viewed: OpenedChanges }) {
  const wanted = useMemo(() => ({ replay: header.replay, viewed }), [header.replay, viewed]);
  const answer = useAnswer(wanted, fetchChanges);
  const changes = answer && 'value' in answer ? answer.value : undefined;
  return (
    <Frame
      title={changes ? plain(changes.title) : t.changes.name}
      facts={changes ? t.changes.files(changes.files.length) : ''}
      busy={answer?.question !== wanted}
    >
      {answer && 'failure' in answer && <Empty icon="warning">{answer.failure}</Empty>}
      {changes?.files.length === 0 && <Empty>{t.changes.none}</Empty>}
      {changes && changes.files.length > 0 && (
        <div key={changes.title} className="changes">
          {changes.files.map((file) => (
            <FileChange key={file.after.spot.path} replay={header.replay} file={file} />
          ))}
        </div>
      )}
    </Frame>
  );
}

interface FileChangeProps {
  replay: ReplayId;
  file: ChangedFile;
}

/** A session may change thousands of files, so each is compared only once it has been scrolled to. */
function FileChange(props: FileChangeProps) {
  const [ref, seen] = useSeen<HTMLDivElement>();
  return <div ref={ref}>{seen && <Comparison {...props} />}</div>;
}

const fetchDiff = (params: DiffParams) => host.request('nightwalk/ui/diff', params);

function Comparison({ replay, file: { change, before, after } }: FileChangeProps) {
  const params = useMemo(() => ({ replay, before: before.spot, after: after.spot }), [replay, before, after]);
  const answer = useAnswer(params, fetchDiff);
  if (!answer) return null;
  const { path, played } = after.spot;
  return (
    <Diff
      diff={{ path, hunks: 'value' in answer ? answer.value.hunks : '' }}
      tag={change === 'modify' ? undefined : t.changes.tag(change, plain(before.spot.path))}
      onOpen={(lines) => openPast(path, lines, played)}
    >
      <Doubt standing={'value' in answer ? weakerOf(before, after) : { reliance: 'unknown', reason: answer.failure }} />
    </Diff>
  );
}

const RELIANCES: Standing['reliance'][] = ['unknown', 'partial', 'reconstructed', 'certain'];

const weakerOf = (a: Standing, b: Standing) => (RELIANCES.indexOf(a.reliance) < RELIANCES.indexOf(b.reliance) ? a : b);
