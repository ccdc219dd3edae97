import * as vscode from 'vscode';
import type { Services } from './feature.ts';
import { PAST_SCHEME, pastDocument } from './history/past-uri.ts';
import { diskPath } from './paths.ts';

/** The file that a command is about: the one that a menu passed, or else the editor's. A past text stands for today's. */
export function commandFile({ current, panels }: Services, target: unknown): vscode.Uri {
  const uri = target instanceof vscode.Uri ? target : current.editor?.document.uri;
  if (!uri || uri.scheme === 'untitled') throw new Error(vscode.l10n.t('Open a file first.'));
  if (uri.scheme !== PAST_SCHEME) return vscode.Uri.file(diskPath(uri));
  const { source, path } = pastDocument(uri);
  const root = panels.showing(source)?.root;
  if (!root) throw new Error(vscode.l10n.t('Open a file first.'));
  return vscode.Uri.joinPath(vscode.Uri.file(root), path);
}
