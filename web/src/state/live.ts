// Keeps the replay on show in step with its log.
import type { Growth, LogState } from '@nightwalk/schema';
import { create } from 'zustand';
import { latestOnly } from '../pacing.ts';
import {
  identityOf,
  lensAfter,
  mergeGrowths,
  playheadAfter,
  stepsGained,
  withChangedLots,
} from '../playback/growth.ts';
import type { Replay } from '../playback/replay.ts';
import { replayTitle } from '../run/header.ts';
import { landmarksOf } from '../run/landmarks.ts';
import { growReplay } from './growth.ts';
import { host } from './host.ts';
import { loadGrowth } from './load-replay.ts';
import { placeEdits } from './placing.ts';
import { seek } from './player.ts';
import { getState, type State, tellFailure, useStore } from './store.ts';

interface Live {
  /** Absent for what has no log to follow. */
  log: LogState | undefined;
  /** The identities of the steps that came during the user's last absence from the live edge. */
  missed: ReadonlySet<string>;
  /** That absence is over. Its steps stay marked until the next one has some of its own. */
  returned: boolean;
}

const NOT_LIVE: Live = { log: undefined, missed: new Set(), returned: true };
/** The least pause after a growth. One that took longer is given as long again. */
const REST_MS = 50;

export const useLive = create<Live>(() => NOT_LIVE);

/** Heard, and not yet taken in. */
let pending: Growth | undefined;
const inTurn = latestOnly();

export function followLogs() {
  useStore.subscribe((now, before) => {
    if (now.replay?.lineage !== before.replay?.lineage) follow(now);
    else if (!useLive.getState().returned && isAtEdge(now)) useLive.setState({ returned: true });
  });
}

export function onGrown(growth: Growth) {
  const { replay } = getState();
  if (replay?.header.replay !== growth.header.replay) return;
  pending = pending ? mergeGrowths(pending, growth) : growth;
  inTurn(async () => {
    const started = performance.now();
    await takeIn().catch((error) => getState().replay?.lineage === replay.lineage && tellFailure(error));
    await new Promise((resume) => setTimeout(resume, Math.max(REST_MS, performance.now() - started)));
  });
}

/** The playhead rests on the newest step in the lens, and so moves on with the log. */
export function isAtEdge({ replay, playhead, lens, mark, scrubbing, recording }: State): boolean {
  if (!replay || mark || scrubbing || recording) return false;
  return playhead >= (landmarksOf(replay, lens).steps.at(-1) ?? 0);
}

export function goLive() {
  seek(Number.POSITIVE_INFINITY);
}

async function follow({ replay, source }: State) {
  pending = undefined;
  useLive.setState(NOT_LIVE);
  if (!replay || source?.kind !== 'log') return;
  const isShown = () => getState().replay?.lineage === replay.lineage;
  try {
    const { state } = await host.request('nightwalk/ui/follow', { replay: replay.header.replay });
    // A growth may have overtaken the reply.
    if (isShown()) useLive.setState(({ log = state }) => ({ log }));
  } catch (error) {
    if (isShown() && getState().sidecarUp) tellFailure(error);
  }
}

async function takeIn() {
  const [growth, shown] = [pending, getState().replay];
  pending = undefined;
  if (!growth || !shown) return;
  await growReplay(
    shown,
    async (replay) => withChangedLots(await loadGrowth(host, replay, growth.header, growth), growth.lots),
    (before, grown) => carryOver(before, grown, growth),
  );
  const { replay } = getState();
  if (replay?.lineage !== shown.lineage) return;
  if (replayTitle(replay.header) !== replayTitle(shown.header)) host.setTitle(replayTitle(replay.header));
  placeEdits(replay, growth.from);
}

/** At the live edge the user moves on with the log. Anywhere else they stay where they are. */
function carryOver(before: Replay, grown: Replay, { from, state: log }: Growth): Partial<State> {
  const state = getState();
  const { source, mark } = state;
  const atEdge = isAtEdge(state);
  const gained = atEdge ? [] : stepsGained(before, grown, from).map((step) => identityOf(grown, step));
  useLive.setState(({ missed, returned }) =>
    gained.length ? { log, missed: new Set([...(returned ? [] : missed), ...gained]), returned: false } : { log },
  );
  const markAgent = lensAfter(before, grown, mark?.agent);
  const sameMark = mark && grown.marks.find(({ agent, index }) => agent === markAgent && index === mark.index);
  const path = grown.header.session?.path;
  return {
    playhead: atEdge ? grown.steps.length : (sameMark?.step ?? playheadAfter(before, grown, from, state.playhead)),
    mark: sameMark,
    lens: lensAfter(before, grown, state.lens),
    // A log that has moved is opened from its new place after a reload.
    ...(source?.kind === 'log' && path && path !== before.header.session?.path && { source: { ...source, path } }),
  };
}
