import { common, createLowlight } from 'lowlight';
import { splitPath } from './plain.ts';

export interface Token {
  text: string;
  /** The highlighter's classes. */
  scope?: string;
}

const lowlight = createLowlight(common);
type Syntax = ReturnType<typeof lowlight.highlight>['children'][number];

/** Past this many characters, colouring would stall the page, and text stays plain. */
const LONGEST_COLOURED = 100_000;

/** The highlighter knows languages by their usual extensions too. */
export function languageOf(path: string): string {
  return splitPath(path).name.split('.').at(-1)?.toLowerCase() ?? '';
}

/** The tokens of each line. A token that spans lines, such as a comment, is cut at their ends. */
export function highlightLines(text: string, language: string): Token[][] {
  if (text.length > LONGEST_COLOURED || !lowlight.registered(language)) {
    return text.split('\n').map((line) => [{ text: line }]);
  }
  const lines: Token[][] = [[]];
  const visit = (node: Syntax, scope?: string) => {
    if (node.type === 'element') {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(' '));
    } else if (node.type === 'text') {
      node.value.split('\n').forEach((part, index) => {
        if (index > 0) lines.push([]);
        if (part) lines.at(-1)?.push({ text: part, scope });
      });
    }
  };
  for (const node of lowlight.highlight(language, text).children) visit(node);
  return lines;
}

/** The tokens of a line between two columns. */
export function sliceTokens(tokens: Token[], from: number, to = Number.POSITIVE_INFINITY): Token[] {
  let end = 0;
  return tokens.flatMap(({ text, scope }) => {
    const start = end;
    end += text.length;
    const part = text.slice(Math.max(0, from - start), Math.max(0, to - start));
    return part ? { text: part, scope } : [];
  });
}
