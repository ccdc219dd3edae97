import * as vscode from 'vscode';
import { showError } from './notify.ts';
import type { PanelServices } from './replay/panel.ts';
import type { ReplayPanels } from './replay/panels.ts';
import type { SessionsTree } from './sessions/tree.ts';
import type { Sidecar } from './sidecar/sidecar.ts';

/** Switches one feature on, and returns what switches it off. */
export type Feature = (services: Services) => vscode.Disposable[];

export interface Services extends PanelServices {
  panels: ReplayPanels;
  sessions: SessionsTree;
  output: vscode.LogOutputChannel;
  /** This workspace's, kept over a reload. */
  storage: vscode.Memento;
}

/** Registers a command that needs the sidecar. It says what is wrong when that is down, or when `run` throws. */
export function command<Args extends unknown[]>(
  sidecar: Sidecar,
  id: string,
  run: (...args: Args) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: Args) => {
    try {
      await sidecar.started();
      await run(...args);
    } catch (error) {
      void showError(error);
    }
  });
}
