import type { Outside, Step, StepTarget } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import { perLens } from '../playback/timeline.ts';
import { plain } from '../text/plain.ts';
import { t } from '../text/strings.ts';
import { type Tone, toneOf } from './histogram.ts';

export type Flag = keyof typeof t.caption.flags;

/** What a step did, in plain words: `#4` `Edited` `src/price.py` `lines 3–9`. */
export interface Caption extends Phrase {
  name: string;
  agent: number;
  tone: Tone | 'passed';
  flags: Flag[];
}

interface Phrase {
  verb: string;
  subject: string;
  isPath?: boolean;
  detail?: string;
}

/** The tools with which an agent comes back to a command that it left running. */
const POLLS = new Set(['write_stdin', 'wait', 'BashOutput', 'TaskOutput']);

/** A step's one name, everywhere. */
export function stepName({ agent, seq }: Pick<Step, 'agent' | 'seq'>): string {
  return agent === 0 ? `#${seq}` : `#a${agent}.${seq}`;
}

export function captionOf(replay: Replay, step: Step): Caption {
  const { verb, subject, isPath, detail } = phraseOf(replay, step);
  return {
    name: stepName(step),
    agent: step.agent,
    tone: toneOf(step) === 'verify' && step.check === 'passed' ? 'passed' : toneOf(step),
    verb: plain(verb),
    subject: plain(subject),
    isPath,
    detail: detail && plain(detail),
    flags: flagsOf(step),
  };
}

export function captionText({ name, verb, subject, detail, flags }: Caption): string {
  const notes = flags.map((flag) => `(${t.caption.flags[flag]})`);
  return [name, verb, subject, detail, ...notes].filter(Boolean).join(' ');
}

/** All that a filter can find a step by, in lower case. It is never shown, and so is spared the cleaning. */
export function searchTextOf(replay: Replay, step: Step): string {
  const { verb, subject } = phraseOf(replay, step);
  let text = `${stepName(step)} ${verb} ${subject} ${step.tool} ${step.summary}`;
  for (const flag of flagsOf(step)) text += ` ${t.caption.flags[flag]}`;
  for (const { file } of step.targets ?? []) text += ` ${replay.files.path[file]}`;
  for (const { path } of step.outside ?? []) text += ` ${path}`;
  return text.toLowerCase();
}

/** What a step did to one of its files. */
export function describeContact(contact: Omit<StepTarget, 'file'>): { verb: string; detail?: string } {
  const { touch, change = 'modify', lines, whole, fileLines, from } = contact;
  const verb = { edit: t.caption.change[change], read: t.caption.read, hit: t.caption.found }[touch];
  if (from !== undefined) return { verb, detail: t.caption.from(plain(from)) };
  if (change === 'delete') return { verb };
  const length = change === 'create' ? t.lineCount : t.caption.allLines;
  if (whole) return { verb, detail: fileLines ? length(fileLines) : t.caption.whole };
  return { verb, detail: lines?.length ? t.lines(lines) : undefined };
}

function phraseOf(replay: Replay, step: Step): Phrase {
  const subject = withoutIdleCd(step.summary, replay.header.session?.cwd);
  const launched = launchedBy(replay, step).map((agent) => replay.header.agents[agent]?.label);
  if (launched.length) return { verb: t.caption.launch, subject: launched.join(', ') };
  switch (step.action) {
    case 'edit':
    case 'read':
      return filePhrase(replay, step, step.action) ?? { verb: t.caption.run, subject };
    case 'verify':
      return { verb: t.caption.check[step.check ?? 'unknown'], subject };
    case 'search':
      return {
        verb: t.caption.search,
        subject,
        detail: step.targets?.length ? t.files(step.targets.length) : undefined,
      };
    case 'exec':
      return { verb: t.caption.run, subject };
    case 'other':
      return { verb: POLLS.has(step.tool) ? t.caption.poll : step.tool, subject: subject === step.tool ? '' : subject };
  }
}

/** Some agents start every command by going to where they already are, which would fill the caption. */
function withoutIdleCd(command: string, cwd: string | undefined): string {
  const [opening = '', , folder] = /^cd (["']?)(.+?)\1 && /.exec(command) ?? [];
  return folder === cwd ? command.slice(opening.length) : command;
}

function filePhrase({ files }: Replay, step: Step, touch: 'edit' | 'read'): Phrase | undefined {
  const pathOf = (place: StepTarget | Outside) => ('path' in place ? place.path : (files.path[place.file] ?? ''));
  const andMore = (count: number) => (count > 1 ? t.caption.andMore(count - 1) : undefined);

  const places = [...(step.targets ?? []), ...(step.outside ?? [])].filter((place) => place.touch === touch);
  if (places[0]) {
    const { verb, detail } = describeContact(places[0]);
    const alike = places.slice(1).every((place) => describeContact(place).verb === verb);
    const subject = pathOf(places[0]);
    return {
      verb: alike ? verb : t.caption.change.modify,
      subject,
      isPath: true,
      detail: andMore(places.length) ?? detail,
    };
  }

  const meant = step.attempted?.map((file) => files.path[file] ?? '') ?? [];
  if (meant[0]) return { verb: t.caption.tried[touch], subject: meant[0], isPath: true, detail: andMore(meant.length) };
  return step.outcome === 'ok' ? undefined : { verb: t.caption.tried[touch], subject: step.summary };
}

export function flagsOf({ action, check, outcome, targets = [], undone }: Step): Flag[] {
  const applies: Record<Flag, boolean> = {
    failed: outcome === 'failed' && check !== 'failed',
    checkFailed: check === 'failed' && action !== 'verify',
    checkPassed: check === 'passed' && action !== 'verify',
    interrupted: outcome === 'interrupted',
    running: outcome === 'running',
    // A check's verdict is read from its output, and stands without an exit code.
    unknown: outcome === 'unknown' && check !== 'passed' && check !== 'failed',
    guess: (action === 'edit' || action === 'read') && targets.some((own) => own.weak && own.touch === action),
    undone: undone === true,
  };
  return (Object.keys(applies) as Flag[]).filter((flag) => applies[flag]);
}

/** The subagents that a step launched, as indices into the header's agents. */
export function launchedBy(replay: Replay, step: Step): number[] {
  return replay.header.agents.length > 1 ? (launchesOf(replay, undefined).get(stepName(step)) ?? []) : [];
}

const launchesOf = perLens(({ header }) => {
  const launches = new Map<string, number[]>();
  header.agents.forEach(({ parent = 0, launchSeq }, agent) => {
    if (launchSeq === undefined) return;
    const name = stepName({ agent: parent, seq: launchSeq });
    launches.set(name, [...(launches.get(name) ?? []), agent]);
  });
  return launches;
});
