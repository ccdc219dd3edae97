import type { FileSessions } from '@nightwalk/schema';
import { ReplaySourceSchema } from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { command, type Feature } from '../feature.ts';
import { sessionSummary } from '../sessions/pick.ts';
import { onDidSwitch } from '../settings.ts';

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
/** It arrives in a link. */
const MomentSchema = v.object({ source: ReplaySourceSchema, agent: Count, seq: Count, path: v.string() });

/** Where the sidecar's hover and code lens lead. */
export const authors: Feature = ({ sidecar, panels }) => [
  command(sidecar, 'nightwalk.openMoment', (moment: unknown) => panels.showMoment(v.parse(MomentSchema, moment))),
  command(sidecar, 'nightwalk.pickFileSession', async ({ sessions }: FileSessions) => {
    const items = sessions.map(({ session, edits, moment }) => {
      const { label, description } = sessionSummary(session);
      const count = edits === 1 ? vscode.l10n.t('1 edit') : vscode.l10n.t('{0} edits', edits);
      return { label, detail: `${description} · ${count}`, moment };
    });
    const placeHolder = vscode.l10n.t('Choose a session to replay at its last edit of this file');
    const chosen = await vscode.window.showQuickPick(items, { placeHolder, matchOnDetail: true });
    if (chosen) await panels.showMoment(chosen.moment);
  }),
  // It fails only when the sidecar is down, and the next one starts with the new options.
  onDidSwitch(['hover', 'codeLens'], () => sidecar.sendOptions().catch(() => {})),
];
