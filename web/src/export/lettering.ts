import { countsAt } from '../playback/queries.ts';
import type { Replay } from '../playback/replay.ts';
import type { Lens } from '../playback/timeline.ts';
import { captionOf, captionText } from '../run/caption.ts';
import { replayTitle } from '../run/header.ts';
import { stopAt } from '../run/landmarks.ts';
import { PALETTE } from '../scene/palette.ts';
import { formatCount } from '../text/format.ts';
import { t } from '../text/strings.ts';

/** The lettering is sized for a picture this wide, and grows with a wider one up to twice. */
const DESIGN_WIDTH = 720;
const MARGIN = 18;

/** Writes over a picture of the map what the page shows around it: title, counts, caption and progress. */
export function letter(pen: CanvasRenderingContext2D, replay: Replay, playhead: number, lens: Lens) {
  const style = getComputedStyle(document.querySelector('.night') ?? document.body);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  const scale = Math.min(2, Math.max(1, pen.canvas.width / DESIGN_WIDTH));
  const [width, height] = [pen.canvas.width / scale, pen.canvas.height / scale];

  const write = (text: string, x: number, y: number, font: string, fill: string) => {
    pen.font = `${font} ${style.fontFamily}`;
    pen.fillStyle = colour(fill);
    pen.fillText(shorten(pen, text, width - MARGIN - x), x, y);
    return x + pen.measureText(text).width;
  };

  /** Keeps the words legible where towers stand behind them. */
  const shade = (from: number, to: number) => {
    const fade = pen.createLinearGradient(0, from, 0, to);
    fade.addColorStop(0.55, `${PALETTE.night}d0`);
    fade.addColorStop(1, `${PALETTE.night}00`);
    pen.fillStyle = fade;
    pen.fillRect(0, from, width, to - from);
  };

  pen.save();
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  shade(0, 80);
  pen.textAlign = 'left';
  pen.textBaseline = 'alphabetic';
  write(replayTitle(replay.header), MARGIN, 30, '600 15px', 'text');
  if (replay.header.session) {
    const counts = countsAt(replay, playhead, lens);
    let x = MARGIN;
    for (const touch of ['edit', 'read', 'hit'] as const) {
      x = write(`${formatCount(counts[touch])} ${t.touch[touch]}`, x, 50, '12px', touch) + 14;
    }
  }
  const step = replay.steps[stopAt(replay, playhead, lens) - 1];
  if (step) {
    shade(height, height - 54);
    write(captionText(captionOf(replay, step)), MARGIN, height - MARGIN, '13px', 'text');
    pen.fillStyle = colour('edit');
    pen.fillRect(0, height - 2, (width * playhead) / replay.steps.length, 2);
  }
  pen.restore();
}

function shorten(pen: CanvasRenderingContext2D, text: string, room: number): string {
  const { width } = pen.measureText(text);
  if (width <= room) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(0, Math.floor((letters.length * room) / width) - 3)).join('')}…`;
}
