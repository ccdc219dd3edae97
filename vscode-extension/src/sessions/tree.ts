import type { ListedSession } from '@nightwalk/schema';
import { Library } from '@nightwalk/web/library/library';
import { type Destination, destinationOf, type Row, type Tree, treeOf } from '@nightwalk/web/library/tree';
import * as vscode from 'vscode';
import type { Sidecar } from '../sidecar/sidecar.ts';
import { itemOf, moreItem } from './items.ts';

/** The rows that a group shows at first, and that each "Show more" adds. */
const PAGE = 200;
const ROOT = '';

/** A row as VS Code last got it. */
interface Shown {
  /** Absent for "Show more". */
  row?: Row;
  item: vscode.TreeItem & { id: string };
}

/**
 * The library as VS Code's tree, whose elements are the rows' ids. Only rows that look different are refreshed, since
 * VS Code drops a click on a row that it is just replacing, and a running session changes twice a second.
 */
export class SessionsTree implements vscode.TreeDataProvider<string>, vscode.Disposable {
  readonly library: Library;
  tree: Tree = { rows: [], count: 0, hidden: 0, more: false };
  private readonly changed = new vscode.EventEmitter<string[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly shown = new Map<string, Shown>();
  /** Of the rows whose children VS Code has asked for. */
  private readonly childIds = new Map<string, string[]>();
  private readonly limits = new Map<string, number>();
  private readonly subscriptions: vscode.Disposable;

  constructor(sidecar: Sidecar) {
    const library = new Library((method, params) => sidecar.request(method, params));
    this.library = library;
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      sidecar.on('nightwalk/ui/sessionsChanged', (changes) => library.onChanged(changes)),
      sidecar.on('nightwalk/ui/indexing', (progress) => library.onIndexing(progress)),
      sidecar.onDidChangeHealth(({ state }) => state === 'running' || library.forget()),
    );
  }

  getTreeItem(id: string): vscode.TreeItem {
    return this.shown.get(id)?.item ?? { id, label: '' };
  }

  getChildren(parent = ROOT): string[] {
    const children = this.childrenNow(parent);
    this.forgetBelow(parent);
    for (const child of children) this.shown.set(child.item.id, child);
    const ids = children.map(({ item }) => item.id);
    this.childIds.set(parent, ids);
    return ids;
  }

  /** What a menu's command was run on. */
  destinationOf(element: unknown): Destination | undefined {
    const row = typeof element === 'string' ? this.shown.get(element)?.row : undefined;
    return row && destinationOf(row);
  }

  sessionOf(element: unknown): ListedSession | undefined {
    return this.destinationOf(element)?.session;
  }

  showMore(parent: string): void {
    this.limits.set(parent, (this.limits.get(parent) ?? PAGE) + PAGE);
    this.update();
  }

  /** Brings the rows in line with the library and the clock. */
  update(): void {
    this.tree = treeOf(this.library.state, Date.now());
    const stale = this.staleBelow(ROOT);
    if (stale.length > 0) this.changed.fire(stale.includes(ROOT) ? undefined : stale);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private childrenNow(parent: string): Shown[] {
    const rows = parent === ROOT ? this.tree.rows : (this.shown.get(parent)?.row?.children?.() ?? []);
    const now = Date.now();
    const page = rows.slice(0, this.limits.get(parent) ?? PAGE).map((row) => ({ row, item: itemOf(row, now) }));
    return page.length < rows.length ? [...page, { item: moreItem(parent, rows.length - page.length) }] : page;
  }

  private staleBelow(parent: string): string[] {
    const ids = this.childIds.get(parent);
    if (!ids) return [];
    const children = this.childrenNow(parent);
    if (children.length !== ids.length || children.some(({ item }, index) => item.id !== ids[index])) return [parent];
    return children.flatMap((child) => {
      const { id } = child.item;
      const looksSame = JSON.stringify(child.item) === JSON.stringify(this.shown.get(id)?.item);
      this.shown.set(id, child);
      return looksSame ? this.staleBelow(id) : id;
    });
  }

  private forgetBelow(parent: string): void {
    for (const id of this.childIds.get(parent) ?? []) {
      this.forgetBelow(id);
      this.shown.delete(id);
    }
    this.childIds.delete(parent);
  }
}
