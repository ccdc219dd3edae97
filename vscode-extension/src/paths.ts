import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import * as vscode from 'vscode';

/** A workspace may also hold virtual folders, whose paths mean nothing on this disk. */
export function localFolders(): vscode.Uri[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri).filter(({ scheme }) => scheme === 'file');
}

/** Throws for what the sidecar cannot reach: a virtual file, or one of the local machine in a remote window. */
export function diskPath(uri: vscode.Uri): string {
  if (uri.scheme === 'file') return uri.fsPath;
  throw new Error(
    vscode.l10n.t('{0} is not on the disk that Nightwalk reads.', uri.with({ query: '' }).toString(true)),
  );
}

/** The way from a replay's root to `file` with `/`, once links are resolved; nothing when the file lies elsewhere. */
export async function pathOnMap(root: string | undefined, file: vscode.Uri): Promise<string | undefined> {
  if (!root || file.scheme !== 'file') return undefined;
  return pathInside(await withoutLinks(root), await withoutLinks(file.fsPath));
}

/**
 * Spells the sidecar's paths, whose links are resolved, as the workspace does. To VS Code, a file that is reached
 * through a link is another document.
 */
export async function workspaceSpelling(): Promise<(file: string) => vscode.Uri> {
  const folders = await Promise.all(localFolders().map(async (uri) => ({ uri, real: await withoutLinks(uri.fsPath) })));
  return (file) => {
    for (const { uri, real } of folders) {
      const path = pathInside(real, file);
      if (path !== undefined) return vscode.Uri.joinPath(uri, path);
    }
    return vscode.Uri.file(file);
  };
}

/** On Windows, VS Code spells a drive's letter in lower case and the sidecar may not. */
export function isSamePath(a: string, b: string): boolean {
  return relative(a, b) === '';
}

function pathInside(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  const parts = path.split(sep);
  return isAbsolute(path) || parts[0] === '..' ? undefined : parts.join('/');
}

function withoutLinks(path: string): Promise<string> {
  // A deleted file can still be open in an editor, and on the map as a ghost.
  return realpath(path).catch(() => path);
}
