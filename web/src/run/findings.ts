import type { Finding, ReviewFile } from '@nightwalk/schema';
import type { Pin } from '../scene/annotations.ts';
import type { Axis } from './axis.ts';

/** A finding that was not dismissed. Its rank, from 1, is its name on the map, on the deck and in the list. */
export interface Ranked extends Finding {
  rank: number;
}

export function rank(findings: readonly Finding[]): Ranked[] {
  return findings.filter(({ dismissed }) => !dismissed).map((finding, index) => ({ ...finding, rank: index + 1 }));
}

/** The chosen finding is pinned to all its files. Each other takes the weightiest that no graver one has. */
export function pinsOf(findings: readonly Ranked[], chosen: string | undefined): Pin[] {
  const pins = new Map<string, Pin>();
  const pin = ({ id: finding, rank, severity }: Ranked, path: string, from: number) =>
    pins.set(path, { finding, rank, severity, path, from });
  const first = findings.find(({ id }) => id === chosen);
  if (first) for (const path of first.paths) pin(first, path, 0);
  for (const finding of findings) {
    const free = finding.evidence.find(({ path }) => path !== undefined && !pins.has(path));
    if (free?.path !== undefined) pin(finding, free.path, free.position + 1);
  }
  return [...pins.values()];
}

/** The middle of a step's stretch of the axis. */
export const placeOfStep = ({ places }: Axis, position: number) =>
  ((places[position] ?? 1) + (places[position + 1] ?? 1)) / 2;

export interface Stack {
  /** That of its first finding, which is its gravest. */
  place: number;
  findings: [Ranked, ...Ranked[]];
}

/** Puts each finding at its weightiest step, or under a graver one that is nearer than `room`. From left to right. */
export function stackOnAxis(findings: readonly Ranked[], axis: Axis, room: number): Stack[] {
  const stacks: Stack[] = [];
  for (const finding of findings) {
    const place = placeOfStep(axis, finding.evidence[0]?.position ?? 0);
    const near = stacks.find((stack) => Math.abs(stack.place - place) < room);
    if (near) near.findings.push(finding);
    else stacks.push({ place, findings: [finding] });
  }
  return stacks.sort((a, b) => a.place - b.place);
}

export const isTicked = ({ tick }: ReviewFile) => tick === 'ticked';

/** The next file that waits for a tick. From the last, the walk goes round to those that were passed over. */
export function nextUnticked(files: readonly ReviewFile[], after?: string): ReviewFile | undefined {
  const from = files.findIndex(({ path }) => path === after) + 1;
  return [...files.slice(from), ...files.slice(0, from)].find((file) => !isTicked(file));
}
