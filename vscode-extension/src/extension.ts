import * as vscode from 'vscode';
import type { Feature } from './feature.ts';
import { editorLink } from './features/editor-link.ts';
import { health } from './features/health.ts';
import { openCommands } from './features/open-commands.ts';
import { sessionsView } from './features/sessions-view.ts';
import { ChosenRoots } from './replay/chosen-roots.ts';
import { ReplayPanels } from './replay/panels.ts';
import { Sidecar } from './sidecar/sidecar.ts';

const FEATURES: Feature[] = [health, sessionsView, openCommands, editorLink];

let sidecar: Sidecar | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel('Nightwalk', { log: true });
  sidecar = new Sidecar(context.extensionPath, output);
  const roots = new ChosenRoots(context.workspaceState);
  const panels = new ReplayPanels({ extensionUri: context.extensionUri, sidecar, roots });
  const services = { sidecar, panels, roots, output };
  context.subscriptions.push(output, panels, ...FEATURES.flatMap((feature) => feature(services)));
}

export function deactivate(): Promise<void> | undefined {
  return sidecar?.stop();
}
