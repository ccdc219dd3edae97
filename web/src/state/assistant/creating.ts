import type { CreationPlan, WantedFile } from '@nightwalk/schema';
import { type Replay, withMakings } from '../../playback/replay.ts';
import { messageOf } from '../../text/plain.ts';
import { growReplay } from '../growth.ts';
import { host } from '../host.ts';
import { loadGrowth } from '../load-replay.ts';
import { getState, setState } from '../store.ts';
import { refreshTurns } from './conversations.ts';
import { forReplay } from './requests.ts';
import { getChat, type Proposal, type Receipt, setChat } from './store.ts';

/** Shows what making these files would change. Several make a chain. */
export function propose(exchange: number, files: WantedFile[]) {
  const { conversation, proposal: before } = getChat();
  // While the user chooses among sources, the last plan stays in view.
  const proposal = { exchange, files, plan: before?.plan, busy: true };
  setChat({ proposal, sheet: undefined });
  return work(proposal, async ({ header: { replay } }) => {
    const plan = await host.request('nightwalk/ui/planCreation', { replay, conversation, exchange, files });
    return { exchange, plan, files: plan.files.map(({ path, source }) => ({ path, source })), busy: false };
  });
}

export function chooseSource({ exchange, files }: Proposal, path: string, source: string) {
  return propose(
    exchange,
    files.map((file) => (file.path === path ? { path, source } : file)),
  );
}

export function create({ exchange, files }: Proposal, plan: CreationPlan) {
  const { conversation } = getChat();
  const proposal = { exchange, files, plan, busy: true };
  setChat({ proposal });
  return work(proposal, async ({ header: { replay } }) => {
    const undo = await host.create({ replay, conversation, exchange, files });
    // An editor has given the keyboard to the new file, where its undo works.
    setChat(({ receipts }) => ({ receipts: [...receipts, { plan, undo }], wantsFocus: document.hasFocus() }));
    await place(plan.files);
    return undefined;
  });
}

export function takeBack({ plan, undo }: Receipt) {
  setChat({ failure: undefined, wantsFocus: true });
  return forReplay(async () => {
    await undo?.();
    return void (await place(plan.files));
  });
}

/** The editor's own undo or redo has removed these files, or brought them back. */
export function onFilesChanged(paths: string[]) {
  return place(paths.map((path) => ({ path })));
}

/** Gives the proposal its outcome, unless the user has left it meanwhile. */
function work(proposal: Proposal, job: (replay: Replay) => Promise<Proposal | undefined>) {
  return forReplay(async (replay) => {
    const outcome = await job(replay).catch((error) => ({ ...proposal, busy: false, failure: messageOf(error) }));
    return getChat().proposal === proposal ? { proposal: outcome } : undefined;
  });
}

/** Brings the map, the receipts and the buttons in line with which of these files now exist. */
function place(files: readonly { path: string; related?: string[] }[]) {
  return forReplay(async (shown) => {
    await growReplay(shown, async (replay) => {
      const paths = files.map(({ path }) => path);
      const { gone, ...counts } = await host.request('nightwalk/ui/placeFiles', {
        replay: replay.header.replay,
        paths,
      });
      const makings = files.map(({ path, related }) => ({ path, related, exists: !gone.includes(path) }));
      const undone = ({ plan }: Receipt) => plan.files.every(({ path }) => gone.includes(path));
      setChat(({ receipts }) => ({ receipts: receipts.filter((receipt) => !undone(receipt)) }));
      return withMakings(await loadGrowth(host, replay, { ...replay.header, ...counts }), makings);
    });
    bringIntoSight(files.map(({ path }) => path));
    return void (await refreshTurns());
  });
}

function bringIntoSight(paths: string[]) {
  const { replay, map } = getState();
  if (!replay) return;
  const { idOf, ghosts } = replay.files;
  const standing = paths.flatMap((path) => idOf.get(path) ?? []).filter((file) => !ghosts.has(file));
  if (standing.length === 0) return;
  setState({ follow: false });
  map?.bringIntoSight(standing.flatMap((file) => [file, ...(replay.made.get(file) ?? [])]));
}
