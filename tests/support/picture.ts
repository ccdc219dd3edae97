import { PNG } from 'pngjs';

type Pixel = { x: number; y: number };
type Rgb = [number, number, number];

/** Loose enough for any shading, and no colour of a tower is two of them. */
const HUES = {
  amber: ([r, g, b]: Rgb) => r > 130 && g > r * 0.55 && b < r * 0.6,
  moon: ([r, g, b]: Rgb) => b > 150 && g > 120 && r < b * 0.9 && g >= r * 0.85,
  moss: ([r, g, b]: Rgb) => g > 60 && g > r * 1.1 && g > b * 1.1,
  violet: ([r, g, b]: Rgb) => b > 150 && r > b * 0.68 && g < r * 0.85,
  mint: ([r, g, b]: Rgb) => g > 150 && r < g * 0.6 && b > g * 0.78 && b < g,
  rose: ([r, g, b]: Rgb) => r > 170 && g > r * 0.45 && g < r * 0.65 && b > r * 0.72 && b < r * 0.9,
  red: ([r, g, b]: Rgb) => r > 170 && g < r * 0.45 && b > g,
};

export type Hue = keyof typeof HUES;

/** The pixels of a PNG. */
export class Picture {
  private readonly png: PNG;

  constructor(file: Buffer) {
    this.png = PNG.sync.read(file);
  }

  get size() {
    return { width: this.png.width, height: this.png.height };
  }

  /** How many pixels have a hue: within a reach of a place, or in the whole picture. */
  count(hue: Hue, at?: Pixel, reach = 4): number {
    return this.colours(at, reach).filter(HUES[hue]).length;
  }

  /** The mean, from 0 to 255. */
  brightness(at: Pixel, reach = 4): number {
    const channels = this.colours(at, reach).flat();
    return channels.reduce((sum, channel) => sum + channel, 0) / channels.length;
  }

  private colours(at: Pixel | undefined, reach: number): Rgb[] {
    const { width, height, data } = this.png;
    const span = (middle: number | undefined, length: number) =>
      [...Array(length).keys()].filter((own) => middle === undefined || Math.abs(own - middle) <= reach);
    const columns = span(at?.x, width);
    return span(at?.y, height).flatMap((y) =>
      columns.map((x) => (y * width + x) * 4).map((from): Rgb => [data[from], data[from + 1], data[from + 2]]),
    );
  }
}
