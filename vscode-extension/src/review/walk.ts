import { posix } from 'node:path';
import type { ReplayId, ReviewFile, Side, Spot } from '@nightwalk/schema';
import { isTicked, nextUnticked } from '@nightwalk/web/run/findings';
import * as vscode from 'vscode';
import { diffUris, pastDocument } from '../history/past-uri.ts';
import type { ReplayPanel } from '../replay/panel.ts';
import { plain } from '../text.ts';
import { type WalkTab, walkTabs } from './walk-tabs.ts';

/** One session's changed files, the riskiest first, as they stood when it was made. The sidecar keeps the ticks. */
export class Walk {
  static async of(panel: ReplayPanel, replay: ReplayId): Promise<Walk> {
    return new Walk(panel, replay, (await panel.relay.request('nightwalk/ui/review', { replay })).files);
  }

  private constructor(
    readonly panel: ReplayPanel,
    private readonly replay: ReplayId,
    readonly files: ReviewFile[],
  ) {}

  get ticked(): number {
    return this.files.filter(isTicked).length;
  }

  file(path: string | undefined): ReviewFile | undefined {
    return this.files.find((file) => file.path === path);
  }

  /** Shows that file, or else the riskiest that is left. */
  async start(path?: string): Promise<void> {
    const file = this.file(path) ?? nextUnticked(this.files) ?? this.files[0];
    if (file) return this.show(file);
    void vscode.window.showInformationMessage(vscode.l10n.t('This session changed no file.'));
  }

  /** Shows that file and leaves the keyboard where it is, since the user has not asked for it. */
  async resume(path: string): Promise<void> {
    const file = this.file(path);
    if (file) await this.show(file, { preserveFocus: true });
  }

  /** Goes round at either end. */
  move({ path }: WalkTab, by: 1 | -1): Promise<void> {
    const at = this.files.findIndex((file) => file.path === path);
    return this.start(this.files.at((at + by) % this.files.length)?.path);
  }

  /** Ticks off the edits that the tab shows, which a live session may have added to, and goes on to what is left. */
  async tickOff({ path, edits }: WalkTab): Promise<void> {
    const { panel, replay } = this;
    const { files } = await panel.relay.request('nightwalk/ui/tick', { replay, path, ticked: true, edits });
    const next = nextUnticked(files, path);
    if (next) return new Walk(panel, replay, files).show(next);
    await closeWalkTabs();
    void vscode.window.showInformationMessage(vscode.l10n.t('Every changed file is ticked off.'));
  }

  async untick({ path }: WalkTab): Promise<void> {
    await this.panel.relay.request('nightwalk/ui/tick', { replay: this.replay, path, ticked: false });
  }

  /** By default the diff takes the keyboard, for the walk's keys. */
  private async show(file: ReviewFile, options?: vscode.TextDocumentShowOptions): Promise<void> {
    const { panel, files } = this;
    const [before, after] = await Promise.all([this.side(file.before), this.side(file.after)]);
    const [left, right] = diffUris(panel.source, { change: file.change, before, after }, file.edits.length);
    const place = vscode.l10n.t('{0} of {1}', files.indexOf(file) + 1, files.length);
    const name = plain(`${posix.basename(file.path)} (${pastDocument(right).label}) · ${place}`);
    const own = walkTabs()[0]?.tab.group.viewColumn;
    const viewColumn = own !== undefined && own !== panel.tab.viewColumn ? own : panel.besideColumn;
    await vscode.commands.executeCommand('vscode.diff', left, right, name, { viewColumn, preview: true, ...options });
    await closeWalkTabs(right);
  }

  private async side(spot: Spot): Promise<Side> {
    return { ...(await this.panel.relay.request('nightwalk/ui/text', { replay: this.replay, ...spot })), spot };
  }
}

/** A preview gives way by itself, but the user may have turned previews off. */
async function closeWalkTabs(but?: vscode.Uri): Promise<void> {
  const others = walkTabs().filter(({ tab, uri }) => !tab.isPinned && uri.toString() !== but?.toString());
  await vscode.window.tabGroups.close(
    others.map(({ tab }) => tab),
    true,
  );
}
