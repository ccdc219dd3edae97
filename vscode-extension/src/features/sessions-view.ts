import { win32 } from 'node:path';
import type { ListedSession, ReplaySource, SessionsPage } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { showError } from '../notify.ts';
import type { Sidecar } from '../sidecar/sidecar.ts';
import { plain } from '../text.ts';
import { folderOf, sessionRow } from './session-row.ts';

type Group = vscode.TreeItem & { sessions: ListedSession[] };
type Row = Partial<Group>;

/** The Sessions view. It lists the log folders only while it is on show. */
export const sessionsView: Feature = ({ sidecar, panels }) => {
  const tree = new SessionsTree(sidecar);
  const view = vscode.window.createTreeView('nightwalk.sessions', { treeDataProvider: tree });
  return [
    view,
    view.onDidChangeVisibility(({ visible }) => visible || tree.refresh()),
    sidecar.onDidChangeHealth(({ state }) => state === 'starting' || tree.refresh()),
    command(sidecar, 'nightwalk.refreshSessions', () => tree.refresh()),
    command(sidecar, '_nightwalk.moreSessions', () => tree.showMore()),
    command(sidecar, '_nightwalk.replaySession', (source: ReplaySource) => panels.show(source)),
  ];
};

class SessionsTree implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  /** All pages so far, as one. */
  private listing?: Promise<SessionsPage>;

  constructor(private readonly sidecar: Sidecar) {}

  /** VS Code asks for the rows again at once, or when a hidden view is next shown. */
  refresh(): void {
    this.listing = undefined;
    this.changed.fire();
  }

  showMore(): void {
    this.listing = this.listing?.then(async (shown) => {
      if (shown.next === undefined) return shown;
      const page = await this.sidecar.request('nightwalk/sessions', { offset: shown.next });
      return { sessions: [...shown.sessions, ...page.sessions], next: page.next };
    });
    this.changed.fire();
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return parent.sessions?.map(sessionRow) ?? [];
    try {
      this.listing ??= this.sidecar.request('nightwalk/sessions', {});
      const rows = topRows(await this.listing);
      setWelcomeText('done');
      return rows;
    } catch (error) {
      setWelcomeText('failed');
      // The sidecar's own troubles are told once, by the status bar.
      if (this.sidecar.health.state === 'running') void showError(error);
      return [];
    }
  }
}

function topRows({ sessions, next }: SessionsPage): Row[] {
  const groups = new Map<string, Group>();
  for (const session of sessions) {
    const heading = headingOf(session);
    const group = groups.get(heading.id) ?? {
      ...heading,
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      sessions: [],
    };
    group.sessions.push(session);
    groups.set(heading.id, group);
  }
  const more: Row = {
    label: 'Show more',
    iconPath: new vscode.ThemeIcon('ellipsis'),
    command: { command: '_nightwalk.moreSessions', title: 'Show more' },
  };
  return next === undefined ? [...groups.values()] : [...groups.values(), more];
}

function headingOf(session: ListedSession): vscode.TreeItem & { id: string } {
  if (session.inWorkspace) return { id: 'workspace', label: 'This workspace' };
  const folder = folderOf(session);
  if (!folder) return { id: 'unknown', label: 'Unknown folder' };
  // A log may come from any system, and this parser takes both kinds of slash.
  const { dir, base } = win32.parse(folder);
  return { id: `folder ${folder}`, label: plain(base || folder), description: plain(dir), tooltip: plain(folder) };
}

function setWelcomeText(listing: 'done' | 'failed'): void {
  void vscode.commands.executeCommand('setContext', 'nightwalk.listing', listing);
}
