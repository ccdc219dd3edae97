import type { Outgoing } from '@nightwalk/schema';
import { useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { previewQuestion } from '../../state/assistant/asking.ts';
import { plain, revealed } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Code } from '../parts/Code.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { Icon } from '../parts/Icon.tsx';
import { Picker } from '../parts/Menu.tsx';

const VIEWS = ['messages', 'body'] as const;

export function OutgoingDialog({ replay, onClose }: { replay: Replay; onClose(): void }) {
  const answer = useAnswer(replay, previewQuestion);
  return (
    <Dialog title={t.outgoing.name} className="outgoing" onClose={onClose}>
      {answer && ('value' in answer ? <Contents {...answer.value} /> : <p role="alert">{answer.failure}</p>)}
    </Dialog>
  );
}

function Contents({ to, body, messages, tokens, budget, leftOut, masked }: Outgoing) {
  const [view, setView] = useState<(typeof VIEWS)[number]>('messages');
  if (!to) return <Destination icon="shield" title={t.outgoing.nothing} detail={t.assistant.noModelHint} />;
  const facts = [t.outgoing.tokens(tokens, budget), masked > 0 && t.outgoing.masked(masked)];
  return (
    <>
      <Destination
        icon={to.local ? 'vm' : 'globe'}
        title={t.outgoing.to(plain(to.name))}
        detail={to.url ? t.outgoing.at(plain(to.url), to.local) : t.outgoing.throughEditor}
      />
      {leftOut.length > 0 && <p className="note">{t.outgoing.leftOut(plain(leftOut.join('; ')))}</p>}
      <div className="outgoing-bar">
        <span className="clip muted">{facts.filter(Boolean).join(' · ')}</span>
        <Picker
          label={t.outgoing.view}
          value={view}
          options={VIEWS}
          titleOf={(option) => t.outgoing.views[option]}
          onPick={setView}
        />
        <CopyButton label={t.outgoing.copy} text={body} />
      </div>
      <div className="outgoing-text">
        {view === 'body' ? (
          <Code text={revealed(body)} language="json" />
        ) : (
          [...messages.entries()].map(([key, { role, text }]) => (
            <details key={key} open>
              <summary>{plain(role)}</summary>
              <Code text={revealed(text)} />
            </details>
          ))
        )}
      </div>
      <p className="muted">{t.outgoing.later}</p>
    </>
  );
}

function Destination({ icon, title, detail }: { icon: string; title: string; detail: string }) {
  return (
    <div className="destination">
      <Icon name={icon} />
      <p>
        <b>{title}</b> <span className="muted">{detail}</span>
      </p>
    </div>
  );
}
