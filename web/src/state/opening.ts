import type { ReplaySource } from '@nightwalk/schema';
import type { PageState } from '../host/host.ts';
import type { Replay } from '../playback/replay.ts';
import { replayTitle } from '../run/header.ts';
import { messageOf } from '../text/plain.ts';
import { t } from '../text/strings.ts';
import { host } from './host.ts';
import { closeReplay, loadReplay } from './load-replay.ts';
import { placeEdits } from './placing.ts';
import { getState, NO_REPLAY, setState, tell, tellFailure } from './store.ts';
import { dropErrands } from './when-open.ts';

let loading = new AbortController();
/** The replay that the running sidecar holds for this page. An id from an earlier sidecar may name another. */
let held: Replay | undefined;
let wantedPlayhead: number | undefined;

/** Leaves the replay on show for another, which opens at its end unless a playhead is given. */
export function show({ source, playhead, view = getState().view }: PageState) {
  if (!source) return;
  getState().recording?.abort();
  hold(undefined);
  dropErrands();
  if (source.kind === 'comparison') {
    loading.abort();
    host.remember({ source });
    // A copy, so that showing it again loads it again.
    return setState({ ...NO_REPLAY, source: undefined, comparison: { ...source }, view });
  }
  wantedPlayhead = playhead;
  setState({ ...NO_REPLAY, source, view });
  reopen();
}

/** Loads the source anew. A replay that is on show stays there meanwhile, and keeps its playhead. */
export async function reopen(source = getState().source) {
  if (!source) return;
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  setState({ failure: undefined, progress: 0 });
  try {
    const onProgress = (progress: number) => signal.aborted || setState({ progress });
    const replay = await loadReplay(host, source, { signal, onProgress });
    const { state, path = '' } = replay.header.root;
    if (source !== getState().source && state === 'missing') {
      // The folder that the user just named is not there, which is no reason to forget the one in the log.
      closeReplay(host, replay.header);
      tell(t.root.noFolder(path));
    } else adopt(source, replay);
  } catch (error) {
    if (signal.aborted) return;
    if (getState().replay) tellFailure(error);
    else setState({ failure: messageOf(error) });
  }
}

export function onSidecar(up: boolean) {
  held = undefined;
  setState({ sidecarUp: up });
  if (up) reopen();
}

export async function locateRepository() {
  const repo = await host.chooseFolder(getState().replay?.header.root.path);
  if (repo) setRepository(repo);
}

export function setRepository(repo: string) {
  const { source } = getState();
  if (source?.kind === 'log') reopen({ ...source, repo });
}

function adopt(source: ReplaySource, replay: Replay) {
  const before = getState();
  // Whoever was at the end is at the end, however the log has grown meanwhile.
  const kept = before.playhead === before.replay?.steps.length ? undefined : before.playhead;
  const playhead = (before.replay ? kept : wantedPlayhead) ?? replay.steps.length;
  hold(replay);
  setState({
    source,
    replay,
    playhead: Math.max(0, Math.min(playhead, replay.steps.length)),
    mark: undefined,
    lens: before.lens !== undefined && before.lens < replay.header.agents.length ? before.lens : undefined,
    ...(!replay.header.session && { fileFilter: { ...before.fileFilter, kind: 'all' } }),
  });
  host.setTitle(replayTitle(replay.header));
  placeEdits(replay);
}

function hold(replay: Replay | undefined) {
  if (held) closeReplay(host, held.header);
  held = replay;
}
