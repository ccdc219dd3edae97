import type { ListedSession, SessionsChanged } from '@nightwalk/schema';
import { sourceOf, withChanges } from '@nightwalk/web/library/session';
import { joined, projectName, titleOf } from '@nightwalk/web/library/words';
import { t } from '@nightwalk/web/strings';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { pickSession } from '../sessions/pick.ts';
import { isOn, onDidSwitch } from '../settings.ts';
import { plain, shortened } from '../text.ts';

const MOST_IN_TOOLTIP = 8;
const LONGEST_TITLE = 50;

/** Marks running sessions in the status bar, and follows one. The sidecar watches; only those sessions are kept here. */
export const running: Feature = ({ sidecar, panels, output }) => {
  const item = vscode.window.createStatusBarItem('running', vscode.StatusBarAlignment.Right);
  item.name = vscode.l10n.t('Nightwalk: Running Sessions');
  item.command = 'nightwalk.followRunning';
  let sessions: readonly ListedSession[] = [];
  /** For each question to the sidecar that is open, the changes that have overtaken its answer. */
  const overtaking = new Set<SessionsChanged[]>();

  function show(latest: readonly ListedSession[]): void {
    sessions = latest.filter(({ running }) => running).sort((a, b) => Number(b.inWorkspace) - Number(a.inWorkspace));
    const [first] = sessions;
    if (!first || !isOn('showRunning')) return void item.hide();
    const who = sessions.length > 1 ? vscode.l10n.t('{0} agents', sessions.length) : t.harness[first.harness];
    const text = `$(broadcast) ${who}`;
    // Sorted, or the lines would change places at each write.
    const lines = sessions.slice(0, MOST_IN_TOOLTIP).map(describe).sort();
    const tooltip = [vscode.l10n.t('Running now. Click to follow.'), ...lines].join('\n');
    if (item.text !== text || item.tooltip !== tooltip) Object.assign(item, { text, tooltip });
    item.show();
  }

  async function ask(): Promise<void> {
    const heard: SessionsChanged[] = [];
    overtaking.add(heard);
    const answer = await sidecar.request('nightwalk/ui/watchSessions', {}).finally(() => overtaking.delete(heard));
    show(heard.reduce(withChanges, answer.sessions));
  }

  function watch(): void {
    show([]);
    if (sidecar.health.state === 'running' && isOn('showRunning')) ask().catch((error) => output.warn(String(error)));
  }

  watch();
  return [
    item,
    sidecar.onDidChangeHealth(watch),
    onDidSwitch(['showRunning'], watch),
    sidecar.on('nightwalk/ui/sessionsChanged', (changes) => {
      for (const heard of overtaking) heard.push(changes);
      show(withChanges(sessions, changes));
    }),
    command(sidecar, 'nightwalk.followRunning', async () => {
      await ask();
      if (sessions.length === 0) return offerLatest();
      const question = vscode.l10n.t('Choose a running session to follow');
      const session = sessions.length > 1 ? await pickSession(sessions, question) : sessions[0];
      if (session) (await panels.show(sourceOf(session)).whenOpen()).post({ type: 'goLive' });
    }),
  ];
};

function describe(session: ListedSession): string {
  const { harness, repository = '' } = session;
  return plain(joined(shortened(titleOf(session), LONGEST_TITLE), projectName(repository), t.harness[harness]));
}

async function offerLatest(): Promise<void> {
  const message = vscode.l10n.t('No agent has written to its log in the last two minutes.');
  if (await vscode.window.showInformationMessage(message, vscode.l10n.t('Replay the Latest Session')))
    await vscode.commands.executeCommand('nightwalk.replayLatest');
}
