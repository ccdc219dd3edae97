import * as vscode from 'vscode';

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
