import type { Replay } from '../../playback/replay.ts';
import { messageOf } from '../../text/plain.ts';
import { getState } from '../store.ts';
import { type Chat, setChat } from './store.ts';

/** Runs a job for the replay on show, and applies its outcome unless another replay has opened by then. */
export async function forReplay(job: (replay: Replay) => Promise<Partial<Chat> | undefined>): Promise<void> {
  const { replay } = getState();
  if (!replay) return;
  const change = await job(replay).catch((error) => ({ failure: messageOf(error) }));
  if (change && getState().replay?.lineage === replay.lineage) setChat(change);
}
