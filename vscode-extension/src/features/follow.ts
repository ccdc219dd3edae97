import * as vscode from 'vscode';
import type { Feature } from '../feature.ts';
import { pastUri } from '../history/past-uri.ts';
import { coalesced } from '../queue.ts';
import type { ReplayPanel } from '../replay/panel.ts';
import { showText } from '../replay/show-text.ts';

/** Following: one preview tab shows the file that the agent is at, as it was then. */
export const follow: Feature = ({ panels, output }) => {
  const tab = new FollowTab();
  let following = false;

  const catchUp = coalesced(
    async () => {
      if (following && panels.leading) await tab.show(panels.leading);
    },
    (error) => output.warn('Following missed a step.', error),
  );

  function setFollowing(on: boolean): void {
    following = on;
    tab.forgetStep();
    panels.postToAll({ type: 'followFiles', on });
    catchUp();
  }

  return [
    panels.onDidMove(catchUp),
    panels.onDidOpen((panel) => following && panel.post({ type: 'followFiles', on: true })),
    panels.on('followFiles', (_, { on }) => setFollowing(on)),
    vscode.commands.registerCommand('nightwalk.toggleFollow', () => setFollowing(!following)),
  ];
};

class FollowTab {
  private uri?: vscode.Uri;
  /** The step on show. While the replay passes steps that touch no file, the user may scroll in peace. */
  private step?: string;

  forgetStep(): void {
    this.step = undefined;
  }

  async show(panel: ReplayPanel): Promise<void> {
    const { playhead, relay, source } = panel;
    if (!playhead) return;
    const { path, played } = await relay.request('nightwalk/ui/focus', playhead);
    const step = JSON.stringify([source, path, played]);
    if (step === this.step) return;
    const previous = this.uri;
    if (path === undefined) {
      this.uri = undefined;
    } else {
      const past = await relay.request('nightwalk/ui/text', { replay: playhead.replay, path, played });
      const uri = pastUri(source, path, past);
      // Loaded first, so that no wait lies between the choice of a group and its use.
      await vscode.workspace.openTextDocument(uri);
      const column = this.column(panel);
      if (column === undefined) return;
      await showText(uri, past.written.length ? past.written : past.read, column);
      this.uri = uri;
    }
    this.step = step;
    await this.closeLeftover(previous);
  }

  /** Nothing while the user works in that group, where a new tab would take the keyboard from theirs. */
  private column(panel: ReplayPanel): vscode.ViewColumn | undefined {
    const own = tabOf(this.uri);
    const column = own && own.group.viewColumn !== panel.tab.viewColumn ? own.group.viewColumn : panel.besideColumn;
    const { viewColumn, activeTab } = vscode.window.tabGroups.activeTabGroup;
    return viewColumn === column && activeTab && activeTab !== own ? undefined : column;
  }

  /** A preview gives way by itself only to another in its group, and the user may have turned previews off. */
  private async closeLeftover(uri: vscode.Uri | undefined): Promise<void> {
    const tab = uri?.toString() === this.uri?.toString() ? undefined : tabOf(uri);
    const previews = vscode.workspace.getConfiguration('workbench.editor').get('enablePreview');
    if (tab && !tab.isPinned && (tab.isPreview || !previews)) await vscode.window.tabGroups.close(tab, true);
  }
}

function tabOf(uri: vscode.Uri | undefined): vscode.Tab | undefined {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .find(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri?.toString());
}
