import { host } from '../host.ts';
import { forReplay } from './requests.ts';
import { getChat, setChat } from './store.ts';

const SAVE_AFTER_MS = 400;

let timer: number | undefined;
let saving: Promise<void> = Promise.resolve();

export function writeNotes(notes: string) {
  setChat({ notes });
  clearTimeout(timer);
  timer = setTimeout(saveNotes, SAVE_AFTER_MS);
}

/** Resolves once the sidecar has all that was typed, or has refused it. Refused notes stay in the field. */
export function saveNotes(): Promise<void> {
  clearTimeout(timer);
  saving = saving.then(() =>
    forReplay(async ({ header: { replay } }) => {
      const { notes } = getChat();
      if (notes === undefined) return undefined;
      const stored = await host.request('nightwalk/ui/saveNotes', { replay, notes, base: getChat().overview?.notes });
      const { overview, notes: typed } = getChat();
      // Another window's lines join the field only in a pause, or the next save would take them for deleted.
      if (typed !== notes) return { overview: overview && { ...overview, notes } };
      return { overview: overview && { ...overview, notes: stored }, notes: undefined };
    }),
  );
  return saving;
}
