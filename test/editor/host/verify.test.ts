import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { ANSWER_FILE } from '../../../src/core/verdicts/places';
import { availableRoutes } from '../../../src/extension/handover/routes';
import { recordVerdicts } from '../../../src/workflows/verify';
import { answerTo, idsIn, PAGE, portProject } from '../../support/verifying';
import { scriptedUser } from '../../workflows/scriptedUser';
import { eventually } from '../polling';
import {
  chooseRoute,
  click,
  expectDiagnostics,
  labels,
  openFolders,
  resetWindow,
  rows,
  type,
} from './window';

type Respond = (
  prompt: string,
  say: (text: string) => void,
  call: (name: string, input: object) => void,
) => void;

const run = vscode.commands.executeCommand;
const copied = () => vscode.env.clipboard.readText();
const model = () =>
  vscode.extensions.getExtension<{ answerWith(respond?: Respond): void }>('stand-in.model')!.activate();

/** The last row of the outcome, once there is one. */
const endOfOutcome = (label: RegExp) =>
  eventually(async () => {
    const outcome = (await rows())[1];
    assert.equal(outcome?.label, "Your agent's changes");
    const last = (await rows(outcome)).at(-1)!;
    assert.match(last.label, label);
    return last;
  });

describe('Verify Memory Bank', () => {
  beforeEach(() => chooseRoute('clipboard'));
  afterEach(async () => {
    (await model()).answerWith();
    await resetWindow();
  });

  it('picks up an answer from an earlier session, but not while it has unsaved text', async () => {
    const project = portProject(1);
    await openFolders(project.root);
    await run('memoryBank.verify');
    const answer = answerTo(await copied());
    await openFolders();
    project.write({ [ANSWER_FILE]: answer });
    const document = await type(project, ANSWER_FILE, 'Here it is:\n', 0);
    await openFolders(project.root);
    // Twice as long as a file must stand still.
    await pause(2000);
    assert.ok(project.has(ANSWER_FILE));
    await document.save();
    await expectDiagnostics(project, PAGE, 'wrong-statement', 1);
    await eventually(() => assert.ok(!project.has(ANSWER_FILE)));
  });

  for (const ledger of ['committed', 'local']) {
    it(`notices verdicts that another program puts in the ${ledger} ledger, and offers the next batch`, async () => {
      const project = portProject(70);
      if (ledger === 'local') {
        project.git('rm', '-rq', '--cached', 'memory-bank');
        project.commit({ '.gitignore': 'memory-bank/\n' });
      }
      await openFolders(project.root);
      await run('memoryBank.verify');
      const first = await copied();
      await recordVerdicts(scriptedUser(project), answerTo(first));
      await click(await endOfOutcome(/^Next Batch$/));
      assert.equal(new Set([first, await copied()].flatMap(idsIn)).size, 71);
    });
  }

  it("asks only about the chosen statements, and fits Cursor's limit", async () => {
    const long = Array.from(
      { length: 60 },
      (_, at) => `- Floor ${at} ${'likes its tea strong and '.repeat(8)}hot.\n`,
    );
    await openFolders(portProject(0, { [PAGE]: long.join('') }).root);
    await chooseRoute('cursor');
    const prefill = vscode.commands.registerCommand('deeplink.prompt.prefill', () => {});
    try {
      await run('memoryBank.verify');
      const brief = await copied();
      assert.ok(brief.length > 7000 && brief.length <= 8000, String(brief.length));
      const ids = idsIn(brief).slice(2, 4);
      await run('memoryBank.verify', { ids });
      assert.deepEqual(idsIn(await copied()), ids);
    } finally {
      prefill.dispose();
    }
  });

  it('ends an update, with a language model that searches the code', async function () {
    if (!('registerLanguageModelChatProvider' in vscode.lm)) this.skip();
    (await model()).answerWith((prompt, say, call) => {
      const found = /server\.ts:2: (.*)/.exec(prompt)?.[1];
      if (prompt.includes('{"edits"')) say('{"edits":[]}');
      else if (found) say(answerTo(prompt, found));
      else call('search', { text: 'listen' });
    });
    await eventually(async () =>
      assert.ok((await availableRoutes()).some(({ id }) => id === 'languageModel')),
    );
    await chooseRoute('languageModel');
    const project = portProject(70);
    await openFolders(project.root);
    await run('memoryBank.update');
    await click(await endOfOutcome(/^Verify What Is Due$/));
    await endOfOutcome(/^0 of 71 statements verified, 1 wrong, 70 not settled/);
    assert.ok(labels(await rows((await rows())[1])).includes('New'));
  });
});
