import type { ProseNode } from '@nightwalk/schema';

/** The paths of an answer's create buttons, each once, in the order of the text. */
export function creatableIn(blocks: readonly ProseNode[]): string[] {
  const pathsIn = (node: ProseNode): string[] => {
    if (node.type === 'button') return node.action.kind === 'create' ? [node.action.path] : [];
    if (node.type === 'table') return node.rows.flat(2).flatMap(pathsIn);
    return 'children' in node ? node.children.flatMap(pathsIn) : [];
  };
  return [...new Set(blocks.flatMap(pathsIn))];
}
