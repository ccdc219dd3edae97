import type { ListedSession, Session } from '@nightwalk/schema';
import { language } from '@nightwalk/web/language';
import { timeOf } from '@nightwalk/web/library/session';
import { joined, titleOf } from '@nightwalk/web/library/words';
import { t } from '@nightwalk/web/strings';
import * as vscode from 'vscode';
import { plain, shortened } from '../text.ts';

const LONGEST_LABEL = 60;

export async function pickSession(
  sessions: readonly ListedSession[],
  placeHolder: string,
): Promise<ListedSession | undefined> {
  const items = sessions.map((session) => ({
    ...sessionSummary(session),
    detail: plain(session.project ?? session.cwd ?? ''),
    session,
  }));
  const options = { placeHolder, matchOnDescription: true, matchOnDetail: true };
  return (await vscode.window.showQuickPick(items, options))?.session;
}

export function sessionSummary(session: Session): { label: string; description: string } {
  const time = timeOf(session);
  return {
    label: shortened(plain(titleOf(session)), LONGEST_LABEL),
    description: joined(time > 0 && dayOrTime(new Date(time)), t.harness[session.harness]),
  };
}

function dayOrTime(date: Date): string {
  const today = new Date();
  const locale = language();
  if (date.toDateString() === today.toDateString()) return date.toLocaleTimeString(locale, { timeStyle: 'short' });
  const year = date.getFullYear() === today.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(locale, { year, month: 'short', day: 'numeric' });
}
