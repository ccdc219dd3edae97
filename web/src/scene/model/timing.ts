// Times are seconds on the map's own clock. Every motion follows that clock, however few frames there are.

export const LONG_AGO = -1e6;
export const RISE_SECONDS = 0.55;
export const PULSE_SECONDS = 0.9;
export const HOP_SECONDS = 0.45;
export const FLIGHT_SECONDS = 0.9;

const share = (elapsed: number, seconds: number) => Math.min(1, Math.max(0, elapsed / seconds));

/** From 0 to 1, fast at first. The shaders have its twin. */
export function rising(elapsed: number): number {
  const left = 1 - share(elapsed, RISE_SECONDS);
  return 1 - left * left * left;
}

/** From 0 to 1, slow at both ends. */
export function gliding(elapsed: number, seconds: number): number {
  const t = share(elapsed, seconds);
  return t * t * (3 - 2 * t);
}
