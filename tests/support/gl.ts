import type { Page } from '@playwright/test';

export interface GlCounts {
  calls: number;
  triangles: number;
  points: number;
  /** The animation frames that anything in the page was given. */
  frames: number;
}

/** Counts what pages ask of WebGL, at the browser's own functions. Call it before the page loads. */
export async function watchGl(page: Page) {
  await page.addInitScript(`{
    const counts = (window.glCounts = { calls: 0, triangles: 0, points: 0, frames: 0 });
    const gl = WebGL2RenderingContext.prototype;
    // Where each function takes its number of corners, and of instances.
    const draws = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
    for (const [name, [corners, instances]] of Object.entries(draws)) {
      const draw = gl[name];
      gl[name] = function (...args) {
        const count = args[corners] * (args[instances] ?? 1);
        counts.calls++;
        if (args[0] === gl.POINTS) counts.points += count;
        else counts.triangles += count / 3;
        draw.apply(this, args);
      };
    }
    const request = (window.uncountedFrame = requestAnimationFrame.bind(window));
    window.requestAnimationFrame = (callback) => request((time) => (counts.frames++, callback(time)));
  }`);
  const read = () => page.evaluate<GlCounts>('({ ...glCounts })');
  return {
    /** What was asked for during an action, and until the browser has shown so many more frames. */
    async during(action: () => Promise<unknown>, frames = 2): Promise<GlCounts> {
      const before = await read();
      await action();
      await page.evaluate(`(async () => { for (let n = 0; n < ${frames}; n++) await new Promise(uncountedFrame); })()`);
      const after = await read();
      const grown = (key: keyof GlCounts) => after[key] - before[key];
      return { calls: grown('calls'), triangles: grown('triangles'), points: grown('points'), frames: grown('frames') };
    },
  };
}

/** Headless pages are never hidden, so this tells the page what a browser would. Its frames keep coming. */
export function setHidden(page: Page, hidden: boolean) {
  return page.evaluate(`{
    Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }`);
}
