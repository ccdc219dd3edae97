import type { ReplaySource } from '@nightwalk/schema';
import { sourceOf } from '@nightwalk/web/library/session';
import * as vscode from 'vscode';
import { command, type Feature, type Services } from '../feature.ts';
import { diskPath, localFolders } from '../paths.ts';
import { pickSession } from '../sessions/pick.ts';

/** The commands that open a replay or a map. Menus pass them a file; the palette passes nothing. */
export const openCommands: Feature = (services) => {
  const { sidecar, panels } = services;
  return [
    command(sidecar, 'nightwalk.replayLatest', () => replayLatest(services)),
    command(sidecar, 'nightwalk.openDemo', () => panels.show({ kind: 'demo' })),
    command(sidecar, 'nightwalk.openLog', async (target: unknown) => {
      const log = target instanceof vscode.Uri ? target : await chooseLog();
      const source = log && (await chooseSession(services, diskPath(log)));
      if (source) panels.show(source);
    }),
    command(sidecar, 'nightwalk.mapRepository', async (target: unknown) => {
      const repo = target instanceof vscode.Uri ? diskPath(target) : await chooseRepository(services);
      if (!repo) return;
      await services.roots.add(repo);
      panels.show({ kind: 'map', repo });
    }),
  ];
};

async function replayLatest({ sidecar, panels }: Services): Promise<void> {
  const [latest] = (await sidecar.request('nightwalk/sessions', {})).sessions;
  if (latest) return void panels.show(sourceOf(latest));
  const wantsDemo = await vscode.window.showInformationMessage(
    vscode.l10n.t('No agent sessions were found.'),
    vscode.l10n.t('Replay the Demo'),
  );
  if (wantsDemo) panels.show({ kind: 'demo' });
}

async function chooseLog(): Promise<vscode.Uri | undefined> {
  const filters = {
    [vscode.l10n.t('Agent logs')]: ['jsonl', 'json', 'zst', 'db'],
    [vscode.l10n.t('All files')]: ['*'],
  };
  return (await vscode.window.showOpenDialog({ title: vscode.l10n.t('Replay an Agent Log'), filters }))?.[0];
}

/** Asks which session is meant when the file is a store of many. */
async function chooseSession({ sidecar }: Services, path: string): Promise<ReplaySource | undefined> {
  // A file that cannot be listed is opened all the same, so that its tab says why and can try again.
  const { sessions } = await sidecar.request('nightwalk/sessions', { log: path }).catch(() => ({ sessions: [] }));
  if (sessions.length < 2) return { kind: 'log', path, session: sessions[0]?.id };
  const chosen = await pickSession(sessions, vscode.l10n.t('Choose a session'));
  return chosen && sourceOf(chosen);
}

async function chooseRepository({ roots }: Services): Promise<string | undefined> {
  const [first, second] = localFolders();
  if (!first) return roots.choose(vscode.l10n.t('Map the Repository'));
  const folder = second ? (await vscode.window.showWorkspaceFolderPick())?.uri : first;
  return folder && diskPath(folder);
}
