import { InstancedBufferAttribute, Matrix4, Vector2, Vector4 } from 'three';
import { countUpTo } from '../../playback/timeline.ts';
import { blockOf, grown, QUAY, type Rect } from '../model/plan.ts';
import type { Space } from '../model/space.ts';
import ground from './glsl/ground.glsl?raw';
import water from './glsl/water.glsl?raw';
import { instanced, LAYERED, layer, material, Order, type Uniforms } from './shading.ts';
import { quad } from './shapes.ts';

const [ISLET, LAND] = [-1, 0];
/** Blocks that are fewer pixels across are left out. */
const BLOCK_PIXELS = 9;

/** The water, the land and the folders' blocks. */
export function createGround(space: Space, shared: Uniforms) {
  const { replay, city, annex, islet, tree } = space.plan;
  const side = ({ w, d }: Rect) => Math.sqrt(w * d);
  const shores = [
    ...(islet ? [{ rect: grown(islet.terrain, QUAY / 2), tier: ISLET }] : []),
    ...(annex ? [{ rect: grown(annex, QUAY / 2), tier: LAND }] : []),
    { rect: grown(city, QUAY), tier: LAND },
  ];
  // The largest first: parents lie under their children, and the ones worth drawing are a prefix.
  const blocks = replay.dirs.path
    .map((path, dir) => ({ rect: blockOf(replay, dir), tier: path.split('/').length }))
    .filter(({ rect }, dir) => dir > 0 && rect.w > 0)
    .sort((a, b) => side(b.rect) - side(a.rect));
  const smallness = blocks.map(({ rect }) => -side(rect));
  const plates = [...shores, ...blocks];
  const attributes = {
    rect: new InstancedBufferAttribute(
      Float32Array.from(plates.flatMap(({ rect: { x, z, w, d } }) => [x, z, w, d])),
      4,
    ),
    tier: new InstancedBufferAttribute(
      Float32Array.from(plates, ({ tier }) => tier),
      1,
    ),
  };
  const shift = islet ? new Vector2(islet.tree.x - islet.terrain.x, islet.tree.z - islet.terrain.z) : new Vector2();
  const land = layer(
    Order.Ground,
    instanced(quad(), attributes, plates.length),
    material(ground, shared, { ...LAYERED, uniforms: { isletShift: { value: shift } } }),
  );

  const uniforms = {
    clipToWorld: { value: new Matrix4() },
    city: { value: new Vector4(...middleAndHalves(grown(city, QUAY))) },
    ring: { value: new Vector2(tree.innerRadius - 0.8, tree.outerRadius - 0.2) },
  };
  const bay = layer(Order.Water, quad(), material(water, shared, { depthTest: false, depthWrite: false, uniforms }));

  return {
    objects: [bay, land],
    look() {
      const { morph, scale } = space;
      uniforms.clipToWorld.value.copy(space.worldToClip).invert();
      land.geometry.instanceCount =
        morph === 1 ? Number(islet !== undefined) : shores.length + countUpTo(smallness, -BLOCK_PIXELS / scale);
    },
  };
}

const middleAndHalves = ({ x, z, w, d }: Rect) => [x + w / 2, z + d / 2, w / 2, d / 2];
