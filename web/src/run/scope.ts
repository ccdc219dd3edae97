import type { ScopeMap } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import type { ScopeShape } from '../scene/annotations.ts';

/** The sidecar may be a growth ahead of the page, so what has no lot here yet is left out. */
export function shapeOf(replay: Replay, scope: ScopeMap): ScopeShape {
  const { files, dirs } = replay;
  const onMap = (ids: number[]) => ids.filter((file) => file < files.count);
  const whole = wholeFolders(replay, scope);
  const isOutermost = (dir: number) => !whole.has(dirs.parent[dir] ?? -1);
  const folders = new Set([...whole].filter((dir) => isOutermost(dir) && (dirs.w[dir] ?? 0) > 0));
  const isOnBlock = (file: number, dir: number) => {
    const [x, z] = [(files.x[file] ?? 0) - (dirs.x[dir] ?? 0), (files.z[file] ?? 0) - (dirs.z[dir] ?? 0)];
    return x > 0 && x < (dirs.w[dir] ?? 0) && z > 0 && z < (dirs.d[dir] ?? 0);
  };
  const isLoose = (file: number) => {
    let dir = files.dir[file] ?? -1;
    while (dir >= 0 && !folders.has(dir)) dir = dirs.parent[dir] ?? -1;
    return dir < 0 || !isOnBlock(file, dir);
  };
  const inside = onMap(scope.inside);
  return {
    files: inside,
    folders: [...folders],
    loose: inside.filter(isLoose),
    unvisited: onMap(scope.unvisited),
    strays: onMap(scope.strays),
  };
}

/** The folders that have files, all of which lie inside. */
function wholeFolders({ files, dirs }: Replay, scope: ScopeMap): Set<number> {
  const inside = new Set(scope.inside);
  const [held, broken] = [new Set<number>(), new Set<number>()];
  for (let file = 0; file < files.count; file++) {
    const marked = inside.has(file) ? held : broken;
    for (let dir = files.dir[file] ?? -1; dir >= 0 && !marked.has(dir); dir = dirs.parent[dir] ?? -1) marked.add(dir);
  }
  return new Set([...held].filter((dir) => !broken.has(dir)));
}

/** Tells whether a file, or all of a folder, lies inside. */
export function scopeTest(replay: Replay, scope: ScopeMap | undefined): (path: string) => boolean {
  if (!scope) return () => false;
  const { files, dirs } = replay;
  const [inside, whole] = [new Set(scope.inside), wholeFolders(replay, scope)];
  return (path) => inside.has(files.idOf.get(path) ?? -1) || whole.has(dirs.idOf.get(path) ?? -1);
}

const excludes = (pattern: string) => pattern.startsWith('!');

/** The patterns after a click on a folder or a file, which overrules whatever was said of the things in it. */
export function toggled(patterns: readonly string[], path: string, inside: boolean): string[] {
  // With exclusions alone, all else is inside. That must neither begin nor end by a click.
  const spelled = patterns.length > 0 && patterns.every(excludes) ? ['**', ...patterns] : patterns;
  const [own, opposite] = inside ? [`!${path}`, path] : [path, `!${path}`];
  const kept = spelled.filter((pattern) => !`${pattern.replace(/^!/, '')}/`.startsWith(`${path}/`));
  if (inside && kept.every(excludes)) return [];
  return patterns.includes(opposite) ? kept : [...kept, own];
}
