import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';

/** The way from `root` to `file` with `/`, once links are resolved; nothing when the file lies elsewhere. */
export async function pathFromRoot(root: string, file: string): Promise<string | undefined> {
  const path = relative(await withoutLinks(root), await withoutLinks(file));
  const parts = path.split(sep);
  return isAbsolute(path) || parts[0] === '..' ? undefined : parts.join('/');
}

/** On Windows, VS Code spells a drive's letter in lower case and the sidecar may not. */
export function isSamePath(a: string, b: string): boolean {
  return relative(a, b) === '';
}

function withoutLinks(path: string): Promise<string> {
  // A deleted file can still be open in an editor, and on the map as a ghost.
  return realpath(path).catch(() => path);
}
