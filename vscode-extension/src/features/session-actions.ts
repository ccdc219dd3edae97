import type { Session } from '@nightwalk/schema';
import { t } from '@nightwalk/web/strings';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { showError } from '../notify.ts';
import { copyLink, linkIn } from '../sessions/links.ts';

const COPIED_MS = 3000;

/** Resuming a session, and links to one. Each command takes a row of the view, or else the replay last in use. */
export const sessionActions: Feature = ({ sidecar, panels, sessions }) => {
  function sessionOf(row: unknown): Session {
    const session = sessions.sessionOf(row) ?? panels.leading?.session;
    if (!session) throw new Error(vscode.l10n.t('Replay a session first, or choose one in the Sessions view.'));
    return session;
  }

  async function openLink(uri: vscode.Uri): Promise<void> {
    const { session: key, step } = linkIn(uri);
    await panels.visit({ session: await sidecar.request('nightwalk/ui/findSession', { key }), step });
  }

  return [
    command(sidecar, 'nightwalk.resumeSession', async (row: unknown) => {
      const { key, harness } = sessionOf(row);
      const { command: line, folder } = await sidecar.request('nightwalk/ui/resume', { key });
      const message = folder
        ? undefined
        : vscode.l10n.t('The folder that this session ran in is gone. Change to its new place first.');
      const terminal = vscode.window.createTerminal({ name: t.harness[harness], cwd: folder, message });
      terminal.show();
      terminal.sendText(line, false);
    }),
    command(sidecar, 'nightwalk.copyLink', async (row: unknown) => {
      await copyLink(sidecar, { session: sessionOf(row).key, step: sessions.destinationOf(row)?.step });
      vscode.window.setStatusBarMessage(vscode.l10n.t('The link is copied.'), COPIED_MS);
    }),
    vscode.window.registerUriHandler({ handleUri: (uri) => openLink(uri).catch(showError) }),
  ];
};
