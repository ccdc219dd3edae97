import type { ReplayId, ReviewReport } from '@nightwalk/schema';
import { latestOnly } from '../../pacing.ts';
import { rank } from '../../run/findings.ts';
import { messageOf } from '../../text/plain.ts';
import { host, isExport } from '../host.ts';
import { getState, useStore } from '../store.ts';
import { refreshEvaluation } from './evaluating.ts';
import { getReview, NO_REVIEW, setReview, showsReview } from './store.ts';

/** A log that is being written grows many times a second, and each review reads all of it: a slow one earns a longer rest. */
const LEAST_REST_MS = 500;
const REST_PER_WORK = 3;

/** Keeps the review in step with the replay on show. */
export function followReview() {
  useStore.subscribe((now, before) => {
    const { replay } = now;
    if (getReview().marking && !showsReview(now)) setReview({ marking: false });
    if (replay === before.replay) return;
    if (!replay || !before.replay) setReview(NO_REVIEW);
    if (!replay?.header.session) return;
    if (replay.lineage === before.replay?.lineage) refreshReview();
    else refreshReviewNow();
  });
}

const refreshes = latestOnly();
let endRest = () => {};

function rest(ms: number): Promise<void> {
  return new Promise((resume) => {
    endRest = resume;
    setTimeout(resume, ms);
  });
}

/** For a change that the user made, and waits to see. */
export function refreshReviewNow() {
  refreshReview();
  endRest();
}

function refreshReview() {
  refreshes(async () => {
    const { replay } = getState();
    const began = performance.now();
    await askForReport((replay) => host.request('nightwalk/ui/review', { replay })).catch((error) => {
      if (getState().replay === replay) setReview({ failure: messageOf(error) });
    });
    // An export has that section only if it holds a report.
    if (getReview().evaluation || isExport) await refreshEvaluation();
    await rest(Math.max(LEAST_REST_MS, (performance.now() - began) * REST_PER_WORK));
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** Runs a job once the reports that were asked for have come. */
export function whenReviewed(job: () => void) {
  queue.then(job);
}

/** Sends a request that is answered with the report, and shows that. They go one at a time, so the newest stays. */
export function askForReport(ask: (replay: ReplayId) => Promise<ReviewReport>): Promise<void> {
  const { header, lineage } = getState().replay ?? {};
  if (!header?.session) return Promise.resolve();
  const isOnShow = () => getState().replay?.lineage === lineage;
  const answered = queue.then(async () => {
    if (!isOnShow()) return;
    const report = await ask(header.replay);
    const scope = report.scope && (await host.request('nightwalk/ui/scope', { replay: header.replay }));
    if (!isOnShow()) return;
    const { chosen, ...known } = getReview();
    const standing = keptIfEqual(known.standing, rank(report.findings));
    setReview({
      report,
      standing,
      scope: keptIfEqual(known.scope, scope),
      failure: undefined,
      ...(chosen !== undefined && !standing.some(({ id }) => id === chosen) && { chosen: undefined, detailed: false }),
    });
  });
  queue = answered.catch(() => {});
  return answered;
}

/** The map is drawn again for new findings, and builds its layers again for a new scope. */
function keptIfEqual<T>(known: T, fresh: T): T {
  return JSON.stringify(fresh) === JSON.stringify(known) ? known : fresh;
}
