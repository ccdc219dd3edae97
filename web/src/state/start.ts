import { throttled } from '../pacing.ts';
import { onProgress } from './assistant/asking.ts';
import { followReplay, refreshOverview } from './assistant/conversations.ts';
import { onFilesChanged } from './assistant/creating.ts';
import { explain, openAssistant } from './assistant/draft.ts';
import { reveal } from './files.ts';
import { host } from './host.ts';
import { followLogs, goLive, onGrown } from './live.ts';
import { onSidecar, show } from './opening.ts';
import { goToStep, showAgent } from './panels.ts';
import { runClock } from './player.ts';
import { onEvaluating, refreshEvaluation } from './review/evaluating.ts';
import { showFinding, showReview, withReport } from './review/findings.ts';
import { followReview, refreshReviewNow } from './review/report.ts';
import { getReview } from './review/store.ts';
import { followWalkInViewer, onWalking } from './review/walking.ts';
import { library, relistSessions, showLatest, visitLink } from './sessions.ts';
import { share } from './sharing.ts';
import { getState, type State, setState, useStore } from './store.ts';
import { whenOpen } from './when-open.ts';

/** Browsers refuse to rewrite the address more than about ten times a second. */
const REMEMBER_EVERY_MS = 150;
/** Each report has the editor redraw its marks, and may have it open a file. */
const REPORT_EVERY_MS = 120;

/** Ties the store to the host and opens what the page is for. */
export function start() {
  followHost();
  followReplay();
  followLogs();
  followReview();
  followWalkInViewer();
  rememberPage();
  if (host.reportPlayhead) reportPlayhead();
  runClock();
  if (host.initial.link) visitLink(host.initial.link);
  else if (host.initial.source) show(host.initial);
  else showLatest();
}

function followHost() {
  host.subscribe((event) => {
    switch (event.type) {
      case 'sidecar':
        relistSessions(event.up);
        return onSidecar(event.up);
      case 'activeFile':
        return setState({ activePath: event.path });
      case 'show':
        return event.state.link ? visitLink(event.state.link) : show(event.state);
      case 'grown':
        return onGrown(event.growth);
      case 'goLive':
        return whenOpen(goLive);
      case 'showAgent':
        return whenOpen(() => showAgent(event.agent));
      case 'sessionsChanged':
        return library.onChanged(event.changes);
      case 'indexing':
        return library.onIndexing(event.progress);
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
        if (getReview().evaluation) refreshEvaluation();
        return refreshOverview();
      case 'reviewChanged':
        return refreshReviewNow();
      case 'showReview':
        return whenOpen(() => withReport(() => (event.finding ? showFinding(event.finding) : showReview('findings'))));
      case 'walking':
        return onWalking(event.path);
      case 'evaluate':
        return whenOpen(() => showReview('evaluation'));
      case 'share':
        return whenOpen(share);
      case 'evaluating':
        return onEvaluating(event.progress);
      case 'filesChanged':
        return onFilesChanged(event.paths);
    }
  });
}

function rememberPage() {
  const remember = throttled(REMEMBER_EVERY_MS, () => {
    const { source, replay, playhead, view } = getState();
    // The end is remembered as such, since the log may grow.
    if (replay) host.remember({ source, playhead: playhead < replay.steps.length ? playhead : undefined, view });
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
