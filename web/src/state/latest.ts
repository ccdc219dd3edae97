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
