/** Repainting the labels and outlines alone is far cheaper than drawing the city. */
export type Redraw = 'overlay' | 'all';

/** Owns the map's animation frames. It asks for none while nothing changes, or while nobody can see the element. */
export class Scheduler {
  private wanted: Redraw | undefined;
  private frame: number | undefined;
  private onScreen = true;
  private readonly observer: IntersectionObserver;

  /** `draw` says whether something is still moving. */
  constructor(
    element: Element,
    private readonly draw: (what: Redraw) => boolean,
  ) {
    this.observer = new IntersectionObserver((entries) => {
      this.onScreen = entries.at(-1)?.isIntersecting ?? true;
      this.wake();
    });
    this.observer.observe(element);
    document.addEventListener('visibilitychange', this.wake);
  }

  get idle() {
    return this.wanted === undefined;
  }

  request(what: Redraw) {
    if (this.wanted !== 'all') this.wanted = what;
    this.wake();
  }

  dispose() {
    this.observer.disconnect();
    document.removeEventListener('visibilitychange', this.wake);
    this.onScreen = false;
  }

  private get visible() {
    return this.onScreen && !document.hidden;
  }

  private readonly wake = () => {
    if (this.wanted && this.visible) this.frame ??= requestAnimationFrame(this.run);
  };

  private readonly run = () => {
    const what = this.wanted;
    this.frame = undefined;
    if (!what || !this.visible) return;
    this.wanted = undefined;
    if (this.draw(what)) this.request('all');
  };
}
