import type { MatchStep } from '@nightwalk/schema';

/** What a link may name. Anyone can write one, so it holds no path: the key is looked up in the user's log folders. */
export interface SessionLink {
  session: string;
  step?: MatchStep;
}

const STEP = /^(?:a(\d{1,6})\.)?(\d{1,9})$/;

/** `session=codex:01a2&step=a2.4` */
export function linkQuery({ session, step }: SessionLink): string {
  const key = encodeURIComponent(session).replaceAll('%3A', ':');
  return step ? `session=${key}&step=${step.agent ? `a${step.agent}.` : ''}${step.seq}` : `session=${key}`;
}

/** A step that cannot be read is left out, and the session opens at its end. */
export function parseLink(query: string): SessionLink | undefined {
  const fields = new URLSearchParams(query);
  const session = fields.get('session');
  if (!session) return undefined;
  const [, agent = 0, seq] = STEP.exec(fields.get('step') ?? '') ?? [];
  return seq === undefined ? { session } : { session, step: { agent: Number(agent), seq: Number(seq) } };
}
