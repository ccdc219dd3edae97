import type { EvaluationProgress, ReplayId } from '@nightwalk/schema';
import { messageOf } from '../../text/plain.ts';
import { host } from '../host.ts';
import { getState } from '../store.ts';
import { getReview, type Review, setReview } from './store.ts';

/** Reads what is stored. It sends nothing to a model. */
export function refreshEvaluation() {
  const known = getReview().evaluation;
  return forReplay(async (replay) => {
    const evaluation = await host.request('nightwalk/ui/evaluation', { replay });
    // An evaluation that has ended meanwhile is newer than what was read.
    return getReview().evaluation === known ? { evaluation } : {};
  });
}

export async function evaluate() {
  if (getReview().evaluating) return;
  setReview({ evaluating: {}, ending: undefined, detailed: false });
  await forReplay(
    async (replay) => {
      const { ending, ...evaluation } = await host.request('nightwalk/ui/evaluate', { replay });
      return { evaluation, ending };
    },
    { evaluating: undefined },
  );
}

export function stopEvaluation() {
  return forReplay(async (replay) => {
    await host.request('nightwalk/ui/stopEvaluation', { replay });
    return {};
  });
}

export function onEvaluating(progress: EvaluationProgress) {
  if (getReview().evaluating && progress.replay === getState().replay?.header.replay)
    setReview({ evaluating: progress });
}

/** Applies a job's outcome, and `after` whatever that is, unless another session is on show by then. */
async function forReplay(job: (replay: ReplayId) => Promise<Partial<Review>>, after: Partial<Review> = {}) {
  const { replay } = getState();
  if (!replay) return;
  const change = await job(replay.header.replay).catch(
    (error): Partial<Review> => ({ ending: { kind: 'failed', message: messageOf(error), settings: false } }),
  );
  if (getState().replay?.header.session?.key === replay.header.session?.key) setReview({ ...change, ...after });
}
