import type { AssistantState, Attachment, CreationPlan, Exchange, Question, WantedFile } from '@nightwalk/schema';
import { create } from 'zustand';
import type { Undo } from '../../host/host.ts';

/** An exchange as the panel shows it. It has no ending while its answer is coming. */
export type Turn = Omit<Exchange, 'ending'> & Partial<Pick<Exchange, 'ending'>> & { waiting?: string };

/** New files that wait for the user's word. */
export interface Proposal {
  /** The position of the exchange whose buttons asked for them. */
  exchange: number;
  files: WantedFile[];
  plan?: CreationPlan;
  /** It is being planned, or made. */
  busy: boolean;
  failure?: string;
}

/** New files that were made. */
export interface Receipt {
  plan: CreationPlan;
  undo: Undo | undefined;
}

export interface Chat {
  /** Absent until the panel has first been shown. */
  overview: AssistantState | undefined;
  conversation: string;
  turns: readonly Turn[];
  /** The question whose answer is coming. */
  asking: Question | undefined;
  text: string;
  chips: readonly Attachment[];
  /** The question box takes the keyboard as soon as it can. */
  wantsFocus: boolean;
  /** What the Notes field holds, once the user has changed it. */
  notes: string | undefined;
  /** What covers the conversation. */
  sheet: 'conversations' | 'notes' | 'model' | undefined;
  proposal: Proposal | undefined;
  /** The newest is on show. It must be undone first, since its wiring may rest on the others'. */
  receipts: readonly Receipt[];
  /** Why the last request to the sidecar failed. A model's failure is its exchange's ending. */
  failure: string | undefined;
}

export const freshChat = (): Chat => ({
  overview: undefined,
  conversation: crypto.randomUUID(),
  turns: [],
  asking: undefined,
  text: '',
  chips: [],
  wantsFocus: false,
  notes: undefined,
  sheet: undefined,
  proposal: undefined,
  receipts: [],
  failure: undefined,
});

export const useChat = create<Chat>(freshChat);

export const { getState: getChat, setState: setChat } = useChat;

export function showSheet(sheet: Chat['sheet']) {
  setChat({ sheet, proposal: undefined, wantsFocus: sheet === undefined });
}
