import * as vscode from 'vscode';

export const VIEW_TYPE = 'nightwalk.replay';
const ORDINALS = ['First', 'Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh', 'Eighth'];

/** Where a new replay goes: with the one on show, or else where it hides no text that the user is reading. */
export function columnForReplay(): vscode.ViewColumn {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const shared = [activeTabGroup, ...all].find(showsReplay);
  if (shared) return shared.viewColumn;
  const reading = activeTabGroup.activeTab?.input instanceof vscode.TabInputText;
  return reading ? columnBeside(activeTabGroup.viewColumn) : activeTabGroup.viewColumn;
}

/** The nearest other group that shows no replay, the right one first; a new group only when there is none. */
export function columnBeside(column: vscode.ViewColumn): vscode.ViewColumn {
  const groups = vscode.window.tabGroups.all;
  const [nearest] = groups
    .filter((group) => group.viewColumn !== column && !showsReplay(group))
    .map((group) => group.viewColumn)
    .sort((a, b) => Math.abs(a - column) - Math.abs(b - column) || b - a);
  return nearest ?? groups.length + 1;
}

/** Makes the group if it is not there yet. */
export async function focusColumn(column: vscode.ViewColumn): Promise<void> {
  await vscode.commands.executeCommand(`workbench.action.focus${ORDINALS[column - 1] ?? 'Last'}EditorGroup`);
}

function showsReplay({ activeTab }: vscode.TabGroup): boolean {
  // VS Code puts a prefix of its own before a tab's view type.
  return activeTab?.input instanceof vscode.TabInputWebview && activeTab.input.viewType.endsWith(VIEW_TYPE);
}
