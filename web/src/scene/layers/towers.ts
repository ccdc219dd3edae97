import {
  BackSide,
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type ShaderMaterialParameters,
} from 'three';
import { LOOK } from '../model/looks.ts';
import { MOTION } from '../model/skyline.ts';
import type { Space } from '../model/space.ts';
import building from './glsl/building.glsl?raw';
import glow from './glsl/glow.glsl?raw';
import mark from './glsl/mark.glsl?raw';
import site from './glsl/site.glsl?raw';
import { instanced, LAYERED, layer, material, Order, type Uniforms } from './shading.ts';
import { BODY_CORNERS, body, quad, tower } from './shapes.ts';

/** Towers that are fewer pixels wide get no crown, reflection or haze. */
const DETAIL_PIXELS = 5;

/** Every file that the session touches: its tower, and all the light that the tower gives. */
export function createTowers(space: Space, shared: Uniforms) {
  const { plan, skyline } = space;
  const { sites, ghostCount } = skyline.towers;
  const gather = (column: Float32Array) =>
    new InstancedBufferAttribute(
      Float32Array.from(sites.flatMap((own) => [...column.subarray(own * 4, own * 4 + 4)])),
      4,
    );
  const looks = new InstancedInterleavedBuffer(skyline.words, LOOK.words).setUsage(DynamicDrawUsage);
  const attributes = {
    place: gather(plan.places),
    shape: gather(plan.shapes),
    aside: new InstancedBufferAttribute(space.crowd.stepsAt(1).slice(), 4).setUsage(DynamicDrawUsage),
    floors: new InterleavedBufferAttribute(looks, 4, 0),
    look: new InterleavedBufferAttribute(looks, 3, LOOK.flags),
    motion: new InstancedBufferAttribute(skyline.motions, MOTION.words).setUsage(DynamicDrawUsage),
  };
  const crowding = { value: 1 };
  const shader = (source: string, variant: string, options: ShaderMaterialParameters = LAYERED) =>
    material(site + source, shared, { ...options, defines: { TOWER: 1, [variant]: 1 }, uniforms: { crowding } });

  const quads = instanced(quad(), attributes, sites.length);
  const solid = layer(Order.Towers, instanced(tower(), attributes, sites.length), shader(building, 'SOLID', {}));
  const reflections = layer(
    Order.Reflections,
    instanced(body(), attributes, sites.length),
    shader(building, 'MIRRORED', { ...LAYERED, side: BackSide }),
  );
  const ghosts = layer(
    Order.Ghosts,
    instanced(body(), attributes, ghostCount),
    shader(building, 'GHOST', { ...LAYERED, side: DoubleSide, depthTest: true }),
  );
  const haze = layer(Order.Haze, quads, shader(glow, 'HAZE', { ...LAYERED, side: DoubleSide }));
  let steppedFor = 1;

  return {
    objects: [
      reflections,
      solid,
      ghosts,
      haze,
      layer(Order.Marks, quads, shader(mark, 'FAILURE', { ...LAYERED, depthTest: true })),
    ],
    /** Drawn into the `lamps` texture. */
    pools: layer(Order.Ground, quads, shader(glow, 'POOL')),
    seek() {
      looks.needsUpdate = true;
      attributes.motion.needsUpdate = true;
    },
    look() {
      if (space.swell !== steppedFor && space.crowd.jostles) {
        attributes.aside.set(space.crowd.stepsAt(space.swell)).needsUpdate = true;
        steppedFor = space.swell;
      }
      const detailed = space.towerPixels >= DETAIL_PIXELS;
      solid.geometry.setDrawRange(0, detailed ? Number.POSITIVE_INFINITY : BODY_CORNERS);
      reflections.visible = haze.visible = detailed;
      const density = (sites.length * space.swell ** 2) / (plan.city.w * plan.city.d + 1);
      crowding.value = Math.max(0.35, Math.min(1, 1.15 - density));
    },
  };
}
