import { DoubleSide, DynamicDrawUsage, InstancedBufferAttribute } from 'three';
import { ARC_LIFT, type Lights, MOST_ARCS, MOST_SIGNS } from '../model/lights.ts';
import { channels } from '../palette.ts';
import mark from './glsl/mark.glsl?raw';
import trail from './glsl/trail.glsl?raw';
import { instanced, LAYERED, layer, material, Order, type Uniforms } from './shading.ts';
import { quad, ribbon } from './shapes.ts';

/** The agents' lights and trails, and the marks of failures that name no file. */
export function createWalkers(lights: Lights, shared: Uniforms) {
  const column = (count: number, size = 4) =>
    new InstancedBufferAttribute(new Float32Array(count * size), size).setUsage(DynamicDrawUsage);
  const arc = { from: column(MOST_ARCS), to: column(MOST_ARCS), tint: column(MOST_ARCS) };
  const sign = { point: column(MOST_SIGNS), tint: column(MOST_SIGNS), alarmed: column(MOST_SIGNS, 1) };
  const trails = layer(
    Order.Trails,
    instanced(ribbon(40), arc, 0),
    material(trail, shared, { ...LAYERED, side: DoubleSide, depthTest: true, uniforms: { lift: { value: ARC_LIFT } } }),
  );
  const signs = layer(Order.Marks, instanced(quad(), sign, 0), material(mark, shared, { ...LAYERED, depthTest: true }));

  return {
    objects: [trails, signs],
    look() {
      lights.arcs.forEach(({ from, to, strengths, colour, flown }, index) => {
        arc.from.setXYZW(index, from.x, from.y, from.z, strengths[0]);
        arc.to.setXYZW(index, to.x, to.y, to.z, strengths[1]);
        arc.tint.setXYZW(index, ...channels(colour), flown);
      });
      const all = [...lights.crosses, ...lights.agents];
      all.forEach(({ at, radius, colour, alarmed }, index) => {
        sign.point.setXYZW(index, at.x, at.y, at.z, radius);
        sign.tint.setXYZW(index, ...channels(colour), Number(index < lights.crosses.length));
        sign.alarmed.setX(index, alarmed);
      });
      trails.geometry.instanceCount = lights.arcs.length;
      signs.geometry.instanceCount = all.length;
      for (const attribute of [...Object.values(arc), ...Object.values(sign)]) attribute.needsUpdate = true;
    },
  };
}
