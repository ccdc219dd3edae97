import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { BINARY } from '../support/binary.ts';
import { edit, failing, madeUpLog, read, run } from '../support/made-up-log.ts';
import type { Bench } from './bench.ts';
import { writeLongLog } from './workloads.ts';

const FILES = 2000;
const COMMITS = 5000;
const EDITED = 40;

/** `review`, `compare` and `export` beside `trace` on logs of 200 MB, and `review` on a repository with imports and a history. */
export function review(bench: Bench): void {
  const log = join(bench.scratch.root, 'session.jsonl');
  for (const agent of ['claude', 'codex'] as const) {
    writeLongLog(agent, log, 200);
    const [trace, review, compare, share] = bench.race(
      [BINARY, 'trace', log],
      [BINARY, 'review', log],
      [BINARY, 'compare', log, log],
      [BINARY, 'export', log, '-o', join(bench.scratch.root, 'replay.html')],
    );
    bench.report(`${agent}: trace`, trace.seconds, 's');
    bench.report(`${agent}: review`, review.seconds, 's');
    bench.report(`${agent}: review beside trace`, review.seconds / trace.seconds, '×', { atMost: 1.5 });
    bench.report(`${agent}: compare with itself, beside trace`, compare.seconds / trace.seconds, '×');
    bench.report(`${agent}: export beside trace`, share.seconds / trace.seconds, '×');
  }

  const repo = repository(bench);
  const edited = Array.from({ length: EDITED }, (_, nth) => pathOf((nth * FILES) / EDITED));
  const calls = edited.flatMap((path) => [read(path, 1, 9), edit(path, 5), failing(run('npm test'))]);
  bench.scratch.write('session.jsonl', madeUpLog(repo, calls));
  const args = ['review', log, '--repo', repo, '--json'];
  const findings: { id: string; paths: string[] }[] = bench.json(...args).findings;
  for (const cause of ['imports', 'history']) {
    const neighbours = findings.find(({ id }) => id === `missed-neighbour:${cause}`)?.paths ?? [];
    bench.report(`neighbours found by ${cause}`, neighbours.length, '', { atLeast: EDITED });
  }
  const [cost] = bench.race([BINARY, ...args]);
  bench.report(`${FILES} files and ${COMMITS} commits`, cost.seconds, 's', { atMost: 1 });
}

function pathOf(file: number): string {
  const number = file % FILES;
  return `packages/p${number % 20}/src/d${number % 7}/part${number}.ts`;
}

/** It imports the next three. */
function textOf(file: number, version: number): string {
  const imports = [1, 2, 3].map((ahead) => `import { f${ahead} } from '../../../../${pathOf(file + ahead)}';\n`);
  return `${imports.join('')}// Version ${version}\n${'x = 1\n'.repeat(150)}`;
}

/** The first commit adds all files. Each later one changes four, far apart, of which the nearer are usual companions. */
function repository(bench: Bench): string {
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const commits = Array.from({ length: COMMITS }, (_, commit) => {
    const count = commit === 0 ? FILES : 4;
    const files = Array.from(
      { length: count },
      (_, nth) => (commit + nth * (commit === 0 ? 1 : FILES / 4 + 5)) % FILES,
    );
    const changes = files.map((file) => `M 644 inline ${pathOf(file)}\n${data(textOf(file, commit))}`);
    return `commit refs/heads/main\ncommitter bench <bench@example.com> ${1.5e9 + commit} +0000\n${data('Change')}${changes.join('')}`;
  });
  const repo = join(bench.scratch.root, 'repository');
  const git = (args: string[], input?: string) => execFileSync('git', args, { env: bench.scratch.env, input });
  git(['init', '-q', '-b', 'main', repo]);
  git(['-C', repo, 'fast-import', '--quiet'], commits.join(''));
  git(['-C', repo, 'repack', '-adfq']);
  git(['-C', repo, 'reset', '-q', '--hard']);
  return repo;
}
