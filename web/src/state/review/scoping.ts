import { scopeTest, toggled } from '../../run/scope.ts';
import { host } from '../host.ts';
import { getState, tellFailure } from '../store.ts';
import { askForReport } from './report.ts';
import { getReview } from './store.ts';

/** `change` is given the patterns as they are when its turn comes. Rejects with the reason why one was refused. */
export function changeScope(change: (patterns: readonly string[]) => string[]): Promise<void> {
  return askForReport((replay) =>
    host.request('nightwalk/ui/setScope', { replay, patterns: change(getReview().scope?.patterns ?? []) }),
  );
}

/** Puts a folder or a file into the scope, or takes it out. */
export function toggleInScope(path: string) {
  const { replay } = getState();
  if (!replay) return;
  changeScope((patterns) => toggled(patterns, path, scopeTest(replay, getReview().scope)(path))).catch(tellFailure);
}
