import type { Change, ChangedFile, PastText, Reliance, ReplaySource, Side, Standing } from '@nightwalk/schema';
import { ReplaySourceSchema } from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';

/** Of read-only documents that hold a file as it was. Their path is the file's, which gives them its language. */
export const PAST_SCHEME = 'nightwalk-past';

const DOUBTS: Record<Exclude<Reliance, 'certain'>, string> = {
  reconstructed: vscode.l10n.t('a reconstruction'),
  partial: vscode.l10n.t('known parts only'),
  unknown: vscode.l10n.t('unknown'),
};

const CHANGES: Record<Change, string> = {
  create: vscode.l10n.t('created'),
  modify: vscode.l10n.t('changed'),
  delete: vscode.l10n.t('deleted'),
  rename: vscode.l10n.t('renamed'),
};

/** It names a source and not a replay, because VS Code brings diffs back after a reload. */
const Query = v.object({
  source: ReplaySourceSchema,
  played: v.number(),
  ahead: v.optional(v.boolean()),
  certain: v.boolean(),
  /** Follows the file's name wherever VS Code shows it: see `resourceLabelFormatters`. */
  label: v.string(),
  /** Why the document, or the diff that it ends, cannot be relied on. */
  warning: v.optional(v.string()),
  /** Only on a diff of the walk: how many of the file's edits it shows. */
  walkedEdits: v.optional(v.number()),
});

export type PastDocument = v.InferOutput<typeof Query> & { path: string };
type Notes = Pick<PastDocument, 'label' | 'warning' | 'walkedEdits'>;

/** Named by the first moment that has this text, so that it stays one document while the replay moves on. */
export function pastUri(source: ReplaySource, path: string, past: PastText): vscode.Uri {
  return sideUri(source, { ...past, spot: { path, played: past.since } });
}

/** An inline diff names only its right side, so that side owns up to the doubts of both. */
export function diffUris(source: ReplaySource, file: ChangedFile, walkedEdits?: number): [vscode.Uri, vscode.Uri] {
  const { before, after } = file;
  const warnings = [
    warningOf(before, vscode.l10n.t('The text before')),
    warningOf(after, vscode.l10n.t('The text after')),
  ];
  const warning = warnings.filter(Boolean).join(' ') || undefined;
  return [sideUri(source, before), uriOf(source, after, { label: diffLabel(file), warning, walkedEdits })];
}

export function pastDocument(uri: vscode.Uri): PastDocument {
  return { ...v.parse(Query, JSON.parse(uri.query)), path: uri.path.slice(1) };
}

function sideUri(source: ReplaySource, side: Side): vscode.Uri {
  const label = doubtOf(side) ?? (side.absent ? vscode.l10n.t('did not exist') : vscode.l10n.t('as it was'));
  return uriOf(source, side, { label, warning: warningOf(side, vscode.l10n.t('This text')) });
}

function uriOf(source: ReplaySource, { spot, reliance }: Side, notes: Notes): vscode.Uri {
  const { path, played, ahead } = spot;
  const query: v.InferOutput<typeof Query> = { source, played, ahead, certain: reliance === 'certain', ...notes };
  return vscode.Uri.from({ scheme: PAST_SCHEME, path: `/${path}`, query: JSON.stringify(query) });
}

function diffLabel({ change, before, after }: ChangedFile): string {
  const [left, right] = [doubtOf(before), doubtOf(after)];
  if (!left && !right) return CHANGES[change];
  const doubts =
    left === right ? [left] : [left && vscode.l10n.t('before: {0}', left), right && vscode.l10n.t('after: {0}', right)];
  return [change !== 'modify' && CHANGES[change], ...doubts].filter(Boolean).join('; ');
}

function doubtOf({ reliance }: Standing): string | undefined {
  return reliance === 'certain' ? undefined : DOUBTS[reliance];
}

function warningOf({ reliance, reason = '' }: Standing, subject: string): string | undefined {
  switch (reliance) {
    case 'certain':
      return undefined;
    case 'reconstructed':
      return vscode.l10n.t('{0} is a reconstruction, and may be wrong. {1}', subject, reason);
    case 'partial':
      return vscode.l10n.t('{0} is known only in part: ⋯ stands for the rest. {1}', subject, reason);
    case 'unknown':
      return vscode.l10n.t('{0} is unknown, and shown as empty. {1}', subject, reason);
  }
}
