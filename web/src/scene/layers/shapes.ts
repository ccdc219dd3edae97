import { BoxGeometry, BufferAttribute, type BufferGeometry, ConeGeometry, PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export const quad = () => new PlaneGeometry();

/** Runs along x from -0.5 to 0.5. */
export const ribbon = (segments: number) => new PlaneGeometry(1, 1, segments, 1);

/** A unit box that stands on the origin. It has no underside, which nobody sees. */
export function body(): BufferGeometry {
  const box = new BoxGeometry().translate(0, 0.5, 0);
  const underside = (corner: number) => box.getAttribute('normal').getY(corner) < 0;
  return asPart(0, box.setIndex([...(box.index?.array ?? [])].filter((corner) => !underside(corner))));
}

/** A body, a crown and a spire, in that order. The shader stacks them. */
export function tower(): BufferGeometry {
  const spire = new ConeGeometry(Math.SQRT1_2, 1, 4, 1, true, Math.PI / 4).translate(0, 0.5, 0);
  return mergeGeometries([body(), asPart(1, body()), asPart(2, spire)]);
}

export const BODY_CORNERS = 30;

function asPart(part: number, shape: BufferGeometry): BufferGeometry {
  const parts = new Float32Array(shape.getAttribute('position').count).fill(part);
  return shape.deleteAttribute('uv').setAttribute('part', new BufferAttribute(parts, 1));
}
