import { stripVTControlCharacters } from 'node:util';

/** Enough for any real letter, and a bound on one that is piled high with accents. */
const MOST_UNITS_IN_A_LETTER = 16;

/** Foreign text on one line, with no terminal escape and nothing that VS Code would draw as a link or an `$(icon)`. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ')
    .replace(/(?<=[\]$])\(/g, '\u200b(')
    .trim();
}

export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  const start = text.slice(0, most * MOST_UNITS_IN_A_LETTER);
  const letters = Array.from(new Intl.Segmenter().segment(start), ({ segment }) => segment);
  return letters.length > most || start !== text ? `${letters.slice(0, most - 1).join('')}…` : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
