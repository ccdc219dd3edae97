import stripAnsi from 'strip-ansi';

/** Control characters but for tab and line feed, and the marks that reorder the text around them. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** Text from a log or a file name, fit to show. */
export function plain(text: string): string {
  return stripAnsi(text).replace(UNPRINTABLE, '');
}

/** Text of which nothing may be left out: what `plain` would drop is spelled as an escape. */
export function revealed(text: string): string {
  return text.replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Code under review. A mark that makes it read otherwise than it runs is just what a reviewer must see. */
export function sourceText(code: string): string {
  return revealed(code.replaceAll('\r\n', '\n'));
}

/** A command's output as a terminal would leave it: of a line that was redrawn, only its last state. */
export function terminalText(output: string): string {
  const lastDrawn = (line: string) => line.split('\r').findLast((part) => plain(part) !== '') ?? '';
  return plain(output.split('\n').map(lastDrawn).join('\n')).trimEnd();
}

export function messageOf(error: unknown): string {
  return plain(error instanceof Error ? error.message : String(error));
}

export function splitPath(path: string): { folder: string; name: string } {
  const cut = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
  return { folder: path.slice(0, cut), name: path.slice(cut) };
}
