import { expect, test } from 'vitest';
import { dice, madeUpReplay } from '../../playback/made-up.ts';
import { layOutTree, toGround } from './tree-layout.ts';

function randomTree(count) {
  const roll = dice(count);
  const path = (file) => [...Array.from({ length: roll(5) }, () => `d${roll(4)}`), `f${file}`].join('/');
  return madeUpReplay(Object.fromEntries(Array.from({ length: count }, (_, file) => [path(file), 1])));
}

test.each([1, 2, 40, 700])('%i leaves stand on the ring with room for their buildings', (count) => {
  const { dirs, files } = randomTree(count);
  const { leaves, innerRadius, outerRadius } = layOutTree(dirs, files);
  expect(leaves.filter(({ radius }) => radius >= innerRadius && radius < outerRadius)).toHaveLength(count);
  const points = leaves.map(toGround);
  const gaps = points.map((a, at) => Math.min(...points.slice(0, at).map((b) => Math.hypot(a.x - b.x, a.z - b.z))));
  expect(Math.min(...gaps)).toBeGreaterThan(0.95);
});

test('each folder forks farther out than its parent, in the middle of its own leaves', () => {
  const { dirs, files } = randomTree(300);
  const { nodes, leaves, innerRadius } = layOutTree(dirs, files);
  for (let dir = 1; dir < dirs.count; dir++) {
    const { radius, angle, span, weight } = nodes[dir];
    const own = leaves.filter((_, file) => files.path[file].startsWith(`${dirs.path[dir]}/`));
    expect(radius).toBeGreaterThan(nodes[dirs.parent[dir]].radius);
    expect(radius).toBeLessThan(innerRadius);
    expect(own.filter((leaf) => Math.abs(leaf.angle - angle) <= span / 2 + 1e-9)).toHaveLength(weight);
  }
});

test('a folder that holds nearly everything is part of the trunk', () => {
  const paths = ['README.md', ...Array.from({ length: 30 }, (_, file) => `packages/p${file % 3}/f${file}`)];
  const { dirs, files } = madeUpReplay(Object.fromEntries(paths.map((path) => [path, 1])));
  const { nodes } = layOutTree(dirs, files);
  expect(nodes[dirs.idOf.get('packages')].radius).toBe(0);
  expect(nodes[dirs.idOf.get('packages/p0')].radius).toBeGreaterThan(0);
});
