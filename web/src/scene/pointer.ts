import type { Pixel } from './model/space.ts';

export interface PointerListener {
  /** Without a pixel when the pointer leaves, or starts to drag. */
  hover(at: Pixel | undefined): void;
  click(at: Pixel): void;
  /** A drag, a pinch or the wheel moves the camera. */
  handle(): void;
}

/** A press that strays farther than this many pixels is a drag. */
const CLICK_SLACK = 4;

/** Tells hovering, clicking and moving the camera apart, until the signal aborts. */
export function watchPointer(canvas: HTMLCanvasElement, listener: PointerListener, signal: AbortSignal) {
  const pixelOf = (event: PointerEvent) => ({ x: event.offsetX, y: event.offsetY });
  const on = <K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => void) =>
    canvas.addEventListener(type, handle, { signal, passive: true });
  let press: { at: Pixel; dragged: boolean } | undefined;

  on('pointerdown', (event) => {
    press = { at: pixelOf(event), dragged: !event.isPrimary };
  });
  on('pointermove', (event) => {
    const at = pixelOf(event);
    if (!press) return listener.hover(at);
    press.dragged ||= Math.hypot(at.x - press.at.x, at.y - press.at.y) > CLICK_SLACK;
    if (!press.dragged) return;
    listener.hover(undefined);
    listener.handle();
  });
  on('pointerup', (event) => {
    if (press?.dragged) listener.handle();
    else if (press && event.button === 0) listener.click(pixelOf(event));
    press = undefined;
  });
  on('pointercancel', () => {
    press = undefined;
  });
  on('pointerleave', () => listener.hover(undefined));
  on('wheel', () => {
    listener.hover(undefined);
    listener.handle();
  });
}
