import type { ChatMessage, EditorChat, EditorEvent } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { messageOf } from '../text.ts';
import { chosenModel, EDITOR } from './model-settings.ts';

/** More than this would spend a subscription's allowance for little gain, unless the user asks for it. */
const USUAL_BUDGET = 32_000;
/** The sidecar's count of tokens is an estimate. */
const SHARE_OF_LIMIT = 0.8;

/** VS Code has parts for images only in versions newer than the oldest that we support. */
const { LanguageModelDataPart } = vscode as {
  LanguageModelDataPart?: { image?(data: Uint8Array, mime: string): vscode.LanguageModelTextPart };
};

/** The name of one of VS Code's models in the settings. */
export function nameOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

export async function budgetFor(name: string, wanted = USUAL_BUDGET): Promise<number> {
  const limit = (await find(name))?.maxInputTokens;
  return limit ? Math.min(wanted, Math.floor(limit * SHARE_OF_LIMIT)) : wanted;
}

/** Runs a chat on the chosen one of VS Code's models. The last event is an end or a failure. */
export async function* chatEvents(
  { messages, tools }: EditorChat,
  token: vscode.CancellationToken,
): AsyncGenerator<EditorEvent> {
  try {
    const choice = chosenModel();
    const model = choice?.baseUrl === EDITOR && (await find(choice.model));
    if (!model) throw vscode.LanguageModelError.NotFound();
    const options: vscode.LanguageModelChatRequestOptions = {
      justification: vscode.l10n.t('Nightwalk asks it your questions about a replay.'),
      tools: tools.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
    };
    const { stream } = await model.sendRequest(messages.map(editorMessage), options, token);
    for await (const part of stream) {
      if (part instanceof vscode.LanguageModelTextPart) yield { kind: 'text', text: part.value };
      if (part instanceof vscode.LanguageModelToolCallPart) {
        yield { kind: 'call', call: { id: part.callId, name: part.name, arguments: JSON.stringify(part.input) } };
      }
    }
    yield { kind: 'end' };
  } catch (error) {
    yield { kind: 'failure', message: advice(error) };
  }
}

async function find(name: string): Promise<vscode.LanguageModelChat | undefined> {
  const models = await vscode.lm.selectChatModels({ vendor: name.split('/')[0] });
  return models.find((model) => nameOf(model) === name);
}

function editorMessage(message: ChatMessage): vscode.LanguageModelChatMessage {
  const { User, Assistant } = vscode.LanguageModelChatMessage;
  const text = new vscode.LanguageModelTextPart(message.text);
  switch (message.role) {
    // VS Code has no system role.
    case 'system':
      return User([text]);
    case 'user':
      return User([text, ...message.images.map(imagePart)]);
    case 'assistant': {
      const calls = message.calls.map(
        (call) => new vscode.LanguageModelToolCallPart(call.id, call.name, JSON.parse(call.arguments)),
      );
      return Assistant(message.text ? [text, ...calls] : calls);
    }
    case 'tool':
      return User([new vscode.LanguageModelToolResultPart(message.call, [text])]);
  }
}

function imagePart(url: string): vscode.LanguageModelTextPart {
  // The sidecar knows these words, and asks again without the picture.
  if (!LanguageModelDataPart?.image) throw new Error('Images are not supported by this version of VS Code.');
  const [mime = '', data = ''] = url.slice('data:'.length).split(';base64,');
  return LanguageModelDataPart.image(Buffer.from(data, 'base64'), mime);
}

function advice(error: unknown): string {
  switch (error instanceof vscode.LanguageModelError && error.code) {
    case 'NotFound':
      return vscode.l10n.t('VS Code does not offer this model just now. Sign in to its provider, or choose another.');
    case 'NoPermissions':
      return vscode.l10n.t('Nightwalk may not use this model. Ask again and allow it, or choose another.');
    case 'Blocked':
      return vscode.l10n.t('This model is blocked, perhaps because its quota is spent. Try later, or choose another.');
    default:
      return messageOf(error);
  }
}
