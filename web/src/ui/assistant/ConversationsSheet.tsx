import type { AssistantState, ConversationSummary } from '@nightwalk/schema';
import { useEffect } from 'react';
import {
  deleteConversation,
  exportConversation,
  openConversation,
  refreshOverview,
} from '../../state/assistant/conversations.ts';
import { useChat } from '../../state/assistant/store.ts';
import { formatWhen } from '../../text/format.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Empty } from '../parts/Empty.tsx';
import { Icon, IconButton } from '../parts/Icon.tsx';
import { Menu } from '../parts/Menu.tsx';
import { Sheet } from './Sheet.tsx';

export function ConversationsSheet({ overview: { conversations, problems } }: { overview: AssistantState }) {
  // Another window, or the command line, may have added one.
  useEffect(() => void refreshOverview(), []);
  return (
    <Sheet title={t.conversations.name}>
      {problems.map((problem) => (
        <p key={problem} className="note">
          {plain(problem)}
        </p>
      ))}
      {conversations.length === 0 ? (
        <Empty>{t.conversations.none}</Empty>
      ) : (
        <ul className="conversations">
          {conversations.map((summary) => (
            <Row key={summary.id} {...summary} />
          ))}
        </ul>
      )}
    </Sheet>
  );
}

function Row({ id, title: given, updatedAt, exchanges }: ConversationSummary) {
  const current = useChat((chat) => chat.conversation === id);
  const answering = useChat((chat) => chat.asking !== undefined) && current;
  const title = plain(given);
  const confirm = {
    key: id,
    label: t.conversations.confirm,
    disabled: answering,
    choose: () => deleteConversation(id),
  };
  return (
    <li aria-current={current}>
      <button type="button" title={title} onClick={() => openConversation(id)}>
        <span className="clip">{title}</span>{' '}
        <small className="muted">
          {t.conversations.questions(exchanges)} · {formatWhen(new Date(updatedAt), new Date())}
        </small>
      </button>
      <IconButton icon="export" label={t.conversations.export(title)} onClick={() => exportConversation(id)} />
      <Menu label={t.conversations.delete(title)} items={() => [confirm]}>
        <Icon name="trash" />
      </Menu>
    </li>
  );
}
