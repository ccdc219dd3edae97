import type { ListedSession, ReplaySource, Session } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { AGENTS, type Agent } from '../agents.ts';
import { svgUri } from '../svg.ts';
import { plain, shortened } from '../text.ts';

const LONGEST_LABEL = 60;

export function sessionRow(session: ListedSession): vscode.TreeItem {
  const agent = AGENTS[session.harness];
  const { label, description } = sessionSummary(session);
  // A string, unlike a MarkdownString, is shown as it is.
  const tooltip = [
    titleOf(session),
    joined(agent.name, session.model),
    joined(folderOf(session), session.gitBranch),
    dateOf(session)?.toLocaleString(vscode.env.language),
  ];
  return {
    id: session.key,
    label,
    description,
    iconPath: badge(agent),
    tooltip: tooltip.filter(Boolean).join('\n'),
    command: { command: '_nightwalk.replaySession', title: 'Replay', arguments: [sourceOf(session)] },
  };
}

export function sessionSummary(session: Session): { label: string; description: string } {
  const date = dateOf(session);
  return {
    label: shortened(titleOf(session), LONGEST_LABEL),
    description: joined(date && dayOrTime(date), AGENTS[session.harness].name),
  };
}

export function sourceOf({ path, id }: ListedSession): ReplaySource {
  return { kind: 'log', path, session: id };
}

export function folderOf({ project, cwd }: ListedSession): string | undefined {
  return project ?? cwd;
}

function titleOf({ title = '' }: Session): string {
  return plain(title) || 'Untitled session';
}

function dateOf({ endedAt, startedAt }: Session): Date | undefined {
  const time = endedAt ?? startedAt;
  return time === undefined ? undefined : new Date(time);
}

function joined(...parts: (string | undefined)[]): string {
  return plain(parts.filter(Boolean).join(' · '));
}

/** Not an age, which would go stale while the view is on show. */
function dayOrTime(date: Date): string {
  const today = new Date();
  const locale = vscode.env.language;
  if (date.toDateString() === today.toDateString()) return date.toLocaleTimeString(locale, { timeStyle: 'short' });
  const year = date.getFullYear() === today.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(locale, { year, month: 'short', day: 'numeric' });
}

/** Tells the agent in a narrow side bar, where a title leaves no room for its name. */
function badge({ monogram, colour }: Agent): vscode.Uri {
  return svgUri(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
    <rect width="16" height="16" rx="4" fill="${colour}"/>
    <text x="8" y="11.3" text-anchor="middle" fill="#fff" font-family="sans-serif" font-size="9">${monogram}</text>
  </svg>`);
}
