// Large inputs, grown from real logs and trees when ../shared is beside the project, and else from its fixtures.
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PROJECT, truthOf } from '../support/scratch.ts';

const CORPUS = join(PROJECT, '../shared/corpus');
const HAS_CORPUS = existsSync(CORPUS);
export const ORIGIN = HAS_CORPUS ? 'the public logs and trees in ../shared' : "the project's own fixtures";

export type Agent = 'claude' | 'codex';
/** Paths and their lengths in lines. */
export type Tree = [path: string, lines: number][];

const PUBLIC_LOGS = { claude: 'claude/git-sync-2.1.199', codex: 'codex/git-sync-0.130' };
const RECORDINGS = { claude: 'claude/showcase', codex: 'codex/shell' };
/** An id, or the date of a time stamp. */
const VARYING =
  /(\b(?:toolu|msg|call|req)_\w{6,}|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|(?<="timestamp":")\d{4}-\d\d-\d\d)/;

/** Repeats one log. Each copy has its own ids and its own day, so that no record is a duplicate. */
export function writeLongLog(agent: Agent, file: string, megabytes: number, cwd?: string): void {
  const seed = seedLog(agent);
  const session = basename(seed, '.jsonl').slice(-36);
  const text = movedTo(cwd, readFileSync(seed, 'utf8'));
  const headerLength = agent === 'codex' ? text.indexOf('\n') + 1 : 0;
  const pieces = text.slice(headerLength).split(VARYING);
  const out = openSync(file, 'w');
  writeFileSync(out, text.slice(0, headerLength));
  const copies = Math.max(1, Math.round((megabytes * 1e6) / (text.length - headerLength)));
  for (let copy = 0; copy < copies; copy++) {
    writeFileSync(out, varied(pieces, copy, session));
  }
  closeSync(out);
}

/** Logs of up to 250 kB, half of each agent, in 40 projects. */
export function writeHome(home: string, sessions: number): void {
  for (const [parity, agent] of (['claude', 'codex'] as const).entries()) {
    const seed = seedLog(agent);
    const session = basename(seed, '.jsonl').slice(-36);
    const text = readFileSync(seed, 'utf8');
    const pieces = text.slice(0, text.lastIndexOf('\n', 250_000) + 1).split(VARYING);
    for (let copy = parity; copy < sessions; copy += 2) {
      const id = `${copy.toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
      const project = `project-${(copy >> 1) % 40}`;
      const day = String((copy % 28) + 1).padStart(2, '0');
      const file =
        agent === 'claude'
          ? join(home, `.claude/projects/-${project}/${id}.jsonl`)
          : join(home, `.codex/sessions/2026/05/${day}/rollout-2026-05-${day}T10-00-00-${id}.jsonl`);
      const log = varied(pieces, copy, session).replaceAll(session, id);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, log.replace(/(?<=devenv\/)git-sync|(?<=dev\/)orchard/g, project));
    }
  }
}

/** The log, as if its session had run in `cwd`. */
function movedTo(cwd: string | undefined, log: string): string {
  const own = log.match(/"cwd":"([^"]+)"/)?.[1];
  return cwd && own ? log.replaceAll(own, cwd) : log;
}

/** Every second piece is an id or a date. The session's own id is kept. */
function varied(pieces: string[], copy: number, session: string): string {
  const day = new Date(Date.UTC(2020, 0, 1 + copy)).toISOString().slice(0, 10);
  const mark = copy.toString(16).padStart(6, '0');
  const vary = (piece: string) => (/^\d{4}-/.test(piece) ? day : piece.slice(0, -6) + mark);
  return pieces.map((piece, index) => (index % 2 && piece !== session ? vary(piece) : piece)).join('');
}

export function trees(): Map<string, Tree> {
  if (!HAS_CORPUS) return new Map([['fixtures', listFolder(join(PROJECT, 'tests/fixtures'))]]);
  const folder = join(CORPUS, 'trees');
  return new Map(readdirSync(folder).map((name) => [basename(name, '.tsv'), readListing(join(folder, name))]));
}

/** The largest tree, again and again as the packages of one repository. */
export function monorepo(files: number): Tree {
  const [seed] = [...trees().values()].sort((a, b) => b.length - a.length);
  return Array.from({ length: files }, (_, index) => {
    const [path, lines] = seed[index % seed.length];
    return [`packages/p${String(Math.floor(index / seed.length)).padStart(3, '0')}/${path}`, lines];
  });
}

/** Writes files of filler lines into a repository at `root`. */
export function writeTree(root: string, tree: Tree): void {
  mkdirSync(join(root, '.git'), { recursive: true });
  for (const [path, lines] of tree) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), 'x = 1\n'.repeat(lines));
  }
}

function seedLog(agent: Agent): string {
  if (!HAS_CORPUS) return join(PROJECT, 'tests/fixtures/recorded', RECORDINGS[agent], truthOf(RECORDINGS[agent]).log);
  const folder = join(CORPUS, 'public', PUBLIC_LOGS[agent]);
  const [log] = filesIn(folder).filter((path) => path.endsWith('.jsonl'));
  return join(folder, log);
}

function readListing(file: string): Tree {
  const rows = readFileSync(file, 'utf8').trimEnd().split('\n');
  return rows.map((row) => row.split('\t')).map(([lines, path]) => [path, Number(lines)]);
}

function listFolder(folder: string): Tree {
  return filesIn(folder).map((path) => [path, readFileSync(join(folder, path), 'utf8').split('\n').length - 1]);
}

function filesIn(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => join(file.parentPath, file.name).slice(folder.length + 1)).sort();
}
