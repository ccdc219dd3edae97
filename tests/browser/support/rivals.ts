import type { Scratch } from '../../support/scratch.ts';
import { ScriptedLog } from './scripted-log.ts';

const rounding = (value: string) => `def round_total(total):\n    return ${value}\n`;

/** Two tries at one task, of six steps each. It gives their logs. */
export function addRivals(scratch: Scratch, repo: string): [string, string] {
  const first = new ScriptedLog(repo, 'first')
    .prompt('Round the totals')
    .read('orchard/util/money.py')
    .read('README.md')
    .read('Makefile')
    .create('orchard/util/rounding.py', rounding('round(total, 2)'))
    .create('NOTES.md', 'Totals are rounded.\n')
    .run('pytest', '3 passed in 0.1s');
  const second = new ScriptedLog(repo, 'second')
    .wait(60)
    .prompt('Round with decimals')
    .read('orchard/util/money.py')
    .create('orchard/util/rounding.py', rounding('Decimal(total)  # <b>exact</b>'))
    .create('NOTES.md', 'Totals are rounded.\n')
    .run('echo "Totals are exact." >> README.md')
    .create('tests/test_rounding.py', 'assert round_total(1) == 1\n')
    .fail('pytest', '1 failed in 0.1s');
  return [first.save(scratch), second.save(scratch)];
}
