import {
  type BufferGeometry,
  CustomBlending,
  InstancedBufferGeometry,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector2,
} from 'three';
import { FLOOR, FLOOR_HEIGHT } from '../model/floors.ts';
import { FLAG } from '../model/looks.ts';
import { IN_TREE } from '../model/space.ts';
import { PULSE_SECONDS, RISE_SECONDS } from '../model/timing.ts';
import { channels, PALETTE } from '../palette.ts';
import prelude from './glsl/prelude.glsl?raw';

/** The uniforms that all layers share. `prelude.glsl` declares and explains them. */
export const sharedUniforms = (lamps: Texture) => ({
  lamps: { value: lamps },
  viewport: { value: new Vector2(1, 1) },
  pixelRatio: { value: 1 },
  focalLength: { value: 1 },
  focus: { value: 1 },
  morph: { value: 0 },
  swell: { value: 1 },
  now: { value: 0 },
  ambience: { value: 1 },
});

export type Uniforms = ReturnType<typeof sharedUniforms>;

/** Back to front. Only buildings write depth, so this order decides what covers what. */
export enum Order {
  Water,
  Ground,
  Scope,
  Branches,
  Reflections,
  Specks,
  Lowrise,
  Haze,
  Towers,
  Ghosts,
  Halos,
  Trails,
  Marks,
}

/** With colours multiplied by alpha, one blend serves both: alpha 0 adds light, and alpha 1 covers. */
export const LAYERED = {
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
  depthWrite: false,
  depthTest: false,
} satisfies ShaderMaterialParameters;

const vec3 = (colour: string) => `vec3(${channels(colour).map((channel) => channel.toFixed(3))})`;
const float = (value: number) => value.toFixed(3);

const CONSTANTS = {
  MOSS: vec3(PALETTE.hit),
  MOON: vec3(PALETTE.read),
  AMBER: vec3(PALETTE.edit),
  ALARM: vec3(PALETTE.failure),
  VIOLET: vec3(PALETTE.made),
  MINT: vec3(PALETTE.scope),
  ROSE: vec3(PALETTE.stray),
  NIGHT: vec3(PALETTE.night),
  FLOOR_HEIGHT: float(FLOOR_HEIGHT),
  RISE_SECONDS: float(RISE_SECONDS),
  PULSE_SECONDS: float(PULSE_SECONDS),
  TREE_TOWER_HEIGHT: float(IN_TREE.towerHeight),
  TREE_LOW_WIDTH: float(IN_TREE.lowWidth),
  TREE_LOW_HEIGHT: float(IN_TREE.lowHeight),
  LEVEL_BITS: `${FLAG.level}u`,
  GUESS_BIT: `${FLAG.guess}u`,
  GHOST_BIT: `${FLAG.ghost}u`,
  FAILED_BIT: `${FLAG.failed}u`,
  MADE_BIT: `${FLAG.made}u`,
  SPARSE_BIT: `${FLOOR.sparse}u`,
};

/** One source holds both stages of a program, under `#ifdef VERTEX` and `#else`. */
export function material(source: string, shared: Uniforms, options: ShaderMaterialParameters = {}): ShaderMaterial {
  return new ShaderMaterial({
    ...options,
    defines: { ...CONSTANTS, ...options.defines },
    uniforms: { ...shared, ...options.uniforms },
    vertexShader: `#define VERTEX\n${prelude}\n${source}`,
    fragmentShader: `${prelude}\n${source}`,
  });
}

export function instanced(shape: BufferGeometry, attributes: BufferGeometry['attributes'], count: number) {
  const geometry = new InstancedBufferGeometry().setIndex(shape.index);
  for (const [name, attribute] of Object.entries({ ...shape.attributes, ...attributes })) {
    geometry.setAttribute(name, attribute);
  }
  geometry.instanceCount = count;
  return geometry;
}

/** The shaders place everything, so Three.js must not cull by the geometry's own bounds. */
export function layer<G extends BufferGeometry>(order: Order, geometry: G, shader: ShaderMaterial) {
  return Object.assign(new Mesh(geometry, shader), { renderOrder: order, frustumCulled: false });
}
