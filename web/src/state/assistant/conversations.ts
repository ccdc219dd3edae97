import { host } from '../host.ts';
import { useStore } from '../store.ts';
import { saveNotes } from './notes.ts';
import { forReplay } from './requests.ts';
import { freshChat, getChat, setChat } from './store.ts';

const SHOWN = { sheet: undefined, proposal: undefined, failure: undefined, wantsFocus: true };

/** Another session starts the assistant afresh. The same one opened anew, as after a crash, keeps what was typed. */
export function followReplay() {
  useStore.subscribe(({ replay }, before) => {
    if (replay?.lineage === before.replay?.lineage) return;
    if (!replay || !before.replay) return setChat(freshChat());
    setChat({ proposal: undefined, receipts: [], failure: undefined });
    saveNotes();
    refreshOverview();
    refreshTurns();
  });
}

/** Nothing is asked of the sidecar before the panel is first shown. Then it takes up the newest conversation. */
export function loadAssistant() {
  if (getChat().overview) return;
  return forReplay(async ({ header: { replay } }) => {
    const overview = await host.request('nightwalk/ui/assistant', { replay });
    const conversation = overview.conversations[0]?.id;
    if (conversation === undefined) return { overview, failure: undefined };
    const { exchanges } = await host.request('nightwalk/ui/conversation', { replay, conversation });
    return { overview, conversation, turns: exchanges, failure: undefined };
  });
}

export function refreshOverview() {
  if (!getChat().overview) return;
  return forReplay(async ({ header: { replay } }) => ({
    overview: await host.request('nightwalk/ui/assistant', { replay }),
  }));
}

/** The sidecar checks every target again, so that a create button becomes a jump once its file is there. */
export function refreshTurns() {
  const { conversation, turns } = getChat();
  if (turns.length === 0) return;
  return forReplay(async ({ header: { replay } }) => {
    const { exchanges } = await host.request('nightwalk/ui/conversation', { replay, conversation });
    const now = getChat();
    if (now.conversation !== conversation) return undefined;
    // An answer that was asked for or has ended meanwhile is newer than what was read.
    return { turns: now.turns.map((turn, at) => (turn.ending && turn === turns[at] ? (exchanges[at] ?? turn) : turn)) };
  });
}

export function openConversation(conversation: string) {
  if (conversation === getChat().conversation) return setChat(SHOWN);
  return forReplay(async ({ header: { replay } }) => {
    const { exchanges } = await host.request('nightwalk/ui/conversation', { replay, conversation });
    stopAnswer();
    return { ...SHOWN, conversation, turns: exchanges, asking: undefined };
  });
}

export function startConversation() {
  stopAnswer();
  setChat({ ...SHOWN, conversation: crypto.randomUUID(), turns: [], asking: undefined });
}

/** The sidecar keeps the answer so far, and its `ask` resolves with that. */
export function stopAnswer() {
  const { asking } = getChat();
  if (!asking) return;
  return forReplay(async () => {
    // The question itself waits for this, and must leave first.
    await saveNotes();
    return void (await host.request('nightwalk/ui/stop', { replay: asking.replay, conversation: asking.conversation }));
  });
}

export function exportConversation(conversation: string) {
  return forReplay(async ({ header: { replay } }) => {
    const { name, markdown } = await host.request('nightwalk/ui/exportConversation', { replay, conversation });
    return void (await host.saveFile(name, new TextEncoder().encode(markdown)));
  });
}

export function deleteConversation(conversation: string) {
  return forReplay(async ({ header: { replay } }) => {
    await host.request('nightwalk/ui/deleteConversation', { replay, conversation });
    const overview = await host.request('nightwalk/ui/assistant', { replay });
    const wasOpen = conversation === getChat().conversation;
    return wasOpen ? { overview, conversation: crypto.randomUUID(), turns: [] } : { overview };
  });
}
