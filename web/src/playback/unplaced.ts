// An edit by `sed -i` or the like does not say which lines it changed. The file's texts before and after it do.
import type { LineRange, Splice, StepTarget } from '@nightwalk/schema';
import { parseHunks } from '../text/diff.ts';
import type { Replay } from './replay.ts';

interface Edit {
  /** The step's position in `replay.steps`. */
  index: number;
  file: number;
}

export type Diffed = Edit & { hunks: string };

const isUnplaced = ({ touch, change = 'modify', whole, splices }: StepTarget) =>
  touch === 'edit' && change === 'modify' && !whole && !splices;

/** One of several edits that a step made to a file is left out, since the texts show only their sum. */
export function unplacedEdits({ steps }: Replay): Edit[] {
  return steps.flatMap(({ targets = [] }, index) => {
    if (!targets.some(isUnplaced)) return [];
    const edits = new Map<number, number>();
    for (const { file, touch } of targets) if (touch === 'edit') edits.set(file, (edits.get(file) ?? 0) + 1);
    return targets.flatMap((target) =>
      isUnplaced(target) && edits.get(target.file) === 1 ? { index, file: target.file } : [],
    );
  });
}

/** Gives each edit the lines and the splices of its diff. */
export function withDiffs(replay: Replay, diffs: readonly Diffed[]): Replay {
  const steps = [...replay.steps];
  for (const { index, file, hunks } of diffs) {
    const step = steps[index];
    if (!step) continue;
    const splices = splicesOf(hunks);
    const lines = splices.filter(({ added }) => added > 0).map(({ at, added }): LineRange => [at, at + added - 1]);
    const placed = { splices, lines: lines.length > 0 ? lines : undefined };
    const targets = step.targets?.map((own) => (own.file === file && isUnplaced(own) ? { ...own, ...placed } : own));
    steps[index] = { ...step, targets };
  }
  return { ...replay, steps };
}

function splicesOf(hunks: string): Splice[] {
  return parseHunks(hunks).flatMap((hunk) => {
    const kinds = hunk.map(({ kind }) => kind.charAt(0)).join('');
    return [...kinds.matchAll(/[ra]+/g)].map(({ index, 0: run }) => {
      const added = run.replaceAll('r', '').length;
      return { at: hunk[index]?.line ?? 1, removed: run.length - added, added };
    });
  });
}
