import type { Reliance, ReplaySource, Standing } from '@nightwalk/schema';
import { ReplaySourceSchema } from '@nightwalk/web/messages';
import * as v from 'valibot';
import * as vscode from 'vscode';

/** Of read-only documents that hold a file as it was. Their path is the file's, which gives them its language. */
export const PAST_SCHEME = 'nightwalk-past';

const DOUBTS: Record<Exclude<Reliance, 'certain'>, string> = {
  reconstructed: 'a reconstruction',
  partial: 'known parts only',
  unknown: 'unknown',
};

/** It names a source and not a replay, because VS Code brings diffs back after a reload. */
const Query = v.object({
  source: ReplaySourceSchema,
  played: v.number(),
  certain: v.boolean(),
  /** Follows the file's name wherever VS Code shows it: see `resourceLabelFormatters`. */
  label: v.string(),
  /** Why the document, or the diff that it ends, cannot be relied on. */
  warning: v.optional(v.string()),
});

export type PastDocument = v.InferOutput<typeof Query> & { path: string };

export interface PastFile {
  path: string;
  played: number;
  standing: Standing;
}

export function pastUri(source: ReplaySource, file: PastFile): vscode.Uri {
  const { standing } = file;
  const label = doubtOf(standing) ?? (standing.absent ? 'did not exist' : 'as it was');
  return uriOf(source, file, label, warningOf(standing, 'This text'));
}

/** An inline diff names only its right side, so that side owns up to the doubts of both. */
export function diffUris(source: ReplaySource, before: PastFile, after: PastFile): [vscode.Uri, vscode.Uri] {
  const [left, right] = [doubtOf(before.standing), doubtOf(after.standing)];
  const label = [left && `before: ${left}`, right && `after: ${right}`].filter(Boolean).join('; ');
  const warnings = [warningOf(before.standing, 'The text before'), warningOf(after.standing, 'The text after')];
  const warning = warnings.filter(Boolean).join(' ') || undefined;
  return [pastUri(source, before), uriOf(source, after, label || changeOf(before, after), warning)];
}

export function pastDocument(uri: vscode.Uri): PastDocument {
  return { ...v.parse(Query, JSON.parse(uri.query)), path: uri.path.slice(1) };
}

function uriOf(source: ReplaySource, file: PastFile, label: string, warning: string | undefined): vscode.Uri {
  const certain = file.standing.reliance === 'certain';
  const query: v.InferOutput<typeof Query> = { source, played: file.played, certain, label, warning };
  return vscode.Uri.from({ scheme: PAST_SCHEME, path: `/${file.path}`, query: JSON.stringify(query) });
}

function changeOf(before: PastFile, after: PastFile): string {
  if (after.standing.absent) return 'deleted';
  if (before.standing.absent) return 'created';
  return before.path === after.path ? 'changed' : 'renamed';
}

function doubtOf({ reliance }: Standing): string | undefined {
  return reliance === 'certain' ? undefined : DOUBTS[reliance];
}

function warningOf({ reliance, reason = '' }: Standing, subject: string): string | undefined {
  switch (reliance) {
    case 'certain':
      return undefined;
    case 'reconstructed':
      return `${subject} is a reconstruction, and may be wrong. ${reason}`;
    case 'partial':
      return `${subject} is known only in part: ⋯ stands for the rest. ${reason}`;
    case 'unknown':
      return `${subject} is unknown, and shown as empty. ${reason}`;
  }
}
