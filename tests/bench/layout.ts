import { rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Bench } from './bench.ts';
import { type Tree, trees, writeTree } from './workloads.ts';

type Rect = { x: number; z: number; w: number; d: number };
type Lots = Map<string, Rect>;

const FOLDERS_TRIED = 40;

/** The shape of each tree's map, and how far its files move when the tree changes. */
export function layout(bench: Bench): void {
  const movesOnAdd = [...trees()].map(([name, tree]) => {
    const root = join(bench.scratch.root, name);
    const lotsAfter = (files: Tree): Lots => {
      writeTree(root, files);
      return new Map(bench.json('build', root).files.map((file) => [file.path, file.rect]));
    };
    const lots = lotsAfter(tree);
    const moveOnAdding = (path: string) => {
      const move = meanMove(lots, lotsAfter([[path, 150]]));
      rmSync(join(root, path));
      return move;
    };
    const folders = someFolders(tree);
    const onAdd = mean(folders.map((folder) => moveOnAdding(`${folder}/new_module.py`)));
    const onNewFolder = mean(folders.map((folder) => moveOnAdding(`${folder}/new_package/module.py`)));
    const doubled: Tree = tree.filter((_, index) => index % 10 === 0).map(([path, lines]) => [path, 2 * lines]);

    reportShape(bench, name, lots);
    bench.report(`${name}: move on edit`, meanMove(lots, lotsAfter(doubled)), '%', { atMost: 0 });
    bench.report(`${name}: move on a new file`, onAdd, '%');
    bench.report(`${name}: move on a new folder`, onNewFolder, '%');
    return onAdd;
  });
  bench.report('move on a new file, mean of the trees', mean(movesOnAdd), '%', { atMost: 0.5 });
}

function reportShape(bench: Bench, name: string, lots: Lots): void {
  const rects = [...lots.values()];
  const whole = bounds(rects);
  bench.report(`${name}: squareness of lots`, mean(rects.map(squareness)), '', { atLeast: 0.9 });
  bench.report(`${name}: aspect of the map`, squareness(whole), '', { atLeast: 0.6 });
  bench.report(`${name}: fill`, (mean(rects.map(area)) * rects.length) / area(whole), '', { atLeast: 0.35 });
  bench.report(`${name}: strays`, strays(lots), '', { atMost: 0 });
}

function someFolders(tree: Tree): string[] {
  const folders = [...new Set(tree.map(([path]) => posix.dirname(path)))].sort();
  const count = Math.min(FOLDERS_TRIED, folders.length);
  return Array.from({ length: count }, (_, index) => folders[Math.floor((index * folders.length) / count)]);
}

/** Files that lie among those of a folder that they are not in. */
function strays(lots: Lots): number {
  const prefixes = [...lots.keys()].flatMap((path) =>
    [...path.matchAll(/\//g)].map((at) => path.slice(0, at.index + 1)),
  );
  const blocks = [...new Set(prefixes)].map((prefix) => {
    return { prefix, ...bounds([...lots].filter(([path]) => path.startsWith(prefix)).map(([, rect]) => rect)) };
  });
  return [...lots].filter(([path, lot]) => {
    const { x, z } = centre(lot);
    const holds = (block: Rect) => block.x < x && x < block.x + block.w && block.z < z && z < block.z + block.d;
    return blocks.some((block) => holds(block) && !path.startsWith(block.prefix));
  }).length;
}

/** In percent of the map's side. */
function meanMove(before: Lots, after: Lots): number {
  const moves = [...before].map(([path, rect]) => {
    const [from, to] = [centre(rect), centre(after.get(path))];
    return Math.hypot(to.x - from.x, to.z - from.z);
  });
  return (100 * mean(moves)) / Math.sqrt(area(bounds([...before.values()])));
}

function bounds(rects: Rect[]): Rect {
  const [x, z] = [Math.min(...rects.map((rect) => rect.x)), Math.min(...rects.map((rect) => rect.z))];
  const w = Math.max(...rects.map((rect) => rect.x + rect.w)) - x;
  return { x, z, w, d: Math.max(...rects.map((rect) => rect.z + rect.d)) - z };
}

const centre = ({ x, z, w, d }: Rect) => ({ x: x + w / 2, z: z + d / 2 });
const area = ({ w, d }: Rect) => w * d;
const squareness = ({ w, d }: Rect) => Math.min(w, d) / Math.max(w, d);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
