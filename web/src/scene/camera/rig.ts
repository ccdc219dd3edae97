import { MathUtils } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Space } from '../model/space.ts';
import { FLIGHT_SECONDS, gliding } from '../model/timing.ts';
import { between, eyeOf, type Pose } from './framing.ts';

/** The camera, moved by the user's hand or flown from pose to pose. */
export class Rig {
  private readonly controls: OrbitControls;
  private flight: { from: Pose; to: Pose; since: number; underWay: boolean } | undefined;

  constructor(
    private readonly space: Space,
    canvas: HTMLCanvasElement,
    onHandled: () => void,
  ) {
    const { city, tree } = space.plan;
    const reach = Math.max(Math.hypot(city.w, city.d), tree.outerRadius * 2, 12);
    this.controls = Object.assign(new OrbitControls(space.camera, canvas), {
      screenSpacePanning: false,
      zoomToCursor: true,
      rotateSpeed: 0.6,
      zoomSpeed: 1.6,
      minDistance: 8,
      maxDistance: reach * 20,
      maxTargetRadius: reach * 1.5 + Math.hypot(city.x, city.z),
      minPolarAngle: MathUtils.degToRad(4),
      maxPolarAngle: MathUtils.degToRad(76),
    });
    this.controls.addEventListener('change', onHandled);
  }

  get pose(): Pose {
    const { target } = this.controls;
    const { x, y, z } = this.space.camera.position.clone().sub(target);
    const [yaw, pitch] = [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))];
    return { target: target.clone(), distance: Math.hypot(x, y, z), yaw, pitch };
  }

  /** Where it is, or where it is flying to. */
  get goal(): Pose {
    return this.flight?.to ?? this.pose;
  }

  get flying() {
    return this.flight !== undefined;
  }

  /** With `LONG_AGO` for `now`, it is there at the next frame. */
  fly(to: Pose, now: number) {
    this.flight = { from: this.pose, to, since: now, underWay: this.flying };
  }

  halt() {
    this.flight = undefined;
  }

  advance(now: number) {
    if (this.flight) {
      const { from, to, since, underWay } = this.flight;
      const elapsed = now - since;
      // A flight that takes over from another does not stop to start again.
      const share = underWay
        ? 2 * gliding(FLIGHT_SECONDS + elapsed, 2 * FLIGHT_SECONDS) - 1
        : gliding(elapsed, FLIGHT_SECONDS);
      const pose = share < 1 ? between(from, to, share) : to;
      this.controls.target.copy(pose.target);
      this.space.camera.position.copy(eyeOf(pose));
      this.space.camera.lookAt(pose.target);
      if (share === 1) this.halt();
    }
    this.space.look(this.controls.getDistance());
  }

  dispose() {
    this.controls.dispose();
  }
}
