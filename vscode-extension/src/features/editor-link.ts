import { commandFile } from '../command-file.ts';
import { command, type Feature } from '../feature.ts';
import { pathOnMap } from '../paths.ts';
import type { ReplayPanel } from '../replay/panel.ts';

/** From the editor to the map: the active file is outlined, and any file can be revealed. */
export const editorLink: Feature = (services) => {
  const { sidecar, panels, current } = services;

  async function outline(panel: ReplayPanel): Promise<void> {
    const { editor } = current;
    const path = editor && (await pathOnMap(panel.root, editor.document.uri));
    if (editor === current.editor) panel.post({ type: 'activeFile', path });
  }

  return [
    current.onDidChange(() => panels.all.map(outline)),
    panels.onDidOpen(outline),
    command(sidecar, 'nightwalk.revealOnMap', async (target: unknown) => {
      const file = commandFile(services, target);
      const panel = await panels.showHolding(file);
      const path = await pathOnMap(panel.root, file);
      if (path !== undefined) panel.post({ type: 'reveal', path });
    }),
  ];
};
