import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { inEnglish, message, remedy, withRemedy } from '../../src/core/base/message';
import { buttonsFor } from '../../src/extension/ui/remedies';
import { translate } from '../../src/extension/ui/wording';
import { editorSources, translatableTexts } from '../support/messages';

/** A call of ours, or a flag that is not part of another program's command in quotes. */
const advisesCli = (text: string) => /\bmb (?!command)[a-z-]/.test(text);
const namesFlag = (text: string) => /(?:^|[\s(])--[a-z]/.test(text.replace(/"git [^"]*"/g, ''));

/** Their texts go to an agent, to git or into a file. */
const NOT_FOR_THE_EDITOR = /core\/(?:recall\/context\/|guard\/gitHooks\/|check\/sarif|losses\/integrity)/;

/** Only a wrong call on the command line leads to these. */
const OF_A_WRONG_CALL = [
  '--global is for Cline and OpenCode. For another agent, "mb rules --global --print" gives the text.',
  'Name the agents with --agent. The {0} pack serves {1}.',
  'The {0} pack is for a whole project, so it takes neither --agent nor --global.',
  'There is no agent named "{0}". Choose from {1}; for another agent, "mb rules --print" gives the text.',
  'There is no pack named "{0}". Choose from {1}.',
  '{1} has no project setting for this. "mb add {0} --agent {2} --global" writes its own settings.',
];

const WITHOUT_A_BUTTON = [
  // It is about other people's clones.
  'The merge driver is set in this clone. Each teammate runs "mb add merge" once.',
  // The editor writes no global rule for OpenCode.
  'Install that again, or switch with "mb rules --global --agent opencode".',
];

/** Every string of the source, apart from the advice of a remedy. */
function literalsOf(file: string) {
  const texts: string[] = [];
  const visit = (node: ts.Node) => {
    if (ts.isPropertyAssignment(node) && node.name.getText() === 'advice') return;
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) texts.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
  return texts;
}

const unexcused = (texts: string[]) =>
  texts.filter((text) => ![...OF_A_WRONG_CALL, ...WITHOUT_A_BUTTON].includes(text));

describe('what the editor says', () => {
  const shown = translatableTexts();

  it('advises no CLI command and no flag', () => {
    const literals = editorSources()
      .filter((file) => !NOT_FOR_THE_EDITOR.test(file.replaceAll(path.sep, '/')))
      .flatMap(literalsOf);
    const manifest = Object.values<string>(
      JSON.parse(fs.readFileSync(path.join(__dirname, '../../package.nls.json'), 'utf8')),
    );
    assert.deepEqual(unexcused([...literals, ...manifest].filter(advisesCli)), []);
    assert.deepEqual(unexcused([...shown, ...manifest].filter(namesFlag)), []);
  });

  it('uses none of the words that only the code knows', () => {
    const jargon = /\b(?:(?<!project )brief|errand|ledger|pack|route)s?\b/i;
    assert.deepEqual(unexcused(shown.filter((text) => jargon.test(text))), []);
  });

  it('is excused only for texts that exist', () => {
    assert.deepEqual(
      [...OF_A_WRONG_CALL, ...WITHOUT_A_BUTTON].filter((text) => !shown.includes(text)),
      [],
    );
  });
});

describe('a remedy', () => {
  const file = 'notes/plan.md';
  const loss = withRemedy(message('{0} was deleted.', file), { job: 'restore', advice: 'Run this.', file });
  const both = message('{0} {1}', loss, remedy({ job: 'history', advice: 'Or that.' }));

  it('is a sentence on the command line', () => {
    assert.equal(inEnglish(both), 'notes/plan.md was deleted. Run this. Or that.');
  });

  it('is a button in the editor, from inside another message too', () => {
    assert.equal(translate(both), 'notes/plan.md was deleted.');
    assert.deepEqual(
      buttonsFor(both).map(({ title, command, on }) => [title, command, on.file]),
      [
        ['Restore plan.md', 'memoryBank.restoreLoss', file],
        ['Show History', 'memoryBank.showHistory', undefined],
      ],
    );
  });
});
