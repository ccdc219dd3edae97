import { onProgress } from './assistant/asking.ts';
import { followReplay, refreshOverview } from './assistant/conversations.ts';
import { onFilesChanged } from './assistant/creating.ts';
import { explain, openAssistant } from './assistant/draft.ts';
import { reveal } from './files.ts';
import { host } from './host.ts';
import { throttled } from './latest.ts';
import { onSidecar, show } from './opening.ts';
import { goToStep } from './panels.ts';
import { runClock } from './player.ts';
import { listSessions, sourceOf, useSessions } from './sessions.ts';
import { getState, type State, setState, useStore, WIDE } from './store.ts';

/** Browsers refuse to rewrite the address more than about ten times a second. */
const REMEMBER_EVERY_MS = 150;
/** Each report has the editor redraw its marks, and may have it open a file. */
const REPORT_EVERY_MS = 120;

/** Ties the store to the host and opens what the page is for. */
export function start() {
  followHost();
  followReplay();
  rememberPage();
  if (host.reportPlayhead) reportPlayhead();
  runClock();
  if (host.initial.source) show(host.initial);
  else showLatest();
}

function followHost() {
  /** What the editor asks for at once after an opening, while the pages are still coming. */
  const errands: (() => void)[] = [];
  const runErrands = () => {
    if (!getState().replay) return;
    // By the next frame, the map of a replay that has just arrived exists.
    for (const errand of errands.splice(0)) requestAnimationFrame(errand);
  };
  const whenOpen = (errand: () => void) => {
    errands.push(errand);
    runErrands();
  };
  useStore.subscribe(runErrands);

  host.subscribe((event) => {
    switch (event.type) {
      case 'sidecar':
        return onSidecar(event.up);
      case 'activeFile':
        return setState({ activePath: event.path });
      case 'show':
        return show(event.state);
      case 'reveal':
        return whenOpen(() => reveal(event.path));
      case 'goToStep':
        return whenOpen(() => goToStep(event, event.path));
      case 'explain':
        return whenOpen(() => (event.about ? explain(event.about) : openAssistant()));
      case 'followFiles':
        return setState({ followingFiles: event.on });
      case 'answering':
        return onProgress(event.progress);
      case 'modelChanged':
        return refreshOverview();
      case 'filesChanged':
        return onFilesChanged(event.paths);
    }
  });
}

function rememberPage() {
  const remember = throttled(REMEMBER_EVERY_MS, () => {
    const { source, replay, playhead, view } = getState();
    if (replay) host.remember({ source, playhead, view });
  });
  useStore.subscribe((now, before) => {
    // Rewriting the address is dear, so a drag does it once, where it ends.
    if (now.replay && !now.scrubbing && differ(now, before, ['replay', 'playhead', 'view', 'scrubbing'])) remember();
  });
}

function reportPlayhead() {
  const report = throttled(REPORT_EVERY_MS, () => {
    const { replay, playhead, lens } = getState();
    if (replay) host.reportPlayhead?.({ replay: replay.header.replay, played: playhead, agent: lens });
  });
  useStore.subscribe((now, before) => {
    if (differ(now, before, ['replay', 'playhead', 'lens'])) report();
  });
}

const differ = (a: State, b: State, keys: (keyof State)[]) => keys.some((key) => a[key] !== b[key]);

/** With nothing named, the page opens the newest session, or the demo when there is none. */
function showLatest() {
  setState({ railOpen: WIDE.matches });
  const stop = useSessions.subscribe(({ sessions }) => {
    if (!sessions) return;
    stop();
    if (!getState().source) show({ source: sessions[0] ? sourceOf(sessions[0]) : { kind: 'demo' } });
  });
  listSessions();
}
