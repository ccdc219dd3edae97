import type { DirsPage, LotsPage, ReplayHeader, Step, StepMark, StepsPage } from '@nightwalk/schema';

/** A session and its map. It never changes, so what is derived from it can be kept for as long as it lives. */
export interface Replay {
  readonly header: ReplayHeader;
  readonly dirs: Dirs;
  readonly files: Files;
  /** The steps of all agents, by time. */
  readonly steps: readonly Step[];
  readonly marks: readonly StepMark[];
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
}

export function assembleReplay(pages: ReplayPages): Replay {
  const dirs = assembleDirs(pages.dirs);
  return {
    header: pages.header,
    dirs,
    files: assembleFiles(pages.lots, dirs),
    steps: pages.steps.flatMap((page) => page.steps),
    marks: pages.steps.flatMap((page) => page.marks),
  };
}

function assembleDirs(pages: readonly DirsPage[]): Dirs {
  const path = pages.flatMap((page) => page.path);
  const idOf = indexOf(path);
  const column = (key: 'x' | 'z' | 'w' | 'd') => Float32Array.from(pages.flatMap((page) => page[key]));
  const parent = Int32Array.from(path, (own) => (own ? (idOf.get(folderOf(own)) ?? 0) : -1));
  return { count: path.length, path, idOf, parent, x: column('x'), z: column('z'), w: column('w'), d: column('d') };
}

function assembleFiles(pages: readonly LotsPage[], dirs: Dirs): Files {
  const column = (key: Exclude<keyof LotsPage, 'name' | 'next'>) => pages.flatMap((page) => page[key]);
  const name = pages.flatMap((page) => page.name);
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

const indexOf = (paths: readonly string[]) => new Map(paths.map((path, id) => [path, id]));

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));
