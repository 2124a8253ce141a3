import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { availableRoutes } from '../../../src/extension/handover/routes';
import type { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { TECH, trueProject } from '../projects';
import { draftOf, takeClineCall } from '../standIns';
import {
  ACCEPT,
  answering,
  chooseRoute,
  click,
  DISMISS,
  extension,
  labels,
  openFolders,
  quickFix,
  resetWindow,
  rows,
  withPreview,
} from './window';

type Respond = (prompt: string, say: (text: string) => void) => void;

const run = vscode.commands.executeCommand;
const exportsOf = <T>(id: string) => vscode.extensions.getExtension<T>(id)!.activate();
const cline = () => exportsOf<{ failure?: string }>('saoudrizwan.claude-dev');
const model = () => exportsOf<{ answerWith(respond?: Respond): void }>('stand-in.model');
const routeIds = async () => (await availableRoutes()).map(({ id }) => id);
const canRegisterModels = 'registerLanguageModelChatProvider' in vscode.lm;

const STALE_LINE = '- Boiling is timed in `src/timer.ts`.';
const askAgent = async (project: Folder) => click(await quickFix(project, TECH, /^Ask Agent to Fix/, 5));

async function openStaleProject() {
  const project = trueProject({ 'src/timer.ts': null });
  await openFolders(project.root);
  await vscode.env.clipboard.writeText('untouched');
  return project;
}

/** Stands in for a command of the editor, and collects its arguments. */
async function callsOf(command: string, action: () => Promise<void>) {
  const calls: Record<string, unknown>[] = [];
  const registration = vscode.commands.registerCommand(command, (argument) => void calls.push(argument));
  try {
    await action();
  } finally {
    registration.dispose();
  }
  return calls;
}

describe('routes', () => {
  afterEach(async () => {
    (await cline()).failure = undefined;
    (await model()).answerWith();
    takeClineCall();
    await resetWindow();
  });

  it('are offered only where they exist', async () => {
    assert.deepEqual(await routeIds(), ['cline', 'copilot', 'clipboard']);
  });

  it("copy the brief for Cline's current task with Enter alone, answer nothing there, and remember the route", async () => {
    const project = await openStaleProject();
    await answering(ACCEPT, askAgent(project));
    assert.equal(takeClineCall(), undefined);
    assert.ok((await vscode.env.clipboard.readText()).includes(STALE_LINE));
    assert.equal((await extension()).choices.get('route'), 'cline');
    assert.equal(labels(await rows())[1], 'Waiting for your agent');
  });

  it('say what is awaited and what to do, copy the request again, and stop waiting', async () => {
    const project = await openStaleProject();
    await answering(ACCEPT, askAgent(project));
    const waiting = (await rows()).find(({ label }) => label === 'Waiting for your agent');
    const [awaited, ...steps] = await rows(waiting);
    assert.match(awaited.label, /^to fix techContext\.md:6/);
    assert.deepEqual(labels(steps), [
      "Paste the request into Cline's current task",
      'Copy the request again',
      'Stop waiting',
    ]);
    const [, copy, stop] = steps;
    await vscode.env.clipboard.writeText('other words');
    await click(copy);
    assert.ok((await vscode.env.clipboard.readText()).includes(STALE_LINE));
    await click(stop);
    assert.ok(!labels(await rows()).includes('Waiting for your agent'));
  });

  it('send nothing when the question about the task is dismissed', async () => {
    const project = await openStaleProject();
    await chooseRoute('cline');
    await answering(DISMISS, askAgent(project));
    assert.equal(takeClineCall(), undefined);
    assert.equal(await vscode.env.clipboard.readText(), 'untouched');
    assert.ok(!labels(await rows()).includes('Waiting for your agent'));
  });

  it('go on waiting for one errand when the next is dismissed', async () => {
    const project = await openStaleProject();
    await answering(ACCEPT, askAgent(project));
    await answering(DISMISS, askAgent(project));
    assert.equal(labels(await rows())[1], 'Waiting for your agent');
  });

  it('fall back to the clipboard when Cline fails', async () => {
    const project = await openStaleProject();
    (await cline()).failure = 'No provider is set';
    await chooseRoute('cline');
    const newTask = ['workbench.action.quickOpenSelectNext', ACCEPT];
    await answering(newTask, askAgent(project));
    assert.equal(takeClineCall()?.method, 'startNewTask');
    assert.ok((await vscode.env.clipboard.readText()).includes(STALE_LINE));
  });

  it('ask again when the remembered route is gone', async () => {
    const project = await openStaleProject();
    await chooseRoute('cursor');
    await answering(ACCEPT, askAgent(project));
    assert.equal((await extension()).choices.get('route'), 'cline');
  });

  it('prefill Copilot Chat without submitting', async () => {
    const project = await openStaleProject();
    await chooseRoute('copilot');
    const [call] = await callsOf('workbench.action.chat.open', () => askAgent(project));
    assert.equal(call.isPartialQuery, true);
    assert.ok(String(call.query).includes(STALE_LINE));
  });

  it("prefill Cursor's chat where its command exists", async () => {
    const project = await openStaleProject();
    await chooseRoute('cursor');
    const [call] = await callsOf('deeplink.prompt.prefill', () => askAgent(project));
    assert.ok(String(call.text).includes(STALE_LINE));
  });

  if (!canRegisterModels) {
    it('leave out the language model in an editor that cannot have one', async () => {
      (await model()).answerWith(() => {});
      assert.ok(!(await routeIds()).includes('languageModel'));
    });
    return;
  }

  const DRAFT = draftOf(TECH, `${STALE_LINE}\n`, '');

  async function openWithModel(respond: Respond) {
    (await model()).answerWith(respond);
    await eventually(async () => assert.ok((await routeIds()).includes('languageModel')));
    await chooseRoute('languageModel');
    return openStaleProject();
  }

  it("apply a model's draft only after its preview, and show the outcome", async () => {
    let asked = '';
    const project = await openWithModel((prompt, say) => {
      asked = prompt;
      for (const part of [DRAFT.slice(0, 20), DRAFT.slice(20)]) say(part);
    });
    const before = project.read(TECH);
    await withPreview(askAgent(project), ACCEPT, () => assert.equal(project.read(TECH), before));
    assert.equal(project.read(TECH), before.replace(`${STALE_LINE}\n`, ''));
    assert.ok(asked.includes(`The line: ${STALE_LINE}`) && asked.includes('Both are plain functions.'));
    assert.deepEqual(labels(await rows((await rows())[1])).slice(0, 2), ['Resolved', 'Show Diff']);
  });

  it('change nothing when the draft is declined', async () => {
    const project = await openWithModel((_prompt, say) => say(DRAFT));
    await withPreview(askAgent(project), DISMISS);
    assert.equal(project.git('status', '--porcelain'), '');
    assert.equal(await vscode.env.clipboard.readText(), 'untouched');
  });

  const BAD_ANSWERS: Record<string, Respond> = {
    'is cut off': (_prompt, say) => say(DRAFT.slice(0, -10)),
    'edits the code': (_prompt, say) => say(draftOf('src/guard.ts', 'guard0 =', 'guard =')),
    'ends in an error': (_prompt, say) => {
      say(DRAFT);
      throw new Error('The quota is used up');
    },
  };
  for (const [fault, respond] of Object.entries(BAD_ANSWERS)) {
    it(`change nothing and copy the brief when the model's answer ${fault}`, async () => {
      const project = await openWithModel(respond);
      await answering(ACCEPT, askAgent(project));
      assert.equal(project.git('status', '--porcelain'), '');
      assert.ok((await vscode.env.clipboard.readText()).includes(STALE_LINE));
    });
  }

  it('give the model the whole brief on Update', async () => {
    let asked = '';
    await openWithModel((prompt, say) => {
      asked = prompt;
      say('{"edits":[]}');
    });
    await answering(ACCEPT, run('memoryBank.update'));
    assert.match(asked, /Unrecorded commits[^]*Step 2/);
  });
});
