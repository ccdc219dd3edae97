import { dice } from '../../web/src/playback/made-up.ts';
import { type Call, edit, failing, read, run, search } from '../support/made-up-log.ts';
import type { Tree } from './workloads.ts';

const STEPS_PER_TASK = 50;
const FILES_PER_TASK = 24;

/** A session that searches, reads, edits and tests in one neighbourhood of the tree after another. */
export function wander(tree: Tree, steps: number): Call[] {
  const roll = dice(1);
  let neighbourhood = 0;
  const anyFile = () => tree[neighbourhood + roll(FILES_PER_TASK)];
  return Array.from({ length: steps }, (_, step) => {
    if (step % STEPS_PER_TASK === 0) neighbourhood = roll(tree.length - FILES_PER_TASK);
    const [path, lines] = anyFile();
    const line = 1 + roll(Math.max(1, lines));
    const luck = roll(100);
    if (luck < 10) return search([path, anyFile()[0], anyFile()[0]]);
    if (luck < 60) return read(path, line, Math.max(line, Math.min(lines, line + 60)));
    if (luck < 72) return edit(path, line);
    if (luck < 73) return failing(edit(path, line));
    return luck < 76 ? failing(run('make test')) : run('make test');
  });
}
