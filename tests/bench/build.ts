import { join } from 'node:path';
import { BINARY } from '../support/binary.ts';
import type { Bench } from './bench.ts';
import { monorepo, type Tree, writeTree } from './workloads.ts';

const FILES = 100_000;

/** `nightwalk build` beside ripgrep counting the same lines. One flat folder is the worst case for seating. */
export function build(bench: Bench): void {
  const packages = monorepo(FILES);
  const flat: Tree = packages.map(([, lines], index) => [`${index}.txt`, lines]);
  for (const [name, tree] of Object.entries({ monorepo: packages, 'one folder': flat })) {
    const root = join(bench.scratch.root, name);
    writeTree(root, tree);
    const [ours, rg] = bench.race([BINARY, 'build', root], ['rg', '--hidden', '-g', '!.git', '-c', '^', root]);
    bench.report(`${name}: files mapped`, bench.json('build', root).files.length, '', { atLeast: FILES });
    bench.report(`${name}: rg`, rg.seconds, 's');
    bench.report(`${name}: build`, ours.seconds, 's');
    bench.report(`${name}: build beside rg`, ours.seconds / rg.seconds, '×', { atMost: 0.7 });
    bench.report(`${name}: peak memory`, ours.megabytes, 'MB', { atMost: 150 });
  }
}
