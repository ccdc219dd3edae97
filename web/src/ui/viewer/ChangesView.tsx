import type { ChangedFile, ReplayId } from '@nightwalk/schema';
import { useMemo } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { stretchTitle } from '../../run/stretches.ts';
import { host } from '../../state/host.ts';
import type { OpenedChanges } from '../../state/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { WhenSeen } from '../parts/WhenSeen.tsx';
import { Comparison } from './Comparison.tsx';
import { Frame } from './Frame.tsx';

async function fetchChanges({ replay, viewed: { of, path } }: { replay: ReplayId; viewed: OpenedChanges }) {
  const { title, files } = await host.request('nightwalk/ui/changes', { replay, of });
  const isWanted = ({ before, after }: ChangedFile) => [undefined, before.spot.path, after.spot.path].includes(path);
  return { title: stretchTitle(of, title), files: files.filter(isWanted) };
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
          {changes.files.map(({ change, before, after }) => (
            <WhenSeen key={after.spot.path}>
              <Comparison replay={header.replay} change={change} before={before.spot} after={after.spot} />
            </WhenSeen>
          ))}
        </div>
      )}
    </Frame>
  );
}
