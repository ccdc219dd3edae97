import { Euler, Quaternion, Vector3 } from 'three';
import type { Box } from '../model/space.ts';

/** A camera that looks at a point from a distance. `pitch` is its angle above the ground. */
export interface Pose {
  target: Vector3;
  distance: number;
  yaw: number;
  pitch: number;
}

export type Angles = Pick<Pose, 'yaw' | 'pitch'>;

/** The tangents of half the angles of view that points may take up. */
export interface Opening {
  x: number;
  y: number;
}

const turnOf = ({ yaw, pitch }: Angles) => new Quaternion().setFromEuler(new Euler(-pitch, yaw, 0, 'YXZ'));

export const eyeOf = (pose: Pose) => new Vector3(0, 0, pose.distance).applyQuaternion(turnOf(pose)).add(pose.target);

/** The nearest pose, looking at the ground, that shows all the points. `fill` is the share of the view that they span. */
export function frame(
  points: readonly Vector3[],
  yaw: number,
  pitch: number,
  opening: Opening,
): Pose & { fill: number } {
  const turn = turnOf({ yaw, pitch });
  const unturn = turn.clone().invert();
  const seen = points.map((point) => point.clone().applyQuaternion(unturn));
  const most = (measure: (point: Vector3) => number) =>
    seen.reduce((greatest, point) => Math.max(greatest, measure(point)), Number.NEGATIVE_INFINITY);
  // Each side of the view is a plane that touches the outermost point. Two opposite planes meet at the eye.
  const fit = (axis: 'x' | 'y') => {
    const high = most((point) => point[axis] + opening[axis] * point.z);
    const low = most((point) => -point[axis] + opening[axis] * point.z);
    return { middle: (high - low) / 2, back: (high + low) / (2 * opening[axis]) };
  };
  const [across, up] = [fit('x'), fit('y')];
  const back = Math.max(across.back, up.back);
  const spanned = (axis: 'x' | 'y', middle: number) => {
    const slope = (point: Vector3) => (point[axis] - middle) / (back - point.z);
    return (most(slope) + most((point) => -slope(point))) / (2 * opening[axis]);
  };
  const eye = new Vector3(across.middle, up.middle, back).applyQuaternion(turn);
  const distance = eye.y / Math.sin(pitch);
  const target = new Vector3(0, 0, -distance).applyQuaternion(turn).add(eye);
  return { target, distance, yaw, pitch, fill: spanned('x', across.middle) * spanned('y', up.middle) };
}

/** Roughly the share of the buildings' walls that none of the others hides, as seen from far away at these angles. */
export function shareInSight(boxes: readonly Box[], others: readonly Box[], { yaw, pitch }: Angles): number {
  const wallOf = ({ x, z, w, h }: Box) => {
    const foot = -(x * Math.sin(yaw) + z * Math.cos(yaw)) * Math.sin(pitch);
    return { across: x * Math.cos(yaw) - z * Math.sin(yaw), width: w * 1.3, foot, height: h * Math.cos(pitch) };
  };
  const fronts = others.map(wallOf);
  const hidden = boxes.map(wallOf).map((own) =>
    fronts.reduce((most, front) => {
      const sideways = Math.max(0, 1 - Math.abs(front.across - own.across) / own.width);
      const upwards = Math.min(1, (front.foot + front.height - own.foot) / own.height);
      return front.foot < own.foot ? Math.max(most, sideways * upwards) : most;
    }, 0),
  );
  return 1 - hidden.reduce((sum, share) => sum + share, 0) / (boxes.length || 1);
}

/** A pose on the way between two. A long way rises in the middle, so that the user keeps their bearings. */
export function between(from: Pose, to: Pose, share: number): Pose {
  const turn = Math.atan2(Math.sin(to.yaw - from.yaw), Math.cos(to.yaw - from.yaw));
  const rise = Math.max(0, from.target.distanceTo(to.target) * 1.5 - Math.max(from.distance, to.distance));
  const distance = from.distance * (to.distance / from.distance) ** share;
  // While zooming, the ground must move with the distance, or the goal would leave the view.
  const zooms = Math.abs(Math.log(to.distance / from.distance)) > 0.1;
  const travelled = zooms ? (distance - from.distance) / (to.distance - from.distance) : share;
  return {
    target: from.target.clone().lerp(to.target, travelled),
    distance: distance + rise * Math.sin(Math.PI * share),
    yaw: from.yaw + turn * share,
    pitch: from.pitch + (to.pitch - from.pitch) * share,
  };
}
