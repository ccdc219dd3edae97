// Replays for tests.
import type { Root, Step, StepTarget } from '@nightwalk/schema';
import { assembleReplay, type Replay } from './replay.ts';

export type MadeUpStep = Partial<Step> | StepTarget;

/** `files` gives each path's length. A bare target stands for a step of the main agent with that one target. */
export function madeUpReplay(
  files: Record<string, number>,
  steps: MadeUpStep[] = [],
  { ghosts = [], state = 'trusted' }: { ghosts?: number[]; state?: Root['state'] } = {},
): Replay {
  const paths = Object.keys(files).map((path) => path.split('/'));
  const folders = [...new Set(['', ...paths.flatMap((names) => names.map((_, at) => names.slice(0, at).join('/')))])];
  const side = Math.ceil(Math.sqrt(paths.length));
  const everywhere = (value: number) => folders.map(() => value);
  const root = { state, name: 'made-up', partial: false };
  const whole = (step: MadeUpStep, seq: number): Step => ({
    ...{ agent: 0, seq, tool: 'Tool', action: 'other', summary: '', outcome: 'ok' },
    ...('file' in step ? { targets: [step] } : step),
  });
  return assembleReplay({
    header: { replay: 0, root, agents: [], problems: [], dirCount: 0, lotCount: 0, stepCount: 0 },
    dirs: [{ path: folders, x: everywhere(0), z: everywhere(0), w: everywhere(side), d: everywhere(side) }],
    lots: [
      {
        name: paths.map((names) => names.at(-1) ?? ''),
        dir: paths.map((names) => folders.indexOf(names.slice(0, -1).join('/'))),
        lines: Object.values(files),
        x: paths.map((_, file) => (file % side) + 0.5),
        z: paths.map((_, file) => Math.floor(file / side) + 0.5),
        size: paths.map(() => 1),
        ghosts,
      },
    ],
    steps: [{ steps: steps.map(whole), marks: [] }],
  });
}

/** Whole numbers below a limit, the same ones for the same seed. */
export function dice(seed: number): (limit: number) => number {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}
