import type { FileToOpen } from '@nightwalk/web/host';
import type * as vscode from 'vscode';
import type { Feature } from '../feature.ts';
import { pastUri } from '../history/past-uri.ts';
import { workspaceSpelling } from '../paths.ts';
import type { ReplayPanel } from '../replay/panel.ts';
import { showText } from '../replay/show-text.ts';

/** From the map to the editor: a file as it is today, or as it was. */
export const openFiles: Feature = ({ panels }) => [
  panels.on('openFile', async (panel, { file }) => {
    const uri = await uriOf(panel, file);
    // `vscode.open` also shows what is not text, such as a picture.
    await (file.lines ? showText(uri, [file.lines], panel.besideColumn) : panel.previewBeside('vscode.open', uri));
  }),
];

async function uriOf({ relay, source }: ReplayPanel, { replay, path, played }: FileToOpen): Promise<vscode.Uri> {
  if (played !== undefined) {
    const past = await relay.request('nightwalk/ui/text', { replay, path, played });
    return pastUri(source, path, past);
  }
  const file = await relay.request('nightwalk/ui/resolveFile', { replay, path });
  return (await workspaceSpelling())(file.path);
}
