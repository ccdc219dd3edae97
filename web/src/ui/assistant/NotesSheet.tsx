import type { AssistantState } from '@nightwalk/schema';
import { useEffect } from 'react';
import { refreshOverview } from '../../state/assistant/conversations.ts';
import { saveNotes, writeNotes } from '../../state/assistant/notes.ts';
import { useChat } from '../../state/assistant/store.ts';
import { t } from '../../text/strings.ts';
import { Sheet } from './Sheet.tsx';

export function NotesSheet({ overview }: { overview: AssistantState }) {
  const notes = useChat((chat) => chat.notes) ?? overview.notes;
  // Another window may have added to them.
  useEffect(() => void refreshOverview(), []);
  return (
    <Sheet title={t.notes.name} hint={t.notes.hint}>
      <textarea
        className="notes"
        aria-label={t.notes.name}
        placeholder={t.notes.placeholder}
        value={notes}
        onChange={(event) => writeNotes(event.target.value)}
        onBlur={saveNotes}
      />
    </Sheet>
  );
}
