export interface DiffLine {
  kind: 'added' | 'removed' | 'context';
  text: string;
  /** In the file after the step; for a removed line, where it stood. Absent when the log omits the place. */
  line?: number;
}

const KINDS: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed' };

/** Splits unified hunks, which have no file header, into their lines. */
export function parseHunks(hunks: string): DiffLine[][] {
  const parsed: DiffLine[][] = [];
  let line: number | undefined;
  for (const row of hunks.replace(/\n$/, '').split('\n')) {
    if (row.startsWith('@@')) {
      const start = /^@@ -\S+ \+(\d+)/.exec(row)?.[1];
      line = start === undefined ? undefined : Math.max(1, Number(start));
      parsed.push([]);
    } else if (!row.startsWith('\\')) {
      const kind = KINDS[row.charAt(0)] ?? 'context';
      parsed.at(-1)?.push({ kind, text: row.slice(1), line });
      if (line !== undefined && kind !== 'removed') line++;
    }
  }
  return parsed;
}
