/** Runs one job at a time. Of those that come meanwhile, only the newest runs next. */
export function latestOnly(): (job: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | undefined;
  let busy = false;
  const runNext = () => {
    const job = waiting;
    waiting = undefined;
    busy = job !== undefined;
    job?.().finally(runNext);
  };
  return (job) => {
    waiting = job;
    if (!busy) runNext();
  };
}

/** Runs `job` at once, and then once more after each rest during which it was asked for again. */
export function throttled(restMs: number, job: () => void): () => void {
  let resting = false;
  let owed = false;
  const run = () => {
    owed = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (owed) run();
    }, restMs);
    job();
  };
  return run;
}
