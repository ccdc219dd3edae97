import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Output, Quality, WebMOutputFormat } from 'mediabunny';
import { t } from '../text/strings.ts';

const BITS_PER_SECOND = 8_000_000;
const FRAME_MS = { shortest: 1000 / 32, longest: 250 };

/**
 * Films a canvas for `lengthMs`, calling `draw` with the time of each frame, the last at `lengthMs` or later.
 * The film's clock waits for a slow machine and for a hidden page, so no frame is lost.
 */
export async function record(
  canvas: HTMLCanvasElement,
  lengthMs: number,
  draw: (ms: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const size = { width: canvas.width, height: canvas.height };
  const codec = await getFirstEncodableVideoCodec(['vp8', 'vp9'], size);
  if (!codec) throw new Error(t.deck.noVideo);
  const film = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const frames = new CanvasSource(canvas, { codec, quality: new Quality({ bitrate: BITS_PER_SECOND }) });
  film.addVideoTrack(frames);
  await film.start();
  try {
    for (let ms = 0; ; ) {
      signal.throwIfAborted();
      const drawnAt = performance.now();
      draw(ms);
      await frames.add(ms / 1000, FRAME_MS.shortest / 1000);
      if (ms >= lengthMs) break;
      do await new Promise(requestAnimationFrame);
      while (performance.now() - drawnAt < FRAME_MS.shortest);
      ms += Math.min(FRAME_MS.longest, performance.now() - drawnAt);
    }
  } catch (error) {
    await film.cancel();
    throw error;
  }
  await film.finalize();
  return new Blob([film.target.buffer ?? '']);
}
