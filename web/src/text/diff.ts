export interface DiffLine {
  kind: 'added' | 'removed' | 'context';
  text: string;
  /** In the file after the step; for a removed line, where it stood. Absent when the log omits the place. */
  line?: number;
  /** The columns that differ from the line that it replaced, or that replaced it. */
  changed?: [from: number, to: number];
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
  parsed.forEach(pairLines);
  return parsed;
}

/** Where as many lines were added as were removed just before, each is compared with its counterpart. */
function pairLines(hunk: DiffLine[]) {
  const kinds = hunk.map(({ kind }) => kind.charAt(0)).join('');
  for (const { index, 1: removed = '', 2: added = '' } of kinds.matchAll(/(r+)(a*)/g)) {
    for (let at = index; removed.length === added.length && at < index + removed.length; at++) {
      const [before, after] = [hunk[at], hunk[at + removed.length]];
      if (before && after) markChange(before, after);
    }
  }
}

function markChange(before: DiffLine, after: DiffLine) {
  const wordsOf = ({ text }: DiffLine) => text.match(/[\p{L}\p{N}_]+|./gsu) ?? [];
  const [old, fresh] = [wordsOf(before), wordsOf(after)];
  let [head, tail] = [0, 0];
  while (old.length && old.at(-1) === fresh.at(-1)) {
    tail += old.pop()?.length ?? 0;
    fresh.pop();
  }
  for (let at = 0; at < old.length && old[at] === fresh[at]; at++) head += old[at]?.length ?? 0;
  // Lines that share little but their indentation were rewritten, and marking most of each would say nothing.
  const indent = Math.min(head, before.text.search(/\S|$/));
  if ((head - indent + tail) * 3 < Math.min(before.text.length, after.text.length) - indent) return;
  for (const line of [before, after]) line.changed = [head, line.text.length - tail];
}
