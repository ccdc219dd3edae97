import type { ReplaySource } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { PAST_SCHEME, pastDocument } from '../history/past-uri.ts';

/** A diff of the walk. Its address says where the walk stands, so nothing else has to be kept in step with it. */
export interface WalkTab {
  tab: vscode.Tab;
  /** Of its right side. */
  uri: vscode.Uri;
  source: ReplaySource;
  path: string;
  /** How many of the file's edits it shows. */
  edits: number;
}

/** Those of the active group come first. */
export function walkTabs(): WalkTab[] {
  const groups = vscode.window.tabGroups.all.toSorted((a, b) => Number(b.isActive) - Number(a.isActive));
  return groups
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) => {
      const uri = tab.input instanceof vscode.TabInputTextDiff ? tab.input.modified : undefined;
      if (uri?.scheme !== PAST_SCHEME) return [];
      const { source, path, walkedEdits } = pastDocument(uri);
      return walkedEdits === undefined ? [] : [{ tab, uri, source, path, edits: walkedEdits }];
    });
}

/** The one in sight. */
export function shownWalkTab(): WalkTab | undefined {
  return walkTabs().find(({ tab }) => tab.isActive);
}
