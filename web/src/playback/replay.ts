import type { DirsPage, LotsPage, ReplayHeader, Step, StepMark, StepsPage } from '@nightwalk/schema';

/** A session and its map. It never changes, so what is derived from it can be kept for as long as it lives. */
export interface Replay {
  /** Shared with every replay that grows out of this one. Among those, an id always names the same thing. */
  readonly lineage: symbol;
  readonly header: ReplayHeader;
  readonly dirs: Dirs;
  readonly files: Files;
  /** The steps of all agents, by time. */
  readonly steps: readonly Step[];
  readonly marks: readonly StepMark[];
  /** The files that the user made from an answer since the replay opened, each with its related files. */
  readonly made: ReadonlyMap<number, readonly number[]>;
  /** Two sessions on one map, as agents 0 and 1. The header is the first one's. */
  readonly isJoint?: boolean;
}

/** Columns by folder id. Folder 0 is the root, and a folder comes after its parent. */
export interface Dirs {
  readonly count: number;
  readonly path: readonly string[];
  readonly idOf: ReadonlyMap<string, number>;
  /** -1 for the root. */
  readonly parent: Int32Array;
  /** The block's least corner, width and depth. A folder of ghosts alone has no width. */
  readonly x: Float32Array;
  readonly z: Float32Array;
  readonly w: Float32Array;
  readonly d: Float32Array;
}

/** Columns by file id. */
export interface Files {
  readonly count: number;
  readonly name: readonly string[];
  /** From the root, with `/`. */
  readonly path: readonly string[];
  readonly idOf: ReadonlyMap<string, number>;
  readonly dir: Uint32Array;
  /** Today's length. */
  readonly lines: Uint32Array;
  /** The lot's centre and side. */
  readonly x: Float32Array;
  readonly z: Float32Array;
  readonly size: Float32Array;
  /** The files that the repository does not hold today. */
  readonly ghosts: ReadonlySet<number>;
}

export interface ReplayPages {
  header: ReplayHeader;
  dirs: readonly DirsPage[];
  lots: readonly LotsPage[];
  steps: readonly StepsPage[];
  /** In a growth, the position of the first of these steps. The older ones from there on give way. */
  stepsFrom?: number;
}

/** With `before`, it grows that replay: the pages go on where its lists end. */
export function assembleReplay(pages: ReplayPages, before?: Replay): Replay {
  const dirs = before && pages.dirs.length === 0 ? before.dirs : assembleDirs(pages.dirs, before?.dirs);
  const { steps = [], marks = [] } = before ?? {};
  const from = pages.steps.length ? (pages.stepsFrom ?? steps.length) : Number.POSITIVE_INFINITY;
  // The marks just before the first new step come again, on its page.
  const standing = marks.filter((mark) => mark.step < from);
  return {
    lineage: before?.lineage ?? Symbol(),
    header: pages.header,
    dirs,
    files: before && pages.lots.length === 0 ? before.files : assembleFiles(pages.lots, dirs, before?.files),
    steps: steps.slice(0, from).concat(...pages.steps.map((page) => page.steps)),
    marks: standing.concat(...pages.steps.map((page) => page.marks)),
    made: before?.made ?? new Map(),
  };
}

/** A file that the user made, or took back. */
export interface Making {
  path: string;
  exists: boolean;
  /** Without them, it keeps those that it had. */
  related?: readonly string[];
}

/** Files that have no lot are left out. */
export function withMakings(replay: Replay, makings: readonly Making[]): Replay {
  const { files } = replay;
  const [ghosts, made] = [new Set(files.ghosts), new Map(replay.made)];
  for (const { path, exists, related } of makings) {
    const file = files.idOf.get(path);
    if (file === undefined) continue;
    if (exists) ghosts.delete(file);
    else ghosts.add(file);
    made.set(file, related?.flatMap((other) => files.idOf.get(other) ?? []) ?? made.get(file) ?? []);
  }
  return { ...replay, files: { ...files, ghosts }, made };
}

function assembleDirs(pages: readonly DirsPage[], before?: Dirs): Dirs {
  const path = (before?.path ?? []).concat(...pages.map((page) => page.path));
  const idOf = indexOf(path);
  const column = (key: 'x' | 'z' | 'w' | 'd') => Float32Array.from(joined(before?.[key], pages, key));
  const parent = Int32Array.from(path, (own) => (own ? (idOf.get(folderOf(own)) ?? 0) : -1));
  return { count: path.length, path, idOf, parent, x: column('x'), z: column('z'), w: column('w'), d: column('d') };
}

function assembleFiles(pages: readonly LotsPage[], dirs: Dirs, before?: Files): Files {
  const column = (key: Exclude<keyof LotsPage, 'name' | 'next'>) => joined(before?.[key], pages, key);
  const name = (before?.name ?? []).concat(...pages.map((page) => page.name));
  const dir = Uint32Array.from(column('dir'));
  const path = name.map((own, file) => {
    const folder = dirs.path[dir[file] ?? 0];
    return folder ? `${folder}/${own}` : own;
  });
  return {
    count: name.length,
    name,
    path,
    idOf: indexOf(path),
    dir,
    lines: Uint32Array.from(column('lines')),
    x: Float32Array.from(column('x')),
    z: Float32Array.from(column('z')),
    size: Float32Array.from(column('size')),
    ghosts: new Set(column('ghosts')),
  };
}

function joined<Key extends string>(
  before: Iterable<number> | undefined,
  pages: readonly Record<Key, number[]>[],
  key: Key,
): number[] {
  return [...(before ?? [])].concat(...pages.map((page) => page[key]));
}

const indexOf = (paths: readonly string[]) => new Map(paths.map((path, id) => [path, id]));

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));
