import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BINARY } from '../support/binary.ts';
import { Scratch } from '../support/scratch.ts';

const ROUNDS = 5;

type Command = string[];
type Target = { atMost: number } | { atLeast: number };
export type Cost = { seconds: number; megabytes: number };

/** What a section works with: a scratch home, a stopwatch and the report. */
export class Bench {
  readonly scratch = new Scratch();
  missed = false;

  /** A figure with no target is context for the others. */
  report(name: string, figure: number, unit: string, target?: Target): void {
    const line = `  ${name.padEnd(52)}${String(Number.isInteger(figure) ? figure : Number(figure.toPrecision(3))).padStart(8)} ${unit.padEnd(8)}`;
    if (!target) {
      console.log(line.trimEnd());
      return;
    }
    const [bound, met] =
      'atMost' in target
        ? [`at most ${target.atMost}`, figure <= target.atMost]
        : [`at least ${target.atLeast}`, figure >= target.atLeast];
    console.log(`${line}${bound.padEnd(17)}${met ? 'ok' : 'MISSED'}`);
    this.missed ||= !met;
  }

  /** What the binary writes. */
  json(...args: string[]) {
    return JSON.parse(execFileSync(BINARY, args, { env: this.scratch.env, encoding: 'utf8', maxBuffer: 2 ** 29 }));
  }

  /**
   * The median time and the greatest peak memory of each command. They take turns, so that a busy machine slows them
   * alike, and a first round warms the file cache.
   */
  race(...commands: Command[]): Cost[] {
    const rounds = Array.from({ length: 1 + ROUNDS }, () => commands.map((command) => this.#run(command))).slice(1);
    return commands.map((_, index) => {
      const costs = rounds.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds);
      return { seconds: costs[ROUNDS >> 1].seconds, megabytes: Math.max(...costs.map((cost) => cost.megabytes)) };
    });
  }

  #run(command: Command): Cost {
    const usage = join(this.scratch.root, 'usage');
    const isMac = process.platform === 'darwin';
    const start = performance.now();
    execFileSync('/usr/bin/time', [isMac ? '-l' : '-v', '-o', usage, ...command], {
      env: this.scratch.env,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const seconds = (performance.now() - start) / 1000;
    // Both print one such line: macOS in bytes, GNU in kibibytes.
    const peak = readFileSync(usage, 'utf8')
      .match(/.*maximum resident set size.*/i)?.[0]
      .match(/\d+/)?.[0];
    return { seconds, megabytes: (Number(peak) * (isMac ? 1 : 1024)) / 1e6 };
  }
}
