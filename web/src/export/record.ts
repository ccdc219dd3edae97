import { t } from '../text/strings.ts';

const WEBM = 'video/webm';
const BITS_PER_SECOND = 8_000_000;

/**
 * Films a canvas for `lengthMs`, calling `draw` with the time of each frame, the last at `lengthMs` or later.
 * While the page is hidden, the film and its clock stand still.
 */
export async function record(
  canvas: HTMLCanvasElement,
  lengthMs: number,
  draw: (ms: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  if (!MediaRecorder.isTypeSupported(WEBM)) throw new Error(t.deck.noVideo);
  const stream = canvas.captureStream(30);
  const recorder = new MediaRecorder(stream, { mimeType: WEBM, videoBitsPerSecond: BITS_PER_SECOND });
  const film = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });

  let lastFrame = performance.now();
  const onVisibility = () => {
    lastFrame = performance.now();
    if (document.hidden) recorder.pause();
    else recorder.resume();
  };
  document.addEventListener('visibilitychange', onVisibility);
  recorder.start();
  try {
    for (let ms = 0; ; ) {
      draw(ms);
      await new Promise(requestAnimationFrame);
      signal.throwIfAborted();
      if (ms >= lengthMs) break;
      ms += performance.now() - lastFrame;
      lastFrame = performance.now();
    }
  } finally {
    document.removeEventListener('visibilitychange', onVisibility);
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  }
  return film;
}
