import type { Step, StepMark } from '@nightwalk/schema';
import { positionOf } from '../playback/queries.ts';
import type { Lens } from '../playback/timeline.ts';
import { stepName } from '../run/caption.ts';
import { landmarksOf, stopAt } from '../run/landmarks.ts';
import { type Direction, moveBy, nextMark, nextSpeed, nextStop, stepMs, stepsPerTick } from '../run/transport.ts';
import { t } from '../text/strings.ts';
import { getState, type State, setState, tell, useStore } from './store.ts';

/** The playhead of the step or the mark that the caption speaks of. */
export function shownPlayhead({ replay, playhead, mark, lens }: State): number {
  return replay && !mark ? stopAt(replay, playhead, lens) : playhead;
}

export function seek(playhead: number, mark?: StepMark) {
  const end = getState().replay?.steps.length ?? 0;
  setState({ playhead: Math.max(0, Math.min(playhead, end)), mark, playing: false });
}

export function seekMark(mark: StepMark) {
  seek(mark.step, mark);
}

/** Goes to just after a step. A lens that would hide it comes off. */
export function seekStep(wanted: Pick<Step, 'agent' | 'seq'>) {
  const { replay, lens } = getState();
  const index = replay ? positionOf(replay, wanted) : -1;
  if (index < 0) return tell(t.deck.noSuchStep(stepName(wanted)));
  if (lens !== wanted.agent) setLens(undefined);
  seek(index + 1);
}

export function stepBy(count: number) {
  seek(moveBy(landmarks()?.steps ?? [], shownPlayhead(getState()), count));
}

export function jumpTo(kind: 'edits' | 'failures', direction: Direction) {
  const stop = nextStop(landmarks()?.[kind] ?? [], shownPlayhead(getState()), direction);
  if (stop !== undefined) seek(stop);
  else tell(t.deck.nothingToJumpTo[kind]);
}

export function jumpToMark(direction: Direction) {
  const { playhead, mark } = getState();
  const next = nextMark(landmarks()?.marks ?? [], playhead, mark, direction);
  if (next) seekMark(next);
  else tell(t.deck.nothingToJumpTo.marks);
}

/** From the last step, playing starts over. */
export function togglePlay() {
  const { playing, playhead } = getState();
  const last = landmarks()?.steps.at(-1);
  if (playing || last === undefined) setState({ playing: false });
  else setState({ playing: true, mark: undefined, playhead: playhead >= last ? 0 : playhead });
}

export function changeSpeed(direction: Direction) {
  setState(({ speed }) => ({ speed: nextSpeed(speed, direction) }));
}

export function setLens(lens: Lens) {
  setState({ lens, mark: undefined });
}

/** Moves the playhead while the replay plays and the page is visible. At other times no timer exists. */
export function runClock() {
  let timer: number | undefined;
  const restart = () => {
    clearInterval(timer);
    const { playing, speed } = getState();
    if (!playing || document.hidden) return;
    const stride = stepsPerTick(stepMs(speed));
    timer = setInterval(() => advance(stride), stride * stepMs(speed));
  };
  document.addEventListener('visibilitychange', restart);
  useStore.subscribe((now, before) => {
    if (now.playing !== before.playing || now.speed !== before.speed) restart();
  });
}

function advance(count: number) {
  const stops = landmarks()?.steps ?? [];
  const playhead = moveBy(stops, getState().playhead, count);
  setState({ playhead, playing: playhead < (stops.at(-1) ?? 0) });
}

function landmarks() {
  const { replay, lens } = getState();
  return replay && landmarksOf(replay, lens);
}
