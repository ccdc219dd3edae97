import { basename } from 'node:path';
import type { Harness, ListedSession, ReplaySource } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { plain, shortened } from '../text.ts';

const AGENT_NAMES: Record<Harness, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  pi: 'pi',
  opencode: 'opencode',
  'copilot-cli': 'Copilot CLI',
  'copilot-chat': 'Copilot Chat',
  cursor: 'Cursor',
};
const LONGEST_LABEL = 48;

export function sessionRow(session: ListedSession): vscode.TreeItem {
  const title = plain(session.title ?? '') || 'Untitled session';
  const agent = AGENT_NAMES[session.harness];
  const folder = session.project ?? session.cwd;
  const time = session.endedAt ?? session.startedAt;
  const date = time === undefined ? undefined : new Date(time);
  const joined = (...parts: (string | false | undefined)[]) => plain(parts.filter(Boolean).join(' · '));

  const row = new vscode.TreeItem(shortened(title, LONGEST_LABEL));
  row.description = joined(date && dayOrTime(date), !session.inWorkspace && folder && basename(folder), agent);
  // A string, unlike a MarkdownString, is shown as it is.
  row.tooltip = [
    title,
    joined(agent, session.model),
    joined(folder, session.gitBranch),
    date?.toLocaleString(vscode.env.language),
  ]
    .filter(Boolean)
    .join('\n');
  row.command = { command: '_nightwalk.replaySession', title: 'Replay', arguments: [sourceOf(session)] };
  return row;
}

export function sourceOf({ path, id }: ListedSession): ReplaySource {
  return { kind: 'log', path, session: id };
}

/** Not an age, which would go stale while the view is on show. */
function dayOrTime(date: Date): string {
  const today = new Date();
  const locale = vscode.env.language;
  if (date.toDateString() === today.toDateString()) return date.toLocaleTimeString(locale, { timeStyle: 'short' });
  const year = date.getFullYear() === today.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(locale, { year, month: 'short', day: 'numeric' });
}
