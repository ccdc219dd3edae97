import './assistant.css';
import { useEffect } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { loadAssistant } from '../../state/assistant/conversations.ts';
import { setChat, useChat } from '../../state/assistant/store.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { Composer } from './Composer.tsx';
import { Conversation } from './Conversation.tsx';
import { ConversationsSheet } from './ConversationsSheet.tsx';
import { CreationSheet } from './CreationSheet.tsx';
import { ModelSheet } from './ModelSheet.tsx';
import { NotesSheet } from './NotesSheet.tsx';
import { ReceiptBar } from './ReceiptBar.tsx';
import { Welcome } from './Welcome.tsx';

const SHEETS = { conversations: ConversationsSheet, notes: NotesSheet, model: ModelSheet };

export function AssistantPanel({ replay }: { replay: Replay }) {
  const overview = useChat((chat) => chat.overview);
  const conversation = useChat((chat) => (chat.turns.length > 0 ? chat.conversation : undefined));
  const Sheet = useChat((chat) => chat.sheet && SHEETS[chat.sheet]);
  const proposal = useChat((chat) => chat.proposal);
  const failure = useChat((chat) => chat.failure);
  const receipt = useChat((chat) => chat.receipts.at(-1));
  // A load that an opening cut short starts again.
  useEffect(() => {
    loadAssistant();
  }, [replay.lineage]);

  if (!overview) return failure === undefined ? null : <Unloaded failure={failure} />;
  return (
    <div className="assistant column">
      <div className="stack">
        {/* It stays under a sheet, and so keeps its place. */}
        <div className="column" inert={Boolean(Sheet || proposal)}>
          {conversation ? <Conversation key={conversation} /> : <Welcome replay={replay} overview={overview} />}
        </div>
        {Sheet && <Sheet overview={overview} />}
        {proposal && <CreationSheet proposal={proposal} />}
      </div>
      {receipt && !proposal && <ReceiptBar receipt={receipt} />}
      {failure !== undefined && (
        <div className="notice-bar trouble" role="alert">
          <Icon name="warning" />
          <p>{failure}</p>
          <IconButton icon="close" label={t.close} onClick={() => setChat({ failure: undefined, wantsFocus: true })} />
        </div>
      )}
      {!proposal && <Composer replay={replay} overview={overview} />}
    </div>
  );
}

function Unloaded({ failure }: { failure: string }) {
  return (
    <Empty icon="warning" title={t.opening.failed}>
      <span role="alert">{failure}</span>{' '}
      <button type="button" className="link" onClick={loadAssistant}>
        {t.retry}
      </button>
    </Empty>
  );
}
