import type { ExtensionMessage } from '@nightwalk/web/messages';
import type { Feature } from '../feature.ts';
import { onReturnToWindow } from '../review/news.ts';
import { sessionCommand } from '../review/session-command.ts';

/** Evaluating and exporting only open their sheets, where the user sees what would be sent or included. */
const ERRANDS: Record<string, ExtensionMessage> = {
  'nightwalk.review': { type: 'showReview' },
  'nightwalk.evaluate': { type: 'evaluate' },
  'nightwalk.export': { type: 'share' },
};

/** Leads to a part of the page's review, and keeps that review fresh. */
export const review: Feature = (services) => [
  onReturnToWindow(() => services.panels.postToAll({ type: 'reviewChanged' })),
  ...Object.entries(ERRANDS).map(([id, errand]) =>
    sessionCommand(services, id, async ({ panel }) => (await panel.bringForward()).post(errand)),
  ),
];
