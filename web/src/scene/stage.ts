import { type Mesh, type Object3D, Scene, type ShaderMaterial, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { ScopeShape } from './annotations.ts';
import { createBranches } from './layers/branches.ts';
import { createGround } from './layers/ground.ts';
import { createLowrise } from './layers/lowrise.ts';
import { createScope } from './layers/scope.ts';
import { sharedUniforms } from './layers/shading.ts';
import { createTowers } from './layers/towers.ts';
import { createWalkers } from './layers/walkers.ts';
import type { Lights } from './model/lights.ts';
import type { Space } from './model/space.ts';

interface Layer {
  objects: Object3D[];
  /** The skyline has changed. */
  seek?(): void;
  /** A frame is about to be drawn. */
  look(): void;
}

/** Pools of light are soft, so they are drawn this many times smaller than the view. */
const LAMP_SHRINK = 4;

/** Draws the city with WebGL, in two passes: the pools of light into a small texture, then all that they fall on. */
export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly lamps = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly uniforms = sharedUniforms(this.lamps.texture);
  private layers: Layer[] = [];
  /** Kept until their successors have been drawn, which then find their shaders compiled. */
  private readonly retired: Object3D[] = [];
  private readonly city = new Scene();
  private readonly pools = new Scene();

  constructor(
    private readonly context: WebGL2RenderingContext,
    private readonly space: Space,
    private readonly lights: Lights,
  ) {
    this.renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.renderer.info.autoReset = false;
    this.renderer.sortObjects = false;
    // The shaders place everything.
    this.city.matrixWorldAutoUpdate = this.pools.matrixWorldAutoUpdate = false;
    this.build();
  }

  /** Makes the layers for the space as it is now, in place of any before. */
  build(scope?: ScopeShape) {
    const { space, lights } = this;
    this.retire();
    const towers = createTowers(space, this.uniforms);
    this.layers = [
      towers,
      createGround(space, this.uniforms),
      createLowrise(space, this.uniforms),
      createBranches(space, this.uniforms),
      createWalkers(lights, this.uniforms),
      ...(scope ? [createScope(space, this.uniforms, scope)] : []),
    ];
    this.city.add(...this.layers.flatMap(({ objects }) => objects).sort((a, b) => a.renderOrder - b.renderOrder));
    this.pools.add(towers.pools);
  }

  get lost() {
    return this.context.isContextLost();
  }

  /** Of the last frame. */
  get cost(): { calls: number; triangles: number } {
    const { calls, triangles } = this.renderer.info.render;
    return { calls, triangles };
  }

  resize(pixelRatio: number) {
    const { width, height } = this.space;
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.lamps.setSize(Math.ceil(width / LAMP_SHRINK), Math.ceil(height / LAMP_SHRINK));
    this.uniforms.viewport.value.set(width, height);
    this.uniforms.pixelRatio.value = pixelRatio;
  }

  seek() {
    for (const layer of this.layers) layer.seek?.();
  }

  draw(now: number) {
    const { renderer, uniforms, space } = this;
    uniforms.now.value = now;
    uniforms.morph.value = space.morph;
    uniforms.swell.value = space.swell;
    uniforms.focus.value = space.distance;
    uniforms.focalLength.value = space.focalLength;
    // With no light of its own to compete with, the city is shown by a brighter moon.
    uniforms.ambience.value = space.plan.replay.steps.length ? 1.08 + 0.35 * space.morph : 1.65;
    for (const layer of this.layers) layer.look();
    renderer.info.reset();
    renderer.setRenderTarget(this.lamps);
    renderer.render(this.pools, space.camera);
    renderer.setRenderTarget(null);
    renderer.render(this.city, space.camera);
    this.freeRetired();
  }

  dispose() {
    this.retire();
    this.freeRetired();
    this.lamps.dispose();
    this.renderer.dispose();
    // A browser keeps few contexts, and would take one from a map that is still open.
    if (!this.lost) this.renderer.forceContextLoss();
  }

  private retire() {
    for (const scene of [this.city, this.pools]) {
      this.retired.push(...scene.children);
      scene.clear();
    }
  }

  private freeRetired() {
    for (const object of this.retired.splice(0)) {
      const { geometry, material } = object as Mesh;
      geometry.dispose();
      (material as ShaderMaterial).dispose();
    }
  }
}
