import { visitsOf } from '../playback/queries.ts';
import type { Replay } from '../playback/replay.ts';
import { TOUCH_LEVEL } from '../playback/spans.ts';
import { isFailure, type Lens } from '../playback/timeline.ts';
import { type Caption, captionOf, describeContact } from './caption.ts';
import { outsideFilesOf } from './file-list.ts';

export interface FileHistory {
  /** For each visit of the whole session, the playhead at which it is the current step. */
  playheads: number[];
  /** What a visit did to this one file. */
  captionAt(visit: number): Caption | undefined;
}

export function historyOf(replay: Replay, path: string, lens: Lens): FileHistory {
  const file = replay.files.idOf.get(path);
  const indices =
    file === undefined
      ? (outsideFilesOf(replay, lens).get(path)?.steps ?? [])
      : visitsOf(replay, file, lens).map((visit) => visit.index);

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
      tone: isFailure(step) ? 'failure' : deepest.touch === 'hit' ? 'search' : deepest.touch,
      verb,
      subject: detail,
      detail: whole.isPath ? undefined : whole.subject,
      flags: 'weak' in deepest && deepest.weak ? [...flags, 'guess'] : flags,
    };
  }

  return { playheads: indices.map((index) => index + 1), captionAt };
}
