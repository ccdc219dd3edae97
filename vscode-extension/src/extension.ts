import './choose-language.ts';
import * as vscode from 'vscode';
import { Creations } from './assistant/creations.ts';
import { Keys } from './assistant/keys.ts';
import { Model } from './assistant/model.ts';
import { CurrentEditor } from './current-editor.ts';
import type { Feature } from './feature.ts';
import { assistant } from './features/assistant.ts';
import { authors } from './features/authors.ts';
import { badges } from './features/badges.ts';
import { changes } from './features/changes.ts';
import { compare } from './features/compare.ts';
import { editorLink } from './features/editor-link.ts';
import { explain } from './features/explain.ts';
import { follow } from './features/follow.ts';
import { health } from './features/health.ts';
import { lineMarks } from './features/line-marks.ts';
import { openCommands } from './features/open-commands.ts';
import { openFiles } from './features/open-files.ts';
import { pastDocuments } from './features/past-documents.ts';
import { problems } from './features/problems.ts';
import { review } from './features/review.ts';
import { running } from './features/running.ts';
import { scope } from './features/scope.ts';
import { sessionActions } from './features/session-actions.ts';
import { sessionSearch } from './features/session-search.ts';
import { sessionsView } from './features/sessions-view.ts';
import { walking } from './features/walk.ts';
import { ChosenRoots } from './replay/chosen-roots.ts';
import { ReplayPanels } from './replay/panels.ts';
import { SessionsTree } from './sessions/tree.ts';
import { Sidecar } from './sidecar/sidecar.ts';

const FEATURES: Feature[] = [
  health,
  sessionsView,
  sessionSearch,
  sessionActions,
  running,
  openCommands,
  compare,
  openFiles,
  editorLink,
  assistant,
  explain,
  pastDocuments,
  changes,
  follow,
  lineMarks,
  badges,
  authors,
  review,
  walking,
  problems,
  scope,
];

let sidecar: Sidecar | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel('Nightwalk', { log: true });
  sidecar = new Sidecar(context.extensionPath, output);
  const storage = context.workspaceState;
  const roots = new ChosenRoots(storage);
  const model = new Model(sidecar, new Keys(context.secrets));
  const creations = new Creations();
  const current = new CurrentEditor();
  const shared = { extensionUri: context.extensionUri, sidecar, roots, model, creations, current };
  const panels = new ReplayPanels(shared);
  const sessions = new SessionsTree(sidecar);
  const features = FEATURES.flatMap((feature) => feature({ ...shared, panels, sessions, output, storage }));
  context.subscriptions.push(output, model, creations, current, panels, sessions, ...features);
}

export function deactivate(): Promise<void> | undefined {
  return sidecar?.stop();
}
