/** Foreign text on one line, with nothing in it that VS Code would draw as a link or an `$(icon)`. */
export function plain(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ')
    .replace(/(?<=[\]$])\(/g, '\u200b(')
    .trim();
}

export function shortened(text: string, most: number): string {
  const letters = Array.from(new Intl.Segmenter().segment(text.slice(0, most * 16)), ({ segment }) => segment);
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
