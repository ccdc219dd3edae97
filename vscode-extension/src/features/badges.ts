import { join } from 'node:path';
import type { Touch, TouchedFile } from '@nightwalk/schema';
import * as vscode from 'vscode';
import type { Feature } from '../feature.ts';
import { workspaceSpelling } from '../paths.ts';
import { coalesced } from '../queue.ts';
import { isOn, onDidSwitch } from '../settings.ts';

/** The squares of the map's legend. Source control has taken the letters, and a dot on a tab means unsaved. */
const LOOKS: Record<Touch, { badge: string; sure: string; guessed: string; colour: string }> = {
  hit: {
    badge: '□',
    sure: vscode.l10n.t('The agent has seen it'),
    guessed: vscode.l10n.t('The agent has probably seen it'),
    colour: 'nightwalk.seen',
  },
  read: {
    badge: '◧',
    sure: vscode.l10n.t('The agent has read it'),
    guessed: vscode.l10n.t('The agent has probably read it'),
    colour: 'nightwalk.read',
  },
  edit: {
    badge: '■',
    sure: vscode.l10n.t('The agent has edited it'),
    guessed: vscode.l10n.t('The agent has probably edited it'),
    colour: 'nightwalk.edited',
  },
};

/** Of a longer list, VS Code keeps only a sample, which is enough to mark the folders. */
const MOST_IN_ONE_EVENT = 250;

/** Badges in the Explorer for the files that the agent has touched up to the playhead. */
export const badges: Feature = ({ panels, output }) => {
  const changed = new vscode.EventEmitter<vscode.Uri[] | undefined>();
  /** By URI. */
  let shown = new Map<string, TouchedFile>();

  async function touches(): Promise<typeof shown> {
    const { root, playhead, relay } = (isOn('marks') && panels.leading) || {};
    if (!root || !playhead || !relay) return new Map();
    const [{ files }, uriOf] = await Promise.all([
      relay.request('nightwalk/ui/touches', playhead),
      workspaceSpelling(),
    ]);
    return new Map(files.map((file) => [uriOf(join(root, file.path)).toString(), file]));
  }

  const refresh = coalesced(
    async () => {
      const [before, after] = [shown, await touches()];
      shown = after;
      // Only those that differ, or all badges would blink at each step.
      const differing = [...new Set([...before.keys(), ...after.keys()])].filter((uri) => {
        const [old, now] = [before.get(uri), after.get(uri)];
        return old?.touch !== now?.touch || old?.guess !== now?.guess;
      });
      if (differing.length > MOST_IN_ONE_EVENT) changed.fire(undefined);
      if (differing.length) changed.fire(differing.map((uri) => vscode.Uri.parse(uri)));
    },
    (error) => output.warn('The files could not be marked.', error),
  );

  return [
    changed,
    panels.onDidMove(refresh),
    onDidSwitch(['marks'], refresh),
    vscode.window.registerFileDecorationProvider({
      onDidChangeFileDecorations: changed.event,
      provideFileDecoration(uri) {
        const file = shown.get(uri.toString());
        return file && decorationOf(file);
      },
    }),
  ];
};

function decorationOf({ touch, guess }: TouchedFile): vscode.FileDecoration {
  const { badge, sure, guessed, colour } = LOOKS[touch];
  return {
    badge: guess ? `${badge}?` : badge,
    tooltip: guess ? guessed : sure,
    color: new vscode.ThemeColor(colour),
    propagate: touch === 'edit' && !guess,
  };
}
