import type { EditorChat } from '@nightwalk/schema';
import * as vscode from 'vscode';
import { chatEvents } from '../assistant/editor-models.ts';
import { ModelMenu } from '../assistant/model-menu.ts';
import { command, type Feature } from '../feature.ts';

/** The choice of a model, and the running of VS Code's own models for the sidecar. */
export const assistant: Feature = ({ sidecar, panels, model, output }) => {
  const menu = new ModelMenu(sidecar, model);
  const chats = new Map<number, vscode.CancellationTokenSource>();

  async function run(request: EditorChat): Promise<void> {
    const { chat } = request;
    const cancellation = new vscode.CancellationTokenSource();
    chats.set(chat, cancellation);
    try {
      for await (const event of chatEvents(request, cancellation.token)) {
        if (cancellation.token.isCancellationRequested) break;
        await sidecar.request('nightwalk/ui/editorSaid', { chat, event });
      }
    } finally {
      // A new sidecar may have given the number to another chat.
      if (chats.get(chat) === cancellation) chats.delete(chat);
      cancellation.dispose();
    }
  }

  return [
    command(sidecar, 'nightwalk.chooseModel', () => menu.show()),
    command(sidecar, 'nightwalk.testModel', () => menu.test()),
    vscode.commands.registerCommand('nightwalk.forgetKey', () => menu.forgetKey()),
    panels.on('setUpModel', () => vscode.commands.executeCommand('nightwalk.chooseModel')),
    model.onDidChange(() => panels.postToAll({ type: 'modelChanged' })),
    sidecar.on('nightwalk/ui/editorChat', (request) => run(request).catch((error) => output.warn(error))),
    sidecar.on('nightwalk/ui/editorChatEnded', ({ chat }) => chats.get(chat)?.cancel()),
    sidecar.onDidChangeHealth(() => {
      for (const cancellation of chats.values()) cancellation.cancel();
    }),
  ];
};
