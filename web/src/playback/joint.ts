// Two sessions as one replay, so that one map can show both. A map has one playhead, and a comparison has two.
import type { Step, StepTarget } from '@nightwalk/schema';
import type { Replay } from './replay.ts';

/** The left session or the right one. In a joint replay, each is one agent, its subagents included. */
export type Side = 0 | 1;
export type Pair<T> = readonly [T, T];
export const SIDES: Pair<Side> = [0, 1];

export const mapPair = <T, U>([left, right]: Pair<T>, make: (item: T, side: Side) => U): Pair<U> => [
  make(left, 0),
  make(right, 1),
];

/** A way for two playheads to move, on which their sum says where both are. */
export interface Course {
  through: Pair<number>;
  /** The side that moves, and whose lines a file shows if both touched it. */
  lead: Side;
  /** Both move on from `through`, step for step. */
  together: boolean;
}

/** The replays must have the same lots. Every course has all steps of both, so no tower moves for another course. */
export function joinReplays(replays: Pair<Replay>, course: Course): Replay {
  const led = replays[course.lead];
  const leadFiles = filesTouchedIn(led);
  const steps = mapPair(replays, (replay, side) =>
    replay.steps.map(({ outside: _, ...step }): Step => {
      const targets = side === course.lead ? step.targets : step.targets?.map((one) => yielding(one, led, leadFiles));
      return { ...step, agent: side, targets };
    }),
  );
  return { ...replays[0], isJoint: true, steps: inOrder(steps, course), marks: [] };
}

function inOrder([left, right]: Pair<Step[]>, { through: [leftDone, rightDone], lead, together }: Course): Step[] {
  const [leftPast, leftRest] = [left.slice(0, leftDone), left.slice(leftDone)];
  const [rightPast, rightRest] = [right.slice(0, rightDone), right.slice(rightDone)];
  if (!together) return lead === 0 ? rightPast.concat(left, rightRest) : leftPast.concat(right, leftRest);
  const longer = leftRest.length > rightRest.length ? leftRest : rightRest;
  const inTurn = longer.flatMap((_, at) => [leftRest[at] ?? [], rightRest[at] ?? []].flat());
  return leftPast.concat(rightPast, inTurn);
}

/** Each session worked on its own copy of a file, so one's lines and deletions say nothing of the other's. */
function yielding(target: StepTarget, { files }: Replay, leadFiles: ReadonlySet<number>): StepTarget {
  const { file, touch, weak, from = '' } = target;
  return leadFiles.has(file) || leadFiles.has(files.idOf.get(from) ?? -1) ? { file, touch, weak } : target;
}

function filesTouchedIn({ steps }: Replay): Set<number> {
  return new Set(steps.flatMap(({ targets = [] }) => targets.map(({ file }) => file)));
}
