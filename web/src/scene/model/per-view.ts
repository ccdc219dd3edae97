import type { Matrix4 } from 'three';
import type { Space } from './space.ts';

/** Keeps what `derive` makes until the camera, the view or the size changes. A seek alone changes none of them. */
export function perView<T>(space: Space, derive: () => T): () => T {
  let kept: { worldToClip: Matrix4; morph: number; height: number; value: T } | undefined;
  return () => {
    const { worldToClip, morph, height } = space;
    if (kept?.morph !== morph || kept.height !== height || !kept.worldToClip.equals(worldToClip)) {
      kept = { worldToClip: worldToClip.clone(), morph, height, value: derive() };
    }
    return kept.value;
  };
}
