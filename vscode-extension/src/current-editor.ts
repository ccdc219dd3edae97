import * as vscode from 'vscode';
import { diskPath } from './paths.ts';

/** The editor that the user means. None is active while a replay has the keyboard; then the one they see counts. */
export class CurrentEditor implements vscode.Disposable {
  editor = vscode.window.activeTextEditor;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    vscode.window.onDidChangeActiveTextEditor(() => this.update()),
    vscode.window.onDidChangeVisibleTextEditors(() => this.update()),
  );

  constructor() {
    this.update();
  }

  /** The file that a command is about: the one that a menu passed, or else the editor's. */
  fileOf(target: unknown): vscode.Uri {
    const file = target instanceof vscode.Uri ? target : this.editor?.document.uri;
    if (!file) throw new Error(vscode.l10n.t('Open a file first.'));
    return vscode.Uri.file(diskPath(file));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const current =
      activeTextEditor ??
      visibleTextEditors.find((other) => other === this.editor) ??
      visibleTextEditors.find(({ document }) => document.uri.scheme === 'file');
    if (current === this.editor) return;
    this.editor = current;
    this.changed.fire();
  }
}
