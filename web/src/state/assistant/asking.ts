import type { AnswerProgress, Outgoing, Question } from '@nightwalk/schema';
import type { Replay } from '../../playback/replay.ts';
import { messageOf } from '../../text/plain.ts';
import { host } from '../host.ts';
import { getState } from '../store.ts';
import { refreshOverview } from './conversations.ts';
import { saveNotes } from './notes.ts';
import { getChat, setChat, type Turn } from './store.ts';

type Wording = Pick<Question, 'text' | 'attachments' | 'again' | 'briefing'>;

const UNANSWERED = { reasoning: '', markdown: '', blocks: [], remarks: [] };

/** Sends what the box holds. If the sidecar does not accept it, it goes back there. */
export async function send() {
  const { text, chips, asking, overview } = getChat();
  if (asking || !overview || !text.trim()) return;
  setChat({ text: '', chips: [] });
  if ((await ask({ text: text.trim(), attachments: [...chips] })) === 'refused') {
    setChat((now) => ({ text: [text, now.text].filter(Boolean).join('\n'), chips: [...chips, ...now.chips] }));
  }
}

/** A suggested question leaves the box as it is. */
export function askSuggested(text: string, options?: Pick<Wording, 'briefing'>) {
  setChat({ wantsFocus: true });
  return ask({ text, attachments: [], ...options });
}

/** Asks the last question again, in place of its answer. */
export function askAgain(options?: Pick<Wording, 'briefing'>) {
  const last = getChat().turns.at(-1);
  setChat({ wantsFocus: true });
  return last && ask({ text: last.question, attachments: last.attachments, again: true, ...options });
}

export async function previewQuestion(replay: Replay): Promise<Outgoing> {
  const { text, chips } = getChat();
  await saveNotes();
  return host.request(
    'nightwalk/ui/previewQuestion',
    questionOf(replay, { text: text.trim(), attachments: [...chips] }),
  );
}

export function onProgress({ replay, conversation, reasoning, kept, blocks, remarks, waiting }: AnswerProgress) {
  const { turns, conversation: shown } = getChat();
  const turn = turns.at(-1);
  if (!turn || turn.ending || conversation !== shown || replay !== getState().replay?.header.replay) return;
  const grown = { reasoning: turn.reasoning + reasoning, blocks: turn.blocks.slice(0, kept).concat(blocks) };
  setChat({ turns: turns.with(-1, { ...turn, ...grown, remarks, waiting }) });
}

async function ask(wording: Wording): Promise<'refused' | undefined> {
  const { replay } = getState();
  const { conversation, turns, overview, asking: busy } = getChat();
  if (!replay || busy) return 'refused';
  const earlier = wording.again ? turns.slice(0, -1) : turns;
  const model = wording.briefing ? undefined : overview?.model?.name;
  const turn: Turn = { question: wording.text, attachments: wording.attachments, model, ...UNANSWERED };
  const asking = questionOf(replay, wording);
  setChat({ asking, turns: [...earlier, turn], sheet: undefined, proposal: undefined, failure: undefined });
  /** Puts other turns in the place of this one, unless the user has left its conversation. */
  const settle = (instead: readonly Turn[]) => {
    if (getChat().conversation !== conversation) return false;
    setChat((now) => ({ turns: [...now.turns.slice(0, earlier.length), ...instead] }));
    return true;
  };
  try {
    await saveNotes();
    settle([await host.request('nightwalk/ui/ask', asking)]);
  } catch (error) {
    if (settle(turns.slice(earlier.length))) {
      setChat({ failure: messageOf(error) });
      return 'refused';
    }
  } finally {
    if (getChat().asking === asking) setChat({ asking: undefined });
  }
  await refreshOverview();
  return undefined;
}

function questionOf({ header }: Replay, wording: Wording): Question {
  const { playhead, pinned, lens } = getState();
  const view = { playhead, selection: pinned, lens };
  return { replay: header.replay, conversation: getChat().conversation, view, ...wording };
}
