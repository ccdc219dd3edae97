import { linkQuery, parseLink, type SessionLink } from '@nightwalk/web/library/link';
import * as vscode from 'vscode';
import type { Sidecar } from '../sidecar/sidecar.ts';

const EXTENSION_ID = 'nightwalk.nightwalk';
const PATH = '/replay';

export async function copyLink(sidecar: Sidecar, link: SessionLink): Promise<void> {
  await sidecar.request('nightwalk/ui/findSession', { key: link.session });
  // VS Code decodes a query once before `linkIn` does.
  const query = linkQuery(link).replaceAll('%', '%25');
  await vscode.env.clipboard.writeText(`${vscode.env.uriScheme}://${EXTENSION_ID}${PATH}?${query}`);
}

export function linkIn({ path, query }: vscode.Uri): SessionLink {
  const link = path === PATH ? parseLink(query) : undefined;
  if (!link)
    throw new Error(vscode.l10n.t('This link names no session. One that does ends in {0}?session=KEY&step=4.', PATH));
  return link;
}
