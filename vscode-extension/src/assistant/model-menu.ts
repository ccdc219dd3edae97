import type { Preset } from '@nightwalk/schema';
import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Sidecar } from '../sidecar/sidecar.ts';
import { messageOf, plain } from '../text.ts';
import { nameOf } from './editor-models.ts';
import type { Model } from './model.ts';
import { Address, chosenModel, EDITOR, type ModelChoice, saveChoice } from './model-settings.ts';

type Entry = vscode.QuickPickItem & { run?: () => Promise<unknown> };

/** The user may well leave to fetch a key or an address. */
const STAYS_OPEN = { title: vscode.l10n.t("The Assistant's Model"), ignoreFocusOut: true };

/** What the gear opens. A key is typed into VS Code's own box, so it never passes through a page. */
export class ModelMenu {
  constructor(
    private readonly sidecar: Sidecar,
    private readonly model: Model,
  ) {}

  async show(): Promise<void> {
    const { presets } = await this.sidecar.request('nightwalk/ui/presets', {});
    const keyed = await this.model.keys.addresses();
    const choice = choiceIfValid();
    const endpoints = presets.map((preset) => ({
      label: preset.name,
      description: preset.baseUrl,
      run: () => this.usePreset(preset),
    }));
    await choose(vscode.l10n.t('Choose what answers your questions'), [
      ...(choice ? this.entriesFor(choice) : []),
      heading(''),
      {
        label: vscode.l10n.t("VS Code's models…"),
        description: vscode.l10n.t('Such as Copilot. No key'),
        run: () => this.useEditorModel(),
      },
      {
        label: vscode.l10n.t('No model'),
        description: vscode.l10n.t('A briefing computed from the log'),
        run: () => saveChoice(undefined),
      },
      heading(vscode.l10n.t('Endpoints')),
      ...endpoints,
      {
        label: vscode.l10n.t('Another address…'),
        description: vscode.l10n.t('Any OpenAI-compatible endpoint'),
        run: () => this.useAddress(choice),
      },
      ...(keyed.length
        ? [heading(''), { label: vscode.l10n.t('Forget an API key…'), run: () => this.forgetKey() }]
        : []),
    ]);
  }

  async test(): Promise<void> {
    const model = await this.model.settings();
    if (!model) throw new Error(vscode.l10n.t('No model is set. Choose one first.'));
    const title = vscode.l10n.t('Testing {0}…', plain(model.name));
    const outcome = await vscode.window.withProgress(
      { title, location: vscode.ProgressLocation.Notification, cancellable: true },
      (_, token) =>
        this.sidecar.request('nightwalk/ui/testModel', { model }, token).catch((error) => {
          if (!token.isCancellationRequested) throw error;
        }),
    );
    if (outcome) void vscode.window.showInformationMessage(plain(outcome.message));
  }

  async forgetKey(): Promise<void> {
    const { keys } = this.model;
    const entries = (await keys.addresses()).map((baseUrl) => ({ label: baseUrl, run: () => keys.forget(baseUrl) }));
    if (entries.length) await choose(vscode.l10n.t('Choose the address whose key to forget'), entries);
    else void vscode.window.showInformationMessage(vscode.l10n.t('Nightwalk holds no key.'));
  }

  private entriesFor({ baseUrl, model }: ModelChoice): Entry[] {
    const test = { label: vscode.l10n.t('Test the connection'), description: plain(model), run: () => this.test() };
    if (baseUrl === EDITOR) return [heading(vscode.l10n.t('In use')), test];
    return [
      heading(vscode.l10n.t('In use')),
      test,
      { label: vscode.l10n.t('Change the model…'), description: baseUrl, run: () => this.useEndpoint(baseUrl) },
      { label: vscode.l10n.t('Change the API key…'), description: baseUrl, run: () => this.askForKey(baseUrl) },
    ];
  }

  private async usePreset({ baseUrl: address, needsKey }: Preset): Promise<void> {
    const baseUrl = v.parse(Address, address);
    if (!needsKey || (await this.settleKey(baseUrl))) await this.useEndpoint(baseUrl);
  }

  private async useAddress(choice: ModelChoice | undefined): Promise<void> {
    const typed = await vscode.window.showInputBox({
      ...STAYS_OPEN,
      prompt: vscode.l10n.t('The address that comes before /chat/completions.'),
      placeHolder: 'http://localhost:8000/v1',
      value: choice?.baseUrl === EDITOR ? undefined : choice?.baseUrl,
      validateInput: (text) => v.safeParse(Address, text).issues?.[0].message.concat('.'),
    });
    if (typed === undefined) return;
    const baseUrl = v.parse(Address, typed);
    if (await this.settleKey(baseUrl)) await this.useEndpoint(baseUrl);
  }

  private async useEndpoint(baseUrl: string): Promise<void> {
    const endpoint = await this.model.endpoint(baseUrl);
    const use = (model: string) => saveChoice({ baseUrl, model });
    const typeName = async () => {
      const name = await vscode.window.showInputBox({
        ...STAYS_OPEN,
        prompt: vscode.l10n.t("The model's name at {0}.", baseUrl),
      });
      if (name?.trim()) await use(name.trim());
    };
    const retryWithKey = async () => (await this.askForKey(baseUrl)) && this.useEndpoint(baseUrl);
    const byName = { label: vscode.l10n.t('Type a name…'), alwaysShow: true, run: typeName };

    const listing = new vscode.CancellationTokenSource();
    const entries = this.sidecar.request('nightwalk/ui/models', endpoint, listing.token).then(
      ({ names }): Entry[] => [...names.map((name) => ({ label: plain(name), run: () => use(name) })), byName],
      (error): Entry[] => [
        { ...byName, description: vscode.l10n.t('The models could not be listed'), detail: plain(messageOf(error)) },
        { label: vscode.l10n.t('Enter an API key…'), run: retryWithKey },
      ],
    );
    await choose(vscode.l10n.t('Choose a model at {0}', baseUrl), entries).finally(() => listing.cancel());
  }

  private async useEditorModel(): Promise<void> {
    const entries = (await vscode.lm.selectChatModels()).map((model) => ({
      label: plain(model.name),
      description: plain(nameOf(model)),
      run: () => saveChoice({ baseUrl: EDITOR, model: nameOf(model) }),
    }));
    if (!entries.length)
      throw new Error(
        vscode.l10n.t('VS Code offers no model. Sign in to an extension that has some, such as Copilot.'),
      );
    await choose(vscode.l10n.t("Choose one of VS Code's models"), entries);
  }

  /** Asks for a key unless one is kept. False if the user gives up. */
  private async settleKey(baseUrl: string): Promise<boolean> {
    return (await this.model.keys.get(baseUrl)) !== undefined || this.askForKey(baseUrl);
  }

  /** False if the user gives up. */
  private async askForKey(baseUrl: string): Promise<boolean> {
    const typed = await vscode.window.showInputBox({
      ...STAYS_OPEN,
      password: true,
      prompt: vscode.l10n.t("The key goes only to {0}, and is kept in VS Code's secret storage.", baseUrl),
      placeHolder: vscode.l10n.t('The API key, or nothing if the endpoint needs none'),
      validateInput: (text) =>
        /^[!-~]*$/.test(text.trim()) ? undefined : vscode.l10n.t('A key has no spaces or special letters.'),
    });
    if (typed === undefined) return false;
    const key = typed.trim();
    await (key ? this.model.keys.set(baseUrl, key) : this.model.keys.forget(baseUrl));
    return true;
  }
}

/** The menu is where a wrong setting gets mended, so it opens all the same. */
function choiceIfValid(): ModelChoice | undefined {
  try {
    return chosenModel();
  } catch {
    return undefined;
  }
}

function heading(label: string): Entry {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

async function choose(placeHolder: string, entries: Entry[] | Promise<Entry[]>): Promise<void> {
  const options = { ...STAYS_OPEN, placeHolder, matchOnDescription: true };
  await (await vscode.window.showQuickPick(entries, options))?.run?.();
}
