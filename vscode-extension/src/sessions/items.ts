import type { ListedSession } from '@nightwalk/schema';
import { language } from '@nightwalk/web/language';
import { destinationOf, type Row } from '@nightwalk/web/library/tree';
import { excerptOf, wordsOf } from '@nightwalk/web/library/words';
import { t } from '@nightwalk/web/strings';
import * as vscode from 'vscode';
import { AGENTS } from '../agents.ts';
import { svgUri } from '../svg.ts';
import { plain, shortened } from '../text.ts';
import { standingUri } from './standing.ts';

type Item = vscode.TreeItem & { id: string };

/** A longer title would push the rest of its row out of a side bar. */
const LONGEST_LABEL = 40;
const LONGEST_MATCH_TAIL = 28;

export function itemOf(row: Row, now: number): Item {
  const { label, note, tooltip } = wordsOf(row, now);
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const item: Item = {
    id: row.id,
    label: shortened(plain(label), LONGEST_LABEL),
    description: plain(note),
    // A string, unlike a MarkdownString, is shown as it is.
    tooltip: tooltip.map(plain).join('\n'),
    collapsibleState: row.children ? (row.startsOpen ? Expanded : Collapsed) : None,
    contextValue: row.kind,
    command: destinationOf(row) && {
      command: '_nightwalk.replaySession',
      title: vscode.l10n.t('Replay'),
      arguments: [row.id],
    },
  };
  switch (row.kind) {
    case 'project':
      return { ...item, iconPath: new vscode.ThemeIcon('repo') };
    case 'day':
      // Under a row with no icon, VS Code would draw the sessions' icons in their twisties' place, as if not indented.
      return { ...item, iconPath: new vscode.ThemeIcon('calendar'), description: t.rail.count(row.sessions.length) };
    case 'worktree':
      return { ...item, iconPath: new vscode.ThemeIcon('git-branch') };
    case 'session':
      return { ...item, iconPath: badge(row.session), resourceUri: standingUri(row.session) };
    case 'subagent':
      return { ...item, iconPath: new vscode.ThemeIcon('circle-small') };
    case 'link':
      return { ...item, iconPath: new vscode.ThemeIcon(row.relation === 'origin' ? 'arrow-left' : 'arrow-right') };
    case 'match':
      return { ...item, label: highlighted(...excerptOf(row.match)) };
  }
}

export function moreItem(parent: string, count: number): Item {
  return {
    id: `${parent}\nmore`,
    label: vscode.l10n.t('Show more'),
    description: count.toLocaleString(language()),
    iconPath: new vscode.ThemeIcon('ellipsis'),
    command: { command: '_nightwalk.moreSessions', title: vscode.l10n.t('Show more'), arguments: [parent] },
  };
}

function highlighted(before: string, text: string, after: string): vscode.TreeItemLabel {
  // `plain` may lengthen a text, so each end is measured on what it makes of all before it. The dots keep the spaces.
  const lengthOf = (part: string) => plain(`${part}.`).length - 1;
  const label = plain(before + text + shortened(after, LONGEST_MATCH_TAIL));
  return { label, highlights: [[lengthOf(before), Math.min(label.length, lengthOf(before + text))]] };
}

/** Tells the agent in a narrow side bar, where a title leaves no room for its name. */
function badge({ harness }: ListedSession): vscode.Uri {
  const { monogram, colour } = AGENTS[harness];
  return svgUri(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
    <rect width="16" height="16" rx="4" fill="${colour}"/>
    <text x="8" y="11.3" text-anchor="middle" fill="#fff" font-family="sans-serif" font-size="9">${monogram}</text>
  </svg>`);
}
