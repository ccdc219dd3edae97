import type { Replay } from '../playback/replay.ts';
import { landmarksOf } from '../run/landmarks.ts';
import { stepMs } from '../run/transport.ts';
import { host } from '../state/host.ts';
import { getState, setState, tellFailure } from '../state/store.ts';
import { letter } from './lettering.ts';
import { record } from './record.ts';

/** A longer run is played faster to fit. */
const LONGEST_VIDEO_MS = 60_000;
/** The finished city stays in view this long. */
const LAST_FRAME_MS = 1500;
const WIDEST_VIDEO = 1920;

export async function saveImage() {
  const { map, replay, playhead, lens } = getState();
  const pen = map?.snapshot().getContext('2d');
  if (!replay || !pen) return;
  letter(pen, replay, playhead, lens);
  const image = await new Promise<Blob | null>((resolve) => pen.canvas.toBlob(resolve));
  if (image) await save(replay, 'png', image).catch(tellFailure);
}

/** Plays the replay through once, at the deck's speed, and saves what the map showed. */
export async function saveVideo() {
  const { map, replay, playhead, lens, speed } = getState();
  const pen = document.createElement('canvas').getContext('2d');
  if (!map || !replay || !pen) return;

  const { width, height } = map.snapshot();
  // Encoders want even sides.
  const side = (pixels: number) => 2 * Math.round((pixels * Math.min(1, WIDEST_VIDEO / width)) / 2);
  Object.assign(pen.canvas, { width: side(width), height: side(height) });

  const stops = landmarksOf(replay, lens).steps;
  const playMs = Math.min(LONGEST_VIDEO_MS, stops.length * stepMs(speed));
  const draw = (ms: number) => {
    const reached = stops[Math.floor(Math.min(1, ms / playMs) * stops.length) - 1] ?? 0;
    setState({ playhead: reached });
    getState().map?.drawInto(pen);
    letter(pen, replay, reached, lens);
  };

  const recording = new AbortController();
  setState({ recording, playing: false, mark: undefined });
  try {
    await save(replay, 'webm', await record(pen.canvas, playMs + LAST_FRAME_MS, draw, recording.signal));
  } catch (error) {
    if (!recording.signal.aborted) tellFailure(error);
  } finally {
    if (getState().recording === recording) setState({ recording: undefined, playhead });
  }
}

async function save({ header }: Replay, extension: string, content: Blob) {
  const name = header.root.name.replace(/[^\p{L}\p{N}]+/gu, '-');
  await host.saveFile(`nightwalk-${name}.${extension}`, new Uint8Array(await content.arrayBuffer()));
}
