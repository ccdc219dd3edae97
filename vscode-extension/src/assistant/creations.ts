import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { CreationPlan, PlannedEdit } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { workspaceSpelling } from '../paths.ts';
import { plain } from '../text.ts';
import { saveAsItIs } from './save.ts';
import { type EditedFile, UndoWatcher } from './undo-watcher.ts';

type Target = PlannedEdit & { uri: vscode.Uri };

/** Carries out create buttons. Each is one edit of the workspace, so that one undo takes all of it back. */
export class Creations implements vscode.Disposable {
  /** By the files that they watch. They outlive their replays, as VS Code's undo does. */
  private readonly watchers = new Map<string, UndoWatcher>();

  /** Ends with the first new file open and holding the keyboard, ready for that undo. */
  async create(
    plan: () => Promise<CreationPlan>,
    column: vscode.ViewColumn,
    onFilesChanged: (paths: string[]) => void,
  ): Promise<void> {
    const targets = await planOnSavedFiles(plan);
    const fresh = targets.filter(({ before }) => before === undefined);
    const folders = missingFolders(fresh.map(({ uri }) => uri.fsPath));
    const textsBefore = await Promise.all(targets.map(checkedText));
    if (!(await vscode.workspace.applyEdit(workspaceEdit(targets)))) {
      throw new Error(vscode.l10n.t('VS Code could not make the files. Check that their folder can be written to.'));
    }

    const files = await Promise.all(
      targets.map(async ({ uri, path }, index): Promise<EditedFile> => {
        const after = (await vscode.workspace.openTextDocument(uri)).getText();
        return { uri, path, before: textsBefore[index], after };
      }),
    );
    const key = files.map(({ uri }) => uri).join();
    this.watchers.get(key)?.dispose();
    this.watchers.set(key, new UndoWatcher(files, folders, onFilesChanged));
    for (const { uri } of targets) await saveAsItIs(uri, column);
  }

  dispose(): void {
    vscode.Disposable.from(...this.watchers.values()).dispose();
  }
}

/** The first file asked for comes last. A plan is made from the disk, so unsaved changes must get there first. */
async function planOnSavedFiles(plan: () => Promise<CreationPlan>): Promise<Target[]> {
  const uriOf = await workspaceSpelling();
  const { files, edits } = await plan();
  const isFirst = ({ path }: PlannedEdit) => Number(path === files[0]?.path);
  const targets = edits.toSorted((a, b) => isFirst(a) - isFirst(b)).map((edit) => ({ ...edit, uri: uriOf(edit.file) }));
  const unsaved = vscode.workspace.textDocuments.filter(
    (document) => document.isDirty && targets.some(({ uri }) => uri.toString() === document.uri.toString()),
  );
  if (!unsaved.length) return targets;

  const names = plain(unsaved.map(({ fileName }) => basename(fileName)).join(', '));
  const detail = vscode.l10n.t('The new code is wired into the text as it is on disk.');
  const agreed = await vscode.window.showWarningMessage(
    vscode.l10n.t('Save {0} first?', names),
    { modal: true, detail },
    vscode.l10n.t('Save and Create'),
  );
  if (agreed) await Promise.all(unsaved.map((document) => document.save()));
  // Not what `save` says, which is false too when auto save has come first.
  if (!agreed || unsaved.some(({ isDirty }) => isDirty)) {
    throw new Error(vscode.l10n.t('Nothing was created, because of the unsaved changes in {0}.', names));
  }
  return planOnSavedFiles(plan);
}

/** The editor's text of a file to be wired, which must be the one that the plan counts its lines in. */
async function checkedText({ uri, path, before }: Target): Promise<string | undefined> {
  if (before === undefined) return undefined;
  const text = (await vscode.workspace.openTextDocument(uri)).getText();
  // The editor gives all lines the same end.
  if (text.replaceAll('\r\n', '\n') === before.replaceAll('\r\n', '\n')) return text;
  throw new Error(
    vscode.l10n.t('Nothing was created, because {0} is not the same in the editor as on disk. Try again.', path),
  );
}

/** The folders that making `files` would make, the deepest first. */
function missingFolders(files: string[]): string[] {
  const missing = new Set<string>();
  for (const file of files) {
    // On Windows even the root may be missing, and it is its own parent.
    for (let at = dirname(file); !missing.has(at) && !existsSync(at); at = dirname(at)) missing.add(at);
  }
  return [...missing].sort((a, b) => b.length - a.length);
}

function workspaceEdit(targets: Target[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  // These come first, so that nothing is wired in when a file turns out to exist.
  for (const { uri, before } of targets) if (before === undefined) edit.createFile(uri, { overwrite: false });
  // A new file's text is an edit too, which lets an undo there reach a wired file whose tab has been closed.
  for (const { uri, before, changes } of targets) {
    const edits = changes.map(({ start, end, text }) => new vscode.TextEdit(new vscode.Range(start, 0, end, 0), text));
    const eol = changes.some(({ text }) => text.includes('\r\n')) ? vscode.EndOfLine.CRLF : vscode.EndOfLine.LF;
    edit.set(uri, before === undefined ? [...edits, vscode.TextEdit.setEndOfLine(eol)] : edits);
  }
  return edit;
}
