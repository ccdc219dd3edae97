import type { LineMarks, LineRange, MarksParams, Standing } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import type { Lens } from '../playback/timeline.ts';
import { host } from './host.ts';

/** A file at a moment, for the browser's viewer. */
export interface Wanted {
  replay: Replay;
  /** Without one, the file that the agent is at. */
  path: string | undefined;
  /** Without it, today's text. */
  played: number | undefined;
  lens: Lens;
  /** Without them, what the last step read or wrote. */
  lines: LineRange | undefined;
}

export interface Shown {
  path: string;
  played: number | undefined;
  text: string;
  marked: LineRange[];
  gaps: LineRange[];
  marks: LineMarks | undefined;
  /** Absent for today's text. */
  standing?: Standing;
  truncated?: boolean;
}

/** Gives nothing while there is no file to follow yet. */
export async function fetchShown(wanted: Wanted): Promise<Shown | undefined> {
  const { replay, path, played, lens } = wanted;
  if (path !== undefined) return played === undefined ? fetchToday(wanted, path) : fetchPast(wanted, path, played);
  const at = { replay: replay.header.replay, played: played ?? replay.steps.length, agent: lens };
  const focus = await host.request('nightwalk/ui/focus', at);
  return focus.path === undefined ? undefined : fetchPast(wanted, focus.path, focus.played);
}

async function fetchToday({ replay: { header, steps }, lens, lines }: Wanted, path: string): Promise<Shown> {
  const { replay, session } = header;
  const [file, marks] = await Promise.all([
    host.request('nightwalk/ui/readFile', { replay, path }),
    session && fetchMarks({ replay, path, played: steps.length, agent: lens, on: 'today' }),
  ]);
  return { ...file, path, played: undefined, marked: lines ? [lines] : [], gaps: [], marks };
}

async function fetchPast({ replay: { header }, lens, lines }: Wanted, path: string, played: number): Promise<Shown> {
  const at = { replay: header.replay, path, played };
  const [{ text, gaps, read, written, ...standing }, marks] = await Promise.all([
    host.request('nightwalk/ui/text', at),
    fetchMarks({ ...at, agent: lens, on: 'playhead' }),
  ]);
  const touched = written.length > 0 ? written : read;
  return { path, played, text, marked: lines ? [lines] : touched, gaps, marks, standing };
}

/** A text that marks cannot be placed on, such as a very long one, is shown without them. */
const fetchMarks = (params: MarksParams) => host.request('nightwalk/ui/marks', params).catch(() => undefined);
