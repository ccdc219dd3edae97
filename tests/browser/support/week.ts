// Made-up sessions, dated from today.
import { join } from 'node:path';
import type { Scratch } from '../../support/scratch.ts';
import { ScriptedLog } from './scripted-log.ts';

/** The first moments of a day, so that today's are past and no longer running. */
function daysAgo(days: number, seconds: number): number {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - days, 0, 0, seconds).getTime();
}

/** Three sessions in `repo`, one of them in a worktree, and two in another project, one of them empty. */
export function addWeek(scratch: Scratch, repo: string): void {
  const grove = join(scratch.home, 'grove');
  const logs = [
    new ScriptedLog(repo, 'round')
      .at(daysAgo(0, 2))
      .onBranch('main')
      .prompt('Round the totals')
      .read('orchard/util/money.py')
      .say('The invoices need half-even rounding, so I will add a helper.')
      .create('orchard/util/rounding.py', 'def round_total(): ...\n')
      .run('pytest', '3 passed in 0.1s'),
    new ScriptedLog(join(repo, '.claude/worktrees/frost'), 'frost')
      .at(daysAgo(0, 1))
      .onBranch('frost-alarm')
      .prompt('Guard against frost')
      .fail('pytest', '1 failed in 0.1s')
      .read('orchard/util/money.py'),
    new ScriptedLog(repo, 'apples').at(daysAgo(12, 0)).prompt('整理苹果的品种').run('ls').run('pwd'),
    new ScriptedLog(grove, 'pears').at(daysAgo(1, 2)).prompt('Prune the pears').run('grep "<b>" OR *'),
    new ScriptedLog(grove, 'question').at(daysAgo(1, 1)).prompt('Just a question').say('An answer.'),
  ];
  for (const log of logs) log.save(scratch);
}

/** Many sessions of one day. The oldest is empty. */
export function addCrowd(scratch: Pick<Scratch, 'write'>, repo: string, count: number): void {
  for (let number = 0; number < count; number++) {
    const log = new ScriptedLog(repo, `crowd-${number}`).at(daysAgo(3, number)).prompt(`Chore ${number}`).say('Yes.');
    for (let call = 0; call < (number && 30); call++) log.run(`grep -n pear${call} README.md | head`);
    log.save(scratch);
  }
}
