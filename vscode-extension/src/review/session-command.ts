import type { ReplayId } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { command, type Services } from '../feature.ts';
import type { ReplayPanel } from '../replay/panel.ts';

export interface OpenSession {
  panel: ReplayPanel;
  replay: ReplayId;
}

/** Registers a command about the session last in use. With none open, it replays the latest first. */
export function sessionCommand(
  { sidecar, panels }: Services,
  id: string,
  run: (session: OpenSession, ...args: unknown[]) => unknown,
): vscode.Disposable {
  const lastUsed = () => panels.all.find(({ source }) => source.kind !== 'map');
  return command(sidecar, id, async (...args: unknown[]) => {
    if (!lastUsed()) await vscode.commands.executeCommand('nightwalk.replayLatest');
    // Still none when there are no sessions, which that command has said.
    const panel = await lastUsed()?.whenOpen();
    if (panel?.replay !== undefined) await run({ panel, replay: panel.replay }, ...args);
  });
}
