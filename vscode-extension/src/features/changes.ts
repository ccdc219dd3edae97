import { posix } from 'node:path';
import type { ReplayId, Stretch } from '@nightwalk/schema';
import { stretchTitle } from '@nightwalk/web/run/stretches';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { diffUris, pastDocument } from '../history/past-uri.ts';
import { focusColumn } from '../replay/columns.ts';
import type { ReplayPanel } from '../replay/panel.ts';
import { plain } from '../text.ts';

interface Wanted {
  replay: ReplayId;
  of: Stretch;
  /** Only this file. */
  path?: string;
}

/** What a step, a turn or a session changed, in VS Code's own diff views. */
export const changes: Feature = ({ sidecar, panels }) => {
  function atPlayhead(kind: Stretch['kind']): Promise<void> {
    const panel = panels.leading;
    if (!panel?.playhead) throw new Error(vscode.l10n.t('Replay a session first.'));
    const { replay, played } = panel.playhead;
    if (kind === 'session') return showChanges(panel, { replay, of: { kind } });
    if (played === 0) throw new Error(vscode.l10n.t('The replay is before its first step.'));
    return showChanges(panel, { replay, of: { kind, step: played - 1 } });
  }

  return [
    panels.on('showChanges', (panel, message) => showChanges(panel, message.changes)),
    command(sidecar, 'nightwalk.showStepChanges', () => atPlayhead('step')),
    command(sidecar, 'nightwalk.showTurnChanges', () => atPlayhead('turn')),
    command(sidecar, 'nightwalk.showSessionChanges', () => atPlayhead('session')),
  ];
};

async function showChanges(panel: ReplayPanel, { replay, of, path }: Wanted): Promise<void> {
  const changed = await panel.relay.request('nightwalk/ui/changes', { replay, of });
  const title = stretchTitle(of, changed.title);
  const diffs = changed.files
    .filter(({ before, after }) => path === undefined || [before.spot.path, after.spot.path].includes(path))
    .map((file) => diffUris(panel.source, file));

  const [first, second] = diffs;
  if (!first) {
    const message =
      path === undefined
        ? vscode.l10n.t('{0}: no change to any file is in the log.', title)
        : vscode.l10n.t('{0}: no change to {1} is in the log.', title, path);
    void vscode.window.showInformationMessage(plain(message));
  } else if (second) {
    // The multi-file view opens only in the active group.
    await focusColumn(panel.besideColumn);
    const resources = diffs.map(([left, right]) => [right, left, right]);
    // A file's own label may be cut off in its header, and its first line folded away.
    const doubtful = diffs.filter(([, right]) => pastDocument(right).warning).length;
    const name = doubtful ? vscode.l10n.t('{0}, {1} uncertain', title, doubtful) : title;
    await vscode.commands.executeCommand('vscode.changes', plain(name), resources);
  } else {
    const shown = pastDocument(first[1]);
    const name = plain(`${posix.basename(shown.path)} (${shown.label}) · ${title}`);
    // Loaded first, so that the user has no time to go elsewhere before the keyboard is handed back.
    await Promise.all(first.map((uri) => vscode.workspace.openTextDocument(uri)));
    await panel.previewBeside('vscode.diff', ...first, name);
  }
}
