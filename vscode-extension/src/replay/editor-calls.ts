import { homedir } from 'node:os';
import { basename } from 'node:path';
import type { Call } from '@nightwalk/web/messages';
import * as vscode from 'vscode';
import { atHand, insertAtCursor } from '../assistant/at-hand.ts';
import { localFolders } from '../paths.ts';
import { copyLink } from '../sessions/links.ts';
import type { PanelServices, ReplayPanel } from './panel.ts';

/** Does for a page what only the editor can. */
export function callEditor(
  call: Exclude<Call, { type: 'request' }>,
  panel: ReplayPanel,
  { sidecar, roots, current, creations }: PanelServices,
): Thenable<unknown> {
  switch (call.type) {
    case 'chooseFolder':
      return roots.choose(vscode.l10n.t('Locate the Repository'));
    case 'saveFile':
      return saveFile(call.name, call.bytes);
    case 'atHand':
      return atHand(panel.root, current.editor);
    case 'copy':
      return vscode.env.clipboard.writeText(call.text);
    case 'copyLink':
      return copyLink(sidecar, call.link);
    case 'insert':
      return insertAtCursor(current.editor, call.text);
    case 'create':
      // The page only names the files: the edits come from the sidecar.
      return creations.create(
        () => panel.relay.request('nightwalk/ui/planCreation', call.params),
        panel.besideColumn,
        (paths) => panel.post({ type: 'filesChanged', paths }),
      );
  }
}

async function saveFile(name: string, bytes: Uint8Array): Promise<void> {
  const folder = localFolders()[0] ?? vscode.Uri.file(homedir());
  const uri = await vscode.window.showSaveDialog({ defaultUri: vscode.Uri.joinPath(folder, basename(name)) });
  if (uri) await vscode.workspace.fs.writeFile(uri, bytes);
}
