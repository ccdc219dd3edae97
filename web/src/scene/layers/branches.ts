import { DoubleSide, InstancedInterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { FLAG, LOOK } from '../model/looks.ts';
import type { Plan } from '../model/plan.ts';
import type { Space } from '../model/space.ts';
import type { Polar } from '../model/tree-layout.ts';
import branch from './glsl/branch.glsl?raw';
import { instanced, LAYERED, layer, material, Order, type Uniforms } from './shading.ts';
import { ribbon } from './shapes.ts';

interface Branch {
  from: Polar;
  to: Polar;
  /** From 0 for a twig to 1 for a branch that bears every file. */
  girth: number;
}

/** A branch in a buffer: both its ends, its girth and its level of touch. */
const WORDS = 6;
/** Of the dark branches, only the thickest are drawn. */
const MOST_DARK = 1200;
/** Past this many lit branches, each has fewer triangles, and twigs show only once leaves are so many pixels apart. */
const MANY_LIT = 2000;
const TWIG_PIXELS = 4;
/** Branches leave the trunk this far round from where they end, which curves them. */
const SWIRL = 0.7;

/** The tree's branches: all of them dark, and over them the ones that lead to touched files. */
export function createBranches(space: Space, shared: Uniforms) {
  const { plan, skyline } = space;
  const { dirs, files } = plan.replay;
  const towers = skyline.towers.sites.flatMap((site, tower) => (site < files.count ? { file: site, tower } : []));
  const onTheWay = new Set<number>();
  for (const { file } of towers) {
    for (let dir = files.dir[file] ?? 0; dir > 0 && !onTheWay.has(dir); dir = dirs.parent[dir] ?? 0) onTheWay.add(dir);
  }
  const folders = [...onTheWay].sort((a, b) => b - a);

  const thicket = { value: 0 };
  const shader = material(branch, shared, {
    ...LAYERED,
    side: DoubleSide,
    uniforms: { innerRadius: { value: plan.tree.innerRadius }, thicket },
  });
  const draw = (branches: Branch[], segments: number) => {
    const all = Float32Array.from(
      branches.flatMap(({ from, to, girth }) => [from.angle, from.radius, to.angle, to.radius, girth, 0]),
    );
    const buffer = new InstancedInterleavedBuffer(all.slice(), WORDS);
    const attributes = {
      ends: new InterleavedBufferAttribute(buffer, 4, 0),
      kind: new InterleavedBufferAttribute(buffer, 2, 4),
    };
    return {
      all,
      buffer,
      mesh: layer(Order.Branches, instanced(ribbon(segments), attributes, branches.length), shader),
    };
  };
  const dark = draw(darkBranches(plan), 20);
  const litBranches = [...towers.map(({ file }) => twig(plan, file)), ...folders.map((dir) => limb(plan, dir))];
  const lit = draw(litBranches, litBranches.length > MANY_LIT ? 10 : 30);

  // By lit branch: where its level is found, and the folder that bears it.
  const flagsAt = Uint32Array.from(towers, ({ tower }) => tower * LOOK.words + LOOK.flags);
  const folderAt = Uint32Array.from(folders);
  const bearers = Uint32Array.from([
    ...towers.map(({ file }) => files.dir[file] ?? 0),
    ...folders.map((dir) => dirs.parent[dir] ?? 0),
  ]);
  const levels = new Uint8Array(litBranches.length);
  const deepest = new Uint8Array(dirs.count);
  /** Twigs come first, and limbs before the ones that bear them, so one pass carries each touch to the trunk. */
  const spread = (words: Uint32Array, levelBits: number) => {
    deepest.fill(0);
    for (let index = 0; index < bearers.length; index++) {
      const nth = index - flagsAt.length;
      const level = nth < 0 ? (words[flagsAt[index] ?? 0] ?? 0) & levelBits : (deepest[folderAt[nth] ?? 0] ?? 0);
      const bearer = bearers[index] ?? 0;
      levels[index] = level;
      if (level > (deepest[bearer] ?? 0)) deepest[bearer] = level;
    }
  };
  let stale = true;
  let withTwigs = true;
  const relight = () => {
    spread(skyline.words, FLAG.level);
    // The deeper the touch, the later it is drawn, so that it lies on top.
    const { array } = lit.buffer;
    let at = 0;
    for (let level = 1; level <= 3; level++) {
      for (let index = withTwigs ? 0 : towers.length; index < levels.length; index++) {
        if (levels[index] !== level) continue;
        for (let word = 0; word < WORDS - 1; word++) array[at++] = lit.all[index * WORDS + word] ?? 0;
        array[at++] = level;
      }
    }
    lit.mesh.geometry.instanceCount = at / WORDS;
    lit.buffer.addUpdateRange(0, Math.max(WORDS, at));
    lit.buffer.needsUpdate = true;
    stale = false;
  };

  return {
    objects: [dark.mesh, lit.mesh],
    seek() {
      stale = true;
    },
    look() {
      const wantsTwigs = towers.length <= MANY_LIT || space.scale >= TWIG_PIXELS;
      stale ||= wantsTwigs !== withTwigs;
      withTwigs = wantsTwigs;
      if (stale && space.morph > 0) relight();
      thicket.value = lit.mesh.geometry.instanceCount / (plan.tree.innerRadius * space.scale * 2 * Math.PI);
      dark.mesh.visible = lit.mesh.visible = space.morph > 0;
    },
  };
}

/** The thickest limbs, and twigs at even steps round the ring, each from the last of those limbs on its way. */
function darkBranches(plan: Plan): Branch[] {
  const { tree, replay } = plan;
  const limbs = tree.nodes.flatMap(({ weight, radius }, dir) => (radius > 0 && weight > 0 ? limb(plan, dir) : []));
  const thickest = limbs.sort((a, b) => b.girth - a.girth).slice(0, MOST_DARK / 2);
  const drawn = new Set<Polar | undefined>(thickest.map(({ to }) => to));
  const firstRow = tree.leaves.flatMap(({ radius }, file) => (radius === tree.innerRadius ? file : []));
  const stride = Math.ceil(firstRow.length / (MOST_DARK - thickest.length));
  const twigs = firstRow
    .filter((_, index) => index % stride === 0)
    .map((file) => {
      let dir = replay.files.dir[file] ?? 0;
      while (dir > 0 && !drawn.has(tree.nodes[dir])) dir = replay.dirs.parent[dir] ?? 0;
      return joining(tree.nodes[dir], tree.leaves[file]);
    });
  return [...thickest, ...twigs];
}

function limb({ tree, replay }: Plan, dir: number): Branch {
  const girth = Math.sqrt((tree.nodes[dir]?.weight ?? 0) / replay.files.count);
  return joining(tree.nodes[replay.dirs.parent[dir] ?? 0], tree.nodes[dir], girth);
}

const twig = ({ tree, replay }: Plan, file: number) =>
  joining(tree.nodes[replay.files.dir[file] ?? 0], tree.leaves[file], 0);

const TRUNK: Polar = { angle: 0, radius: 0 };

function joining(from = TRUNK, to = TRUNK, girth = 0): Branch {
  return { from: from.radius > 0 ? from : { angle: to.angle - SWIRL, radius: 0 }, to, girth };
}
