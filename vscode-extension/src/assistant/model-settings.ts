import type { Endpoint } from '@nightwalk/schema';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { userSetting } from '../settings.ts';

/** In place of an address: one of VS Code's own models. */
export const EDITOR = 'vscode';

export interface ModelChoice {
  /** An address, or `EDITOR`. */
  baseUrl: string;
  model: string;
}

/** Comes out in one spelling, under which its key is kept. No message repeats the address, which may hold a password. */
export const Address = v.pipe(
  v.string(),
  v.trim(),
  v.check(
    (text) => /^https?:\/\//i.test(text) && URL.canParse(text),
    vscode.l10n.t('An address begins with http:// or https://'),
  ),
  v.transform((text) => new URL(text)),
  v.check(
    (url) => !url.username && !url.password,
    vscode.l10n.t('An address may hold no password: Nightwalk asks for the key'),
  ),
  v.transform((url) => url.href.replace(/\/+$/, '')),
);

const Text = v.optional(v.pipe(v.string(), v.trim()), '');
const Count = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(100_000_000)));

export function chosenModel(): ModelChoice | undefined {
  const id = 'nightwalk.assistant.baseUrl';
  const baseUrl = userSetting(id, Text);
  const model = userSetting('nightwalk.assistant.model', Text);
  if (!baseUrl || !model) return undefined;
  return { baseUrl: baseUrl === EDITOR ? EDITOR : userSetting(id, Address), model };
}

export async function saveChoice(choice: ModelChoice | undefined): Promise<void> {
  const settings = vscode.workspace.getConfiguration('nightwalk.assistant');
  await settings.update('baseUrl', choice?.baseUrl, vscode.ConfigurationTarget.Global);
  await settings.update('model', choice?.model, vscode.ConfigurationTarget.Global);
}

export function chosenBudget(): number | undefined {
  return userSetting('nightwalk.assistant.budget', Count) ?? undefined;
}

/** How to reach an endpoint. Without a proxy from VS Code, the sidecar takes the system's. */
export function connection(): Omit<Endpoint, 'baseUrl' | 'key'> {
  const timeout = userSetting('nightwalk.assistant.timeout', Count) ?? undefined;
  if (userSetting('http.proxySupport', Text) === 'off') return { timeout };
  const proxy = userSetting('http.proxy', Text) || undefined;
  const noProxy = userSetting('http.noProxy', v.optional(v.array(v.string()), [])).join(',') || undefined;
  return { timeout, proxy, noProxy };
}

export function affectsModel(change: vscode.ConfigurationChangeEvent): boolean {
  return change.affectsConfiguration('nightwalk.assistant') || change.affectsConfiguration('http');
}
