import type { LineRange } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { atHand, selectedLines } from '../assistant/at-hand.ts';
import { commandFile } from '../command-file.ts';
import { command, type Feature, type Services } from '../feature.ts';
import { PAST_SCHEME, pastDocument } from '../history/past-uri.ts';
import { pathOnMap } from '../paths.ts';
import type { ReplayPanel } from '../replay/panel.ts';

/** From the editor to the assistant. The question is only filled in: nothing is sent until the user sends it. */
export const explain: Feature = (services) => {
  const { sidecar, panels, current } = services;
  return [
    command(sidecar, 'nightwalk.explainSelection', async () => {
      const { editor } = current;
      if (!editor || editor.selection.isEmpty) throw new Error(vscode.l10n.t('Select some code first.'));
      const panel = await replayAbout(services, editor.document.uri, selectedLines(editor.selection));
      panel.post({ type: 'explain', about: (await atHand(panel.root, editor)).selection });
    }),
    command(sidecar, 'nightwalk.explainFile', async (target: unknown) => {
      const file = commandFile(services, target);
      const panel = await replayAbout(services, file);
      const path = await pathOnMap(panel.root, file);
      panel.post({ type: 'explain', about: path === undefined ? undefined : { kind: 'file', path } });
    }),
    command(sidecar, 'nightwalk.openAssistant', async () => {
      if (!panels.all.length) await vscode.commands.executeCommand('nightwalk.replayLatest');
      const [panel] = panels.all;
      await panel?.bringForward();
      panel?.post({ type: 'explain' });
    }),
  ];
};

/** Brings forward an open session on this file, or else the session that wrote it, or else a map. */
async function replayAbout(services: Services, file: vscode.Uri, lines?: LineRange): Promise<ReplayPanel> {
  const { sidecar, panels } = services;
  if (file.scheme === PAST_SCHEME) return panels.bringForward(pastDocument(file).source);
  // Such as an untitled text, which has no place on disk.
  const open = file.scheme === 'file' ? (await panels.holding(file)).find(({ session }) => session) : panels.all[0];
  if (open) return open.bringForward();
  if (file.scheme !== 'file') throw new Error(vscode.l10n.t('Replay a session first.'));

  const [author] = (await sidecar.request('nightwalk/ui/fileSessions', { file: file.fsPath, lines })).sessions;
  return author ? panels.showMoment(author.moment) : panels.showHolding(file);
}
