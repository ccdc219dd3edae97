import type { ModelLabel, Outgoing } from '@nightwalk/schema';
import { useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { plain, revealed } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Code } from '../parts/Code.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { Icon } from '../parts/Icon.tsx';
import { Picker } from '../parts/Menu.tsx';
import { Scroller } from '../parts/Scroller.tsx';

const VIEWS = ['messages', 'body'] as const;

interface OutgoingDialogProps {
  replay: Replay;
  preview(replay: Replay): Promise<Outgoing>;
  /** What may follow this request. */
  later: string;
  onClose(): void;
}

export function OutgoingDialog({ replay, preview, later, onClose }: OutgoingDialogProps) {
  const answer = useAnswer(replay, preview);
  return (
    <Dialog title={t.outgoing.name} className="outgoing" onClose={onClose}>
      {answer &&
        ('value' in answer ? <Contents {...answer.value} later={later} /> : <p role="alert">{answer.failure}</p>)}
    </Dialog>
  );
}

function Contents({ to, body, messages, tokens, budget, leftOut, masked, later }: Outgoing & { later: string }) {
  const [view, setView] = useState<(typeof VIEWS)[number]>('messages');
  if (!to) return <Destination to={to} />;
  const facts = [t.outgoing.tokens(tokens, budget), masked > 0 && t.outgoing.masked(masked)];
  return (
    <>
      <Destination to={to} />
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
      <Scroller label={t.outgoing.views[view]} className="outgoing-text">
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
      </Scroller>
      <p className="muted">{later}</p>
    </>
  );
}

export function Destination({ to }: { to: ModelLabel | undefined }) {
  const { icon, title, detail } = to
    ? {
        icon: to.local ? 'vm' : 'globe',
        title: t.outgoing.to(plain(to.name)),
        detail: to.url ? t.outgoing.at(plain(to.url), to.local) : t.outgoing.throughEditor,
      }
    : { icon: 'shield', title: t.outgoing.nothing, detail: t.assistant.noModelHint };
  return (
    <div className="destination">
      <Icon name={icon} />
      <p>
        <b>{title}</b> <span className="muted">{detail}</span>
      </p>
    </div>
  );
}
