import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Points,
} from 'three';
import { perView } from '../model/per-view.ts';
import { TALLEST_DARK } from '../model/plan.ts';
import type { Space } from '../model/space.ts';
import building from './glsl/building.glsl?raw';
import site from './glsl/site.glsl?raw';
import specks from './glsl/specks.glsl?raw';
import { instanced, LAYERED, layer, material, Order, type Uniforms } from './shading.ts';
import { body } from './shapes.ts';

/** A lot that takes fewer pixels than this is a speck. In a small map, none is. */
const BOX_PIXELS = 9;
const SMALL_MAP = 3000;

/** The files that stay dark: boxes near the camera, and points beyond. */
export function createLowrise(space: Space, shared: Uniforms) {
  const { plan } = space;
  const isDark = (_: number, at: number) => space.towerOf(at >> 2) < 0;
  const [places, shapes] = [plan.places.filter(isDark), plan.shapes.filter(isDark)];
  const count = places.length / 4;

  const near = {
    place: new InstancedBufferAttribute(places.slice(), 4).setUsage(DynamicDrawUsage),
    shape: new InstancedBufferAttribute(shapes.slice(), 4).setUsage(DynamicDrawUsage),
  };
  const boxes = layer(Order.Lowrise, instanced(body(), near, count), material(site + building, shared));
  if (count <= SMALL_MAP) return { objects: [boxes], look() {} };

  const boxDepth = { value: 0 };
  const both = new InterleavedBuffer(places, 4);
  const far = new BufferGeometry()
    .setAttribute('position', new InterleavedBufferAttribute(both, 2, 0))
    .setAttribute('leaf', new InterleavedBufferAttribute(both, 2, 2))
    .setAttribute('shape', new BufferAttribute(shapes, 4));
  const points = new Points(far, material(specks, shared, { ...LAYERED, uniforms: { boxDepth } }));
  Object.assign(points, { renderOrder: Order.Specks, frustumCulled: false });

  return {
    objects: [boxes, points],
    look: perView(space, () => {
      boxDepth.value = space.focalLength / BOX_PIXELS;
      const chosen = inSight(space, places, boxDepth.value);
      chosen.forEach((from, index) => {
        for (let word = 0; word < 4; word++) {
          near.place.array[index * 4 + word] = places[from + word] ?? 0;
          near.shape.array[index * 4 + word] = shapes[from + word] ?? 0;
        }
      });
      boxes.geometry.instanceCount = chosen.length;
      for (const attribute of chosen.length ? [near.place, near.shape] : []) {
        attribute.addUpdateRange(0, chosen.length * 4);
        attribute.needsUpdate = true;
      }
    }),
  };
}

/** The offsets of the places that are on screen and nearer than a depth. */
function inSight({ worldToClip, morph, camera }: Space, places: Float32Array, depth: number): number[] {
  const chosen: number[] = [];
  if (camera.position.y > depth * 1.2) return chosen;
  const m = worldToClip.elements;
  const margin = camera.projectionMatrix.elements[0] + camera.projectionMatrix.elements[5];
  for (let at = 0; at < places.length; at += 4) {
    const x = (places[at] ?? 0) * (1 - morph) + (places[at + 2] ?? 0) * morph;
    const z = (places[at + 1] ?? 0) * (1 - morph) + (places[at + 3] ?? 0) * morph;
    const w = m[3] * x + m[11] * z + m[15];
    if (w >= depth || Math.abs(m[0] * x + m[8] * z + m[12]) > w + margin) continue;
    const up = m[1] * x + m[9] * z + m[13];
    if (up <= w + margin && up + m[5] * TALLEST_DARK >= -w - margin) chosen.push(at);
  }
  return chosen;
}
