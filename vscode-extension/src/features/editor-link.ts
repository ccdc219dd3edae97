import { basename } from 'node:path';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { pathFromRoot } from '../paths.ts';
import { columnBeside } from '../replay/columns.ts';
import type { ReplayPanel } from '../replay/panel.ts';
import type { ReplayPanels } from '../replay/panels.ts';

/** From the editor to the map: the active file is outlined, and any file can be revealed. */
export const editorLink: Feature = ({ sidecar, panels }) => {
  let editor = vscode.window.activeTextEditor;

  async function outline(panel: ReplayPanel): Promise<void> {
    const asked = editor;
    const path = asked && (await pathOnMap(panel, asked.document.uri));
    if (asked === editor) panel.post({ type: 'activeFile', path });
  }

  function followEditor(): void {
    // No editor is active while a replay has the keyboard; then the one that the user sees still counts.
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const visible = visibleTextEditors.filter(({ document }) => document.uri.scheme === 'file');
    const current = activeTextEditor ?? visible.find((other) => other === editor) ?? visible[0];
    if (current === editor) return;
    editor = current;
    for (const panel of panels.all) void outline(panel);
  }

  return [
    vscode.window.onDidChangeActiveTextEditor(followEditor),
    vscode.window.onDidChangeVisibleTextEditors(followEditor),
    panels.onDidOpen((panel) => {
      followEditor();
      void outline(panel);
    }),
    command(sidecar, 'nightwalk.revealOnMap', (target: unknown) => {
      const file = target instanceof vscode.Uri ? target : editor?.document.uri;
      if (!file) throw new Error('Open a file first, then reveal it on the map.');
      return reveal(panels, file);
    }),
  ];
};

/** Reveals a file in the replay last used that holds it, or else on a map of its workspace folder. */
async function reveal(panels: ReplayPanels, file: vscode.Uri): Promise<void> {
  for (const panel of panels.all) {
    const path = await pathOnMap(panel, file);
    if (path === undefined) continue;
    const column = panel.tab.viewColumn;
    const hiddenByEditor = column !== undefined && column === vscode.window.activeTextEditor?.viewColumn;
    panel.tab.reveal(hiddenByEditor ? columnBeside(column) : undefined);
    return panel.post({ type: 'reveal', path });
  }

  const folder = vscode.workspace.getWorkspaceFolder(file);
  if (!folder) throw new Error(`${basename(file.fsPath)} is in no workspace folder, and in no open replay.`);
  const map = panels.show({ kind: 'map', repo: folder.uri.fsPath });
  const once = map.onDidOpen(async () => {
    once.dispose();
    const path = await pathOnMap(map, file);
    if (path !== undefined) map.post({ type: 'reveal', path });
  });
}

async function pathOnMap({ root }: ReplayPanel, file: vscode.Uri): Promise<string | undefined> {
  return root && file.scheme === 'file' ? pathFromRoot(root, file.fsPath) : undefined;
}
