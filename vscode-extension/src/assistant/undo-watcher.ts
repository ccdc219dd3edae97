import { rmdir } from 'node:fs/promises';
import * as vscode from 'vscode';
import { showError } from '../notify.ts';
import { Queue } from '../queue.ts';
import { saveAsItIs } from './save.ts';

export interface EditedFile {
  uri: vscode.Uri;
  /** From the replay's root. */
  path: string;
  /** Absent for a new file. */
  before?: string;
  after: string;
}

/** VS Code undoes and redoes a creation's texts only in its buffers, and leaves its folders. This does the rest. */
export class UndoWatcher implements vscode.Disposable {
  private readonly undone = new Set<EditedFile>();
  private readonly saves = new Queue();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((change) => this.textChanged(change)),
    vscode.workspace.onDidCreateFiles(({ files }) => this.report(files)),
    vscode.workspace.onDidDeleteFiles(({ files }) => this.deleted(files)),
  );

  constructor(
    private readonly files: EditedFile[],
    private readonly newFolders: string[],
    private readonly onFilesChanged: (paths: string[]) => void,
  ) {}

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Saves only the two texts that the creation went between, and so never anything that the user typed. */
  private textChanged({ document, reason }: vscode.TextDocumentChangeEvent): void {
    const file = this.fileAt(document.uri);
    if (!file) return;
    const { Undo, Redo } = vscode.TextDocumentChangeReason;
    if (reason === Undo && !this.undone.has(file) && document.getText() === (file.before ?? '')) {
      this.undone.add(file);
      if (file.before !== undefined) this.save(document, file.before);
    } else if (reason === Redo && this.undone.has(file) && document.getText() === file.after) {
      this.undone.delete(file);
      this.save(document, file.after);
    }
  }

  private save(document: vscode.TextDocument, text: string): void {
    this.saves
      .run(async () => {
        // A held key may have undone more by now.
        if (document.getText() === text) await saveAsItIs(document.uri, vscode.ViewColumn.Active);
      })
      .catch(showError);
  }

  private async deleted(uris: readonly vscode.Uri[]): Promise<void> {
    if (!this.report(uris)) return;
    // It fails for a folder that holds something, which must stay.
    for (const folder of this.newFolders) await rmdir(folder).catch(() => {});
  }

  /** False when none of the files is the creation's. */
  private report(uris: readonly vscode.Uri[]): boolean {
    const paths = uris.flatMap((uri) => this.fileAt(uri)?.path ?? []);
    if (paths.length) this.onFilesChanged(paths);
    return paths.length > 0;
  }

  private fileAt(uri: vscode.Uri): EditedFile | undefined {
    return this.files.find((file) => file.uri.toString() === uri.toString());
  }
}
