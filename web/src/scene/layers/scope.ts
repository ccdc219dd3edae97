import { DoubleSide, DynamicDrawUsage, InstancedBufferAttribute } from 'three';
import type { ScopeShape } from '../annotations.ts';
import { blockOf, grown, type Rect } from '../model/plan.ts';
import { newBox, type Space } from '../model/space.ts';
import fence from './glsl/fence.glsl?raw';
import halo from './glsl/halo.glsl?raw';
import { instanced, LAYERED, layer, material, Order, type Uniforms } from './shading.ts';
import { quad } from './shapes.ts';

/** Where a lot takes fewer pixels than this, no ring on one could be made out. */
const LOT_PIXELS = 4;

/** The user's scope: a fence on the ground, a ring on each file inside that was never opened, and a frame on each stray. */
export function createScope(space: Space, shared: Uniforms, { files, folders, loose, unvisited, strays }: ScopeShape) {
  const { replay, places } = space.plan;
  const lotAt = (file: number, view: 0 | 2): Rect => {
    const [x = 0, z = 0] = places.subarray(file * 4 + view, file * 4 + view + 2);
    return grown({ x, z, w: 0, d: 0 }, 0.46);
  };
  const fences = (rects: Rect[], inTree: number) => {
    const rect = new InstancedBufferAttribute(Float32Array.from(rects.flatMap(({ x, z, w, d }) => [x, z, w, d])), 4);
    const shader = material(fence, shared, { ...LAYERED, uniforms: { inTree: { value: inTree } } });
    return layer(Order.Scope, instanced(quad(), { rect }, rects.length), shader);
  };
  const blocks = fences([...folders.map((dir) => blockOf(replay, dir)), ...loose.map((file) => lotAt(file, 0))], 0);
  // The tree has no blocks, so there each lot is paved.
  const leaves = fences(
    files.map((file) => lotAt(file, 2)),
    1,
  );
  const rings = createHalos(space, shared, unvisited, 'UNVISITED');
  const frames = createHalos(space, shared, strays, 'STRAY');

  return {
    objects: [blocks, leaves, rings.object, frames.object],
    look() {
      blocks.visible = space.morph < 1;
      leaves.visible = space.morph > 0;
      rings.object.visible = space.scale >= LOT_PIXELS;
      if (rings.object.visible) rings.place();
      frames.place();
    },
  };
}

/** A sign on the roof of each file, all in one call. */
function createHalos(space: Space, shared: Uniforms, files: readonly number[], variant: string) {
  // Towers move in any frame, and dark buildings only when the view changes.
  const towers = files.filter((file) => space.towerOf(file) >= 0);
  const all = [...towers, ...files.filter((file) => space.towerOf(file) < 0)];
  const roof = new InstancedBufferAttribute(new Float32Array(all.length * 4), 4).setUsage(DynamicDrawUsage);
  const shader = material(halo, shared, { ...LAYERED, side: DoubleSide, depthTest: true, defines: { [variant]: 1 } });
  const box = newBox();
  let placedFor: number | undefined;
  return {
    object: layer(Order.Halos, instanced(quad(), { roof }, all.length), shader),
    place() {
      const moved = placedFor === space.morph ? towers : all;
      placedFor = space.morph;
      if (moved.length === 0) return;
      moved.forEach((file, index) => {
        const { x, z, w, d, h } = space.box(file, box);
        roof.setXYZW(index, x, h, z, (w + d) / 2);
      });
      roof.addUpdateRange(0, moved.length * 4);
      roof.needsUpdate = true;
    },
  };
}
