// A language model provider that offers no model until a test gives it answers.
const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: pause } = require('node:timers/promises');
const vscode = require('vscode');

const MODEL = {
  id: 'scripted',
  name: 'Scripted Model',
  family: 'scripted',
  version: '1',
  maxInputTokens: 100_000,
  maxOutputTokens: 10_000,
  capabilities: { toolCalling: true },
};

/** Of a message or a part, tool results included. */
const textOf = ({ value = '', content }) => content?.map(textOf).join('\n') ?? value;

exports.activate = () => {
  const changed = new vscode.EventEmitter();
  let respond;
  vscode.lm.registerLanguageModelChatProvider?.('stand-in', {
    onDidChangeLanguageModelChatInformation: changed.event,
    provideLanguageModelChatInformation: () => (respond ? [MODEL] : []),
    provideTokenCount: async () => 1,
    async provideLanguageModelChatResponse(_model, messages, { tools = [] }, progress) {
      const say = (text) => progress.report(new vscode.LanguageModelTextPart(text));
      const call = (name, input) => {
        if (!tools.some((tool) => tool.name === name)) throw new Error(`No tool is called ${name}`);
        progress.report(new vscode.LanguageModelToolCallPart(randomUUID(), name, input));
      };
      await respond(messages.map(textOf).join('\n'), say, call);
    },
  });
  const answerWith = (next) => {
    respond = next;
    changed.fire();
  };
  // For the walk, which runs in another process. The model thinks until the answer file is there.
  vscode.commands.registerCommand('standIn.offerModel', async () => {
    answerWith(async (_prompt, say) => {
      const file = path.join(process.env.TEST_SCRATCH, 'model-answer');
      while (!fs.existsSync(file)) await pause(50);
      say(fs.readFileSync(file, 'utf8'));
    });
    while ((await vscode.lm.selectChatModels()).length === 0) await pause(50);
    void vscode.window.showInformationMessage('The stand-in model is on offer.');
  });
  return { answerWith };
};
