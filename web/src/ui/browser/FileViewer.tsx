import type { FileToOpen } from '../../host/host.ts';
import { fileAt } from '../../playback/queries.ts';
import type { Replay } from '../../playback/replay.ts';
import { host } from '../../state/host.ts';
import { setState } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { IconButton } from '../parts/Icon.tsx';
import { PathText } from '../parts/PathText.tsx';
import { Source } from '../viewer/Source.tsx';

const readFile = ({ replay, path }: FileToOpen) => host.request('nightwalk/ui/readFile', { replay, path });

/** Takes the editor's place in a browser. */
export function FileViewer({ replay, file }: { replay: Replay; file: FileToOpen }) {
  const answer = useAnswer(file, readFile);
  const { path, lines } = answer?.question ?? file;
  const { spans } = fileAt(replay, replay.files.idOf.get(path) ?? -1, replay.steps.length);
  const touchAt = (line: number) => spans.find(({ first, last }) => first <= line && line <= last)?.touch;
  return (
    <section className="viewer column" aria-label={t.viewer.name} aria-busy={answer?.question !== file}>
      <header>
        <h2>
          <PathText path={path} />
        </h2>
        <span className="clip muted">{[lines && t.lines([lines]), t.viewer.today].filter(Boolean).join(' · ')}</span>
        <IconButton
          icon="close"
          label={t.viewer.close}
          shortcut="Esc"
          onClick={() => setState({ viewed: undefined })}
        />
      </header>
      {answer && 'failure' in answer && <Empty icon="warning">{answer.failure}</Empty>}
      {answer && 'value' in answer && (
        <>
          {answer.value.text ? (
            <Source
              key={path}
              path={path}
              text={answer.value.text}
              marked={lines ? [lines] : []}
              gaps={[]}
              touchAt={touchAt}
            />
          ) : (
            <Empty>{t.viewer.empty}</Empty>
          )}
          {answer.value.truncated && <footer className="muted">{t.viewer.truncated}</footer>}
        </>
      )}
    </section>
  );
}
