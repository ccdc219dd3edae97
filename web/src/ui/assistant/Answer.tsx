import './answer.css';
import { memo } from 'react';
import { creatableIn } from '../../run/answer.ts';
import { askAgain } from '../../state/assistant/asking.ts';
import { propose } from '../../state/assistant/creating.ts';
import { showModelSettings } from '../../state/assistant/draft.ts';
import { type Turn, useChat } from '../../state/assistant/store.ts';
import { useStore } from '../../state/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Code } from '../parts/Code.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { Guard } from '../parts/Guard.tsx';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { Blocks } from './Blocks.tsx';

interface AnswerProps {
  turn: Turn;
  position: number;
  /** Only the last answer can be asked for again. */
  last: boolean;
}

export const Answer = memo(function Answer({ turn, position, last }: AnswerProps) {
  const { model, reasoning, markdown, blocks, remarks, ending, waiting } = turn;
  return (
    <article className="answer" aria-label={t.answer.name} aria-busy={!ending} data-briefing={model === undefined}>
      {reasoning && (
        <details className="reasoning">
          <summary>{t.answer.reasoning}</summary>
          <p>{plain(reasoning).trim()}</p>
        </details>
      )}
      {remarks.length > 0 && (
        <ul className="remarks">
          {[...remarks.entries()].map(([key, remark]) => (
            <li key={key}>{plain(remark)}</li>
          ))}
        </ul>
      )}
      <Guard fallback={() => <Code text={plain(markdown)} />}>
        <Blocks blocks={blocks} exchange={position} stored={ending !== undefined} />
      </Guard>
      {!ending && (
        <p className="working">
          <i />
          {waiting ? <span role="status">{plain(waiting)}</span> : blocks.length === 0 && t.answer.thinking}
        </p>
      )}
      {ending?.kind === 'failed' && <Failure {...ending} last={last} />}
      {ending && <Footer turn={turn} position={position} last={last} />}
    </article>
  );
});

function Failure({ message, settings, last }: { message: string; settings: boolean; last: boolean }) {
  const canBrief = useStore((state) => state.replay?.header.session !== undefined);
  return (
    <div className="failed">
      <p role={last ? 'alert' : undefined}>{plain(message)}</p>
      {last && (
        <div className="actions">
          <button type="button" className="button" onClick={() => askAgain()}>
            {t.retry}
          </button>
          {settings && (
            <button type="button" className="button" onClick={showModelSettings}>
              {t.assistant.setUp}
            </button>
          )}
          {canBrief && (
            <button type="button" className="link" onClick={() => askAgain({ briefing: true })}>
              {t.answer.briefInstead}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function Footer({ turn: { model, markdown, blocks, ending }, position, last }: AnswerProps) {
  const next = useChat((chat) => chat.overview?.model?.name);
  // A briefing would come out the same, and a button that sends it to a model must say so.
  const again = model === undefined ? next && t.answer.askInstead(plain(next)) : t.answer.regenerate;
  const files = creatableIn(blocks).map((path) => ({ path }));
  const byline = [ending?.kind === 'stopped' && t.answer.endings.stopped, plain(model ?? t.answer.briefing)];
  if (ending?.kind === 'failed' && !markdown) return null;
  return (
    <footer>
      {files.length > 1 && (
        <button type="button" className="target" data-kind="create" onClick={() => propose(position, files)}>
          <Icon name="files" />
          {t.answer.createAll}
        </button>
      )}
      {markdown && <CopyButton label={t.answer.copy} text={plain(markdown)} />}
      {last && again && <IconButton icon="refresh" label={again} onClick={() => askAgain()} />}
      <span className="clip muted">{byline.filter(Boolean).join(' · ')}</span>
    </footer>
  );
}
