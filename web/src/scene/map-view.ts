import type { LineRange } from '@nightwalk/schema';
import type { Replay } from '../playback/replay.ts';
import type { Lens } from '../playback/timeline.ts';
import type { Annotations } from './annotations.ts';
import { NightMap } from './night-map.ts';

export type ViewKind = 'terrain' | 'tree';

/** All that the map shows besides the replay itself. */
export interface MapState {
  /** The number of steps done. */
  playhead: number;
  lens: Lens;
  view: ViewKind;
  /** The pinned file. */
  selected: number | undefined;
  /** The active editor's file. */
  active: number | undefined;
  /** The pinned folder. */
  folder: number | undefined;
  /** The camera keeps the current step's agent in sight. */
  follow: boolean;
  /** The pointer chooses folders in place of files. */
  marking: boolean;
  reducedMotion: boolean;
  /** CSS pixels along each edge that other things cover. The camera frames the rest, and labels keep to it. */
  insets: Insets;
}

export interface Insets {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export type Place = { file: number } | { dir: number };

/** What lies under the pointer. */
export type MapHit =
  /** `lines` are those of the lit floor that was hit, numbered as at the playhead. */
  | { kind: 'file'; file: number; lines?: LineRange }
  | { kind: 'outside'; path: string }
  | { kind: 'finding'; finding: string; path: string }
  | { kind: 'folder'; dir: number };

export interface MapCallbacks {
  /** `at` is in CSS pixels from the container's top left corner. */
  onHover(hit: MapHit | undefined, at: { x: number; y: number }): void;
  /** A click that was no drag. Without a hit, it fell on the ground. */
  onClick(hit: MapHit | undefined): void;
  /** The user moved the camera, which is the moment to stop following. */
  onCameraTaken(): void;
}

export interface MapView {
  /** Cheap when nothing differs. */
  set(state: Partial<MapState>): void;
  /** Takes in a later replay of the same lineage. What is new rises, and what was there stays where it stood. */
  grow(replay: Replay): void;
  /** Cheap when they are the same object as before. */
  annotate(annotations: Annotations): void;
  flyTo(place: Place): void;
  /** Moves the camera only if one of the files is out of sight. */
  bringIntoSight(files: readonly number[]): void;
  /** Back to where the camera was before it flew or followed; from there, to the frame round all activity. */
  flyBack(): void;
  /** Frames all the activity, as the first camera did. */
  reframe(): void;
  /** Draws the map as it is now, with its labels, over the whole of the pen's canvas. For each frame of a video. */
  drawInto(pen: CanvasRenderingContext2D): void;
  /** The map as it is now, with its labels, at the screen's resolution. */
  snapshot(): HTMLCanvasElement;
  dispose(): void;
}

/** Fills the container, which must be positioned, and follows its size. Gives nothing where there is no WebGL. */
export function createMapView(container: HTMLElement, replay: Replay, callbacks: MapCallbacks): MapView | undefined {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { alpha: false, antialias: true });
  return context ? new NightMap(container, canvas, context, replay, callbacks) : undefined;
}
