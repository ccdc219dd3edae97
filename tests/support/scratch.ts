import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const PROJECT = join(import.meta.dirname, '../..');
const FIXTURES = join(PROJECT, 'tests/fixtures');
/** Where every recording ran. */
export const RECORDED_CWD = '/home/dev/orchard';

/** A home folder of a test's own, so that the product never sees the user's logs, cache or settings. */
export class Scratch {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'nightwalk-')));
  readonly home = join(this.root, 'home');
  /** The whole environment for a child process. */
  readonly env: NodeJS.ProcessEnv = {
    HOME: this.home,
    PATH: process.env.PATH,
    NIGHTWALK_WEB_DIR: process.env.NIGHTWALK_WEB_DIR,
  };

  constructor() {
    mkdirSync(this.home);
  }

  /** Copies the recordings' repository, as it was at their start or `after` one whose truth has the final texts. */
  addRepository({ name = 'orchard', after }: { name?: string; after?: string } = {}): string {
    const repo = join(this.home, name);
    cpSync(join(FIXTURES, 'orchard'), repo, { recursive: true });
    for (const [path, text] of Object.entries<string | null>(after ? truthOf(after).after : {})) {
      if (text === null) rmSync(join(repo, path), { force: true });
      else this.write(join('home', name, path), text);
    }
    return repo;
  }

  /**
   * Copies a recording such as `claude/bugfix` into its agent's folder under `into`, and returns its main log.
   * With `cwd`, the logs say that the session ran there.
   */
  addRecording(name: string, { cwd, into = this.home }: { cwd?: string; into?: string } = {}): string {
    const recorded = join(FIXTURES, 'recorded', name, 'home');
    cpSync(recorded, into, { recursive: true });
    if (cwd) {
      for (const path of readdirSync(recorded, { recursive: true, encoding: 'utf8' })) relocate(join(into, path), cwd);
    }
    return join(into, truthOf(name).log.replace(/^home\//, ''));
  }

  /** Writes a file at a path from `root`, and returns its full path. */
  write(path: string, content: string | Uint8Array): string {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** What really happened in a recording. */
export function truthOf(recording: string) {
  return JSON.parse(readFileSync(join(FIXTURES, 'recorded', recording, 'truth.json'), 'utf8'));
}

function relocate(file: string, cwd: string): void {
  if (/\.(zst|db)$/.test(file)) throw new Error(`${file} is not text: open it with --repo instead of moving its cwd.`);
  if (!/\.(jsonl?|txt)$|\.project_root$/.test(file)) return;
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll(RECORDED_CWD, cwd));
}
