/** Runs jobs one after the other. A job that fails does not hold up the next. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  run<T>(job: () => Promise<T>): Promise<T> {
    const result = this.last.then(job);
    this.last = result.catch(() => {});
    return result;
  }
}

/**
 * For a job that brings something up to date: however often it is asked for while it runs, as during a scrub, it runs
 * only once more.
 */
export function coalesced(job: () => Promise<void>, onError: (error: unknown) => void): () => void {
  const queue = new Queue();
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    queue
      .run(() => {
        waiting = false;
        return job();
      })
      .catch(onError);
  };
}
