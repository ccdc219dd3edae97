// Prints each figure beside its target, and exits with 1 when one is missed. Arguments name the sections to run.
import { cpus } from 'node:os';
import { assistant } from './assistant.ts';
import { Bench } from './bench.ts';
import { build } from './build.ts';
import { editor } from './editor.ts';
import { history } from './history.ts';
import { layout } from './layout.ts';
import { live } from './live.ts';
import { review } from './review.ts';
import { scene } from './scene.ts';
import { sessions } from './sessions.ts';
import { growth, trace } from './trace.ts';
import { ORIGIN } from './workloads.ts';

const SECTIONS: Record<string, (bench: Bench) => void | Promise<void>> = {
  trace,
  growth,
  layout,
  build,
  scene,
  sessions,
  live,
  history,
  assistant,
  review,
  editor,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(2);
}

console.log(`Inputs grow from ${ORIGIN}.\n${cpus().length} × ${cpus()[0]?.model}`);
for (const [name, section] of Object.entries(SECTIONS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n${name}`);
  const bench = new Bench();
  try {
    await section(bench);
  } finally {
    bench.scratch.remove();
  }
  if (bench.missed) process.exitCode = 1;
}
