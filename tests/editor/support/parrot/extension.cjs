const vscode = require('vscode');

const MODEL = {
  id: 'polly',
  name: 'Polly',
  family: 'parrot',
  version: '1',
  maxInputTokens: 20_000,
  maxOutputTokens: 1000,
  capabilities: { toolCalling: true, imageInput: true },
};

let wake;

/** Does what the last message tells it to, and repeats what it was given. */
async function respond(_model, messages, { tools }, progress) {
  wake?.();
  const say = (text) => progress.report(new vscode.LanguageModelTextPart(text));
  const parts = messages.flatMap(({ content }) => content);
  const last = messages.at(-1).content;
  const result = last.find((part) => part instanceof vscode.LanguageModelToolResultPart);
  const question = last.map(({ value }) => value).join('');

  if (result) {
    const call = parts.find(
      (part) => part instanceof vscode.LanguageModelToolCallPart && part.callId === result.callId,
    );
    const images = parts.filter((part) => part instanceof vscode.LanguageModelDataPart);
    const formats = images.map(({ mimeType, data }) => `${mimeType} ${Buffer.from(data.slice(0, 10)).toString('hex')}`);
    say(`I saw ${formats.join()} and ${call.input.path}:\n\n`);
    say(`\`\`\`\n${result.content[0].value}\n\`\`\``);
  } else if (question.includes('Polly, read')) {
    const { name } = tools.find(({ inputSchema }) => inputSchema.required.includes('path'));
    progress.report(new vscode.LanguageModelToolCallPart('call-1', name, { path: 'orchard/config.py' }));
  } else if (question.includes('Polly, hang')) {
    say('Let me think about that.\n\n');
    // Until the next question: before 1.127, VS Code passes no cancellation to a provider that has begun.
    await new Promise((resolve) => {
      wake = resolve;
    });
    say('Too late.');
  } else if (question.includes('Polly, refuse')) {
    throw vscode.LanguageModelError.Blocked();
  } else {
    say('OK');
  }
}

/** On screen, no hover looks the same as one that is still on its way. */
async function countHovers() {
  const { document, selection } = vscode.window.activeTextEditor;
  const hovers = await vscode.commands.executeCommand('vscode.executeHoverProvider', document.uri, selection.active);
  vscode.window.showInformationMessage(`Hovers: ${hovers.length}.`);
}

exports.activate = () => {
  vscode.commands.registerCommand('parrot.countHovers', countHovers);
  vscode.lm.registerLanguageModelChatProvider('parrot', {
    provideLanguageModelChatInformation: () => [MODEL],
    provideLanguageModelChatResponse: respond,
    provideTokenCount: () => 1,
  });
};
