import type { StepTarget } from '@nightwalk/schema';
import type { FileState } from '../playback/file-state.ts';
import { fileAt, visitsOf } from '../playback/queries.ts';
import type { Replay } from '../playback/replay.ts';
import { paint, type Span, TOUCH_LEVEL } from '../playback/spans.ts';
import { isFailure, type Lens } from '../playback/timeline.ts';
import { type Caption, captionOf, describeContact } from './caption.ts';
import { outsideFilesOf } from './file-list.ts';

export interface FileHistory {
  /** For each visit of the whole session, the playhead at which it is the current step. */
  playheads: number[];
  /** What a visit did to this one file. */
  captionAt(visit: number): Caption | undefined;
  /** The lines that a visit touched, in the file as it was then. */
  linesAt(visit: number): Pick<FileState, 'spans' | 'length'>;
  /** The first playhead at which a read or an edit has not named its lines, so that more may be known than is lit. */
  vagueFrom: number;
}

export function historyOf(replay: Replay, path: string, lens: Lens): FileHistory {
  const file = replay.files.idOf.get(path);
  const visits = file === undefined ? [] : visitsOf(replay, file, lens);
  const indices = outsideFilesOf(replay, lens).get(path)?.steps ?? visits.map((visit) => visit.index);

  function captionAt(visit: number): Caption | undefined {
    const step = replay.steps[indices[visit] ?? -1];
    if (!step) return undefined;
    const whole = captionOf(replay, step);
    const contacts = [
      ...(step.targets ?? []).filter((target) => target.file === file),
      ...(step.outside ?? []).filter((outside) => outside.path === path),
    ];
    const [deepest] = contacts.sort((a, b) => TOUCH_LEVEL[b.touch] - TOUCH_LEVEL[a.touch]);
    if (!deepest) return { ...whole, subject: '', isPath: false, detail: undefined };
    const { verb, detail = '' } = describeContact(deepest);
    const flags = whole.flags.filter((flag) => flag !== 'guess');
    return {
      name: whole.name,
      agent: whole.agent,
      tone: isFailure(step) ? 'failure' : deepest.touch === 'hit' ? 'search' : deepest.touch,
      verb,
      subject: detail,
      detail: whole.isPath ? undefined : whole.subject,
      flags: 'weak' in deepest && deepest.weak ? [...flags, 'guess'] : flags,
    };
  }

  function linesAt(visit: number) {
    const { index = 0, targets = [] } = visits[visit] ?? {};
    const length = file === undefined ? 0 : fileAt(replay, file, index + 1).length;
    const spans = targets.reduce<readonly Span[]>(
      (lit, { touch, weak = false, whole, lines = [] }) =>
        paint(lit, whole ? [[1, length]] : lines, { touch, guess: weak }),
      [],
    );
    return { spans, length };
  }

  const vague = visits.find(({ targets }) => targets.some(isVague));
  const vagueFrom = (vague?.index ?? Number.POSITIVE_INFINITY) + 1;
  return { playheads: indices.map((index) => index + 1), captionAt, linesAt, vagueFrom };
}

const isVague = ({ touch, change = 'modify', whole, lines, splices }: StepTarget) =>
  touch !== 'hit' && change === 'modify' && !whole && !lines && !splices;
