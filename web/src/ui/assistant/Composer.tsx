import './composer.css';
import type { AssistantState } from '@nightwalk/schema';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { previewQuestion, send } from '../../state/assistant/asking.ts';
import { startConversation, stopAnswer } from '../../state/assistant/conversations.ts';
import { detach, showModelSettings } from '../../state/assistant/draft.ts';
import { type Chat, setChat, showSheet, useChat } from '../../state/assistant/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { leaveField } from '../focus.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { AttachMenu } from './AttachMenu.tsx';
import { Chips } from './Chips.tsx';
import { OutgoingDialog } from './OutgoingDialog.tsx';

/** Safari ends a composition before its last key goes down, and marks that key only with this code. */
const COMPOSING = 229;

export function Composer({ replay, overview }: { replay: Replay; overview: AssistantState }) {
  const chips = useChat((chat) => chat.chips);
  const begun = useChat((chat) => chat.turns.length > 0);
  const [previewing, setPreviewing] = useState(false);
  return (
    <div className="composer">
      <Chips chips={chips} onRemove={detach} />
      <QuestionBox placeholder={t.composer.placeholder[begun ? 'next' : 'first']} />
      <div className="composer-tools">
        <AttachMenu />
        <SheetButton sheet="notes" icon="note" label={t.notes.name} filled={overview.notes.trim() !== ''} />
        <IconButton icon="eye" label={t.outgoing.name} onClick={() => setPreviewing(true)} />
        <button
          type="button"
          className="picker model"
          aria-label={t.composer.settings}
          title={t.composer.settings}
          onClick={showModelSettings}
        >
          <Icon name="gear" />
          <span className="clip">{overview.model ? plain(overview.model.name) : t.composer.noModel}</span>
        </button>
        <IconButton icon="add" label={t.composer.fresh} disabled={!begun} onClick={startConversation} />
        <SheetButton sheet="conversations" icon="history" label={t.conversations.name} />
        <SendButton />
      </div>
      {previewing && (
        <OutgoingDialog
          replay={replay}
          preview={previewQuestion}
          later={t.outgoing.later}
          onClose={() => setPreviewing(false)}
        />
      )}
    </div>
  );
}

function QuestionBox({ placeholder }: { placeholder: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = useChat((chat) => chat.text);
  const wantsFocus = useChat((chat) => chat.wantsFocus);
  useEffect(() => {
    if (!wantsFocus) return;
    box.current?.focus();
    setChat({ wantsFocus: false });
  }, [wantsFocus]);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    // While an input method composes, Enter and Escape are its own.
    if (event.nativeEvent.isComposing || event.keyCode === COMPOSING) return;
    if (event.key === 'Escape') leaveField(event.currentTarget);
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    send();
  };
  return (
    // The text behind the box gives it its height.
    <div className="question-box" data-text={`${text} `}>
      <textarea
        ref={box}
        rows={1}
        aria-label={t.composer.question}
        placeholder={placeholder}
        value={text}
        onChange={(event) => setChat({ text: event.target.value })}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

function SendButton() {
  const asking = useChat((chat) => chat.asking !== undefined);
  const blank = useChat((chat) => chat.text.trim() === '');
  const press = () => {
    setChat({ wantsFocus: true });
    return asking ? stopAnswer() : send();
  };
  return (
    <IconButton
      className="send"
      icon={asking ? 'primitive-square' : 'arrow-up'}
      label={asking ? t.composer.stop : t.composer.send}
      shortcut={asking ? undefined : 'Enter'}
      disabled={blank && !asking}
      onClick={press}
    />
  );
}

function SheetButton(props: { sheet: Chat['sheet']; icon: string; label: string; filled?: boolean }) {
  const { sheet, filled, ...face } = props;
  const open = useChat((chat) => chat.sheet === sheet);
  return (
    <IconButton
      {...face}
      aria-pressed={open}
      data-filled={filled}
      onClick={() => showSheet(open ? undefined : sheet)}
    />
  );
}
