import assert from 'node:assert/strict';
import path from 'node:path';
import { message } from '../../../src/core/base/message';
import { RULES } from '../../../src/core/check/rules/rules';
import { concernsOf } from '../../../src/core/setup/standing/concerns';
import { drawOverview } from '../../../src/extension/overview/overview';
import { windowStateOf, type WindowState } from '../../../src/extension/state/state';
import { scopesOf } from '../../../src/extension/ui/standing';
import { statusOf } from '../../../src/extension/ui/summaries';
import { depot, holds, PORT, record } from '../../core/verdicts/verified';
import { ACTIVE, bankIn, logOf, PROGRESS, RENAME, TECH, trueProject } from '../../editor/projects';
import { lines, source, type FileSet } from '../../support/repository';
import { labels, named, rowsIn, windowOn } from '../window';

const RULE = { '.clinerules/bank.md': 'Read memory-bank/ before each task.\n' };
const stateOf = (...later: FileSet[]) => windowOn(trueProject(RULE, ...later).root);
const amended = (state: WindowState, change: object, isTrusted = true) =>
  windowStateOf([{ ...state.folders[0], ...change }], isTrusted);

/** What the three views open with, which has to be the same, as has what a click on it does. */
async function openingOf(state: WindowState) {
  const [row] = await rowsIn(state);
  const status = statusOf(state)!;
  const { body, actions } = await drawOverview(state, state.folders[0].root, 'memory-bank');
  const [heading] = /<h1>[^]*?<\/div>/.exec(body.source)!;
  const drawn = heading
    .replace(/<span[^]*?<\/span>|<[^>]*>/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  assert.deepEqual([status.text, drawn], [`$(book) Memory Bank: ${row.label}`, row.label]);
  assert.deepEqual(actions!.get('next'), row.action);
  assert.deepEqual(status.action, row.action ?? { command: 'memoryBank.files.focus' });
  return [row.label, row.action];
}

const ours = (name: string, on: object) => ({ command: `memoryBank.${name}`, on });
const BANK = { bank: 'memory-bank' };

describe('the sentence that the sidebar, the status bar and the overview open with', () => {
  it('counts wrong lines, and leads to just those', async () => {
    const twoNames = { [ACTIVE]: lines('# Active', '', '- We work in `src/guard.ts` and `src/timer.ts`.') };
    assert.deepEqual(await openingOf(await stateOf(twoNames, { ...RENAME, 'src/timer.ts': null })), [
      '3 lines are wrong. Fix…',
      ours('review', { pages: [TECH, ACTIVE], rules: ['stale-path'], severities: ['warning'] }),
    ]);
  });

  it('asks for a first Verify where nothing is known to be wrong', async () => {
    assert.deepEqual(await openingOf(await stateOf()), ['Never verified. Verify…', ours('verify', {})]);
  });

  it('offers no second request while the agent is awaited, but still a fix', async () => {
    const waiting = async (...later: FileSet[]) =>
      openingOf(amended(await stateOf(...later), { followUp: {} }));
    assert.deepEqual(await waiting(), ['Never verified. Request under way.', undefined]);
    assert.equal((await waiting(RENAME))[0], '1 line is wrong. Fix…');
  });

  it('stands above what could not be checked, of which three notices are in sight', async () => {
    const state = await stateOf();
    const notices = [1, 2, 3, 4, 5].map((number) => message('Part {0} was skipped.', number));
    const rows = await rowsIn(amended(state, { report: { ...state.folders[0].report, notices } }));
    const texts = notices.map(({ args }) => `Part ${args[0]} was skipped.`);
    assert.deepEqual(labels(rows).slice(0, 6), ['Never verified. Verify…', ...texts.slice(0, 3), '', 'True']);
    assert.deepEqual(labels(rows[4].children), texts.slice(3));
    assert.deepEqual(rows[1].action, ours('showNotice', { text: texts[0] }));
  });

  it('asks for a missing rule only after that, as a global one may stand in for it', async () => {
    const state = await windowOn(trueProject().root);
    assert.equal((await openingOf(state))[0], 'Never verified. Verify…');
    const report = { ...state.folders[0].report, assessments: [] };
    assert.deepEqual(await openingOf(amended(state, { report })), [
      'An agent has no rule. Write Rules…',
      ours('writeMissingRules', BANK),
    ]);
  });

  it('tells a rule that is switched off from an ignore file', async () => {
    const rule = '.cursor/rules/bank.mdc';
    const off = await stateOf({ [rule]: '---\nalwaysApply: false\n---\nRead memory-bank/ first.\n' });
    assert.deepEqual(await openingOf(off), [
      'A rule is switched off. Fix…',
      ours('review', { pages: [rule], rules: ['not-loaded'], severities: ['warning'] }),
    ]);
    const hidden = await stateOf({
      [rule]: '---\nalwaysApply: true\n---\nRead memory-bank/ first.\n',
      '.cursorignore': 'memory-bank/\n',
    });
    assert.equal((await openingOf(hidden))[0], 'An ignore file hides the notes. Review…');
  });

  it('names a missing file, open questions, size and age, each with its own step', async () => {
    const commits = Array.from({ length: 10 }, (_, at) => ({ [`src/n${at}.ts`]: source(`n${at}`) }));
    const tight = { '.memorybank.json': '{ "budget": 1000 }', [PROGRESS]: logOf(80) };
    const states = [
      await stateOf({ [PROGRESS]: null }),
      await stateOf({ [ACTIVE]: lines('# Active', '', '> ❓ What is the focus?') }),
      await stateOf(tight),
      await stateOf({ '.memorybank.json': '{ "behindAfterCommits": 10 }' }, ...commits),
    ];
    assert.deepEqual(await Promise.all(states.map(openingOf)), [
      ['progress.md is missing. Create', ours('createFile', { file: PROGRESS })],
      [
        '1 question is open. Answer…',
        ours('answerQuestions', { ...BANK, pages: [ACTIVE], rules: ['placeholder'], severities: ['info'] }),
      ],
      ['Each task loads too much. Compact…', ours('compact', BANK)],
      ['The code has moved on. Update…', ours('update', BANK)],
    ]);
  });

  it('puts lost text before wrong lines, and a change that was cut short before both', async () => {
    const losses = [{ path: ACTIVE, reason: message('It was emptied.') }];
    const state = amended(await stateOf(RENAME), { losses });
    assert.deepEqual(await openingOf(state), [
      'Text was lost. Restore…',
      ours('settleLoss', { files: [ACTIVE] }),
    ]);
    assert.equal(named(await rowsIn(state), 'Intact').description, '1 file lost text');
    assert.deepEqual(await openingOf(amended(state, { interruption: {} })), [
      'A change was cut short. Undo…',
      ours('undo', {}),
    ]);
  });

  it('finds nothing wrong only when nothing is due and nothing was left out', async () => {
    const project = depot({
      '.memorybank.json':
        '{ "instructionFiles": false, "rules": { "missing-file": "off", "placeholder": "off" } }',
    });
    await record(project, holds('8080', PORT), holds('Parcels', { path: 'src/queue.ts' }));
    assert.equal((await openingOf(await windowOn(project.root)))[0], '1 line is unverified. Verify…');
    await record(project, { on: 'rate limit', verdict: 'skip' });
    const state = await windowOn(project.root);
    assert.deepEqual(await openingOf(state), ['Nothing wrong found; 2 of 3 verified.', undefined]);

    const report = { ...state.folders[0].report, notices: [message('A rule failed.')] };
    assert.equal((await openingOf(amended(state, { report })))[0], 'Only partly checked. Show Why');
    const restricted = amended(state, {}, false);
    assert.equal((await openingOf(restricted))[0], 'Only partly checked. Trust…');
    assert.equal(named(await rowsIn(restricted), 'Intact').description, 'not watched for losses');
    const waiting = windowStateOf([state.folders[0], { root: '/office/web', name: 'web', losses: [] }], true);
    assert.equal(statusOf(waiting)!.text, '$(book) Memory Bank: Checking…');
  });

  it('names the bank that needs it most, and gives each of several its own', async () => {
    const api = { 'api/package.json': '{}', ...bankIn('api/memory-bank') };
    const project = trueProject(
      { ...RULE, ...api, 'api/src/lid.ts': source('lid') },
      { 'api/src/lid.ts': null },
    );
    const wrong = 'api/memory-bank/techContext.md';
    const state = await windowOn(project.write({ [wrong]: 'The lid is in `src/lid.ts`.\n' }).root);
    const rows = await rowsIn(state);
    assert.equal(rows[0].label, 'api: 1 line is wrong. Fix…');
    assert.equal(statusOf(state)!.text, `$(book) Memory Bank: ${rows[0].label}`);
    assert.deepEqual(labels(rows).slice(1), [path.basename(project.root), 'api', 'Instruction files']);
    const [first] = rows[1].children;
    assert.equal(first.label, 'Never verified. Verify…');
    assert.deepEqual(
      first.action,
      ours('verify', { pages: state.folders[0].banks[0].files.map(({ path }) => path) }),
    );
  });

  it('names the folder with more wrong lines', async () => {
    const roots = [trueProject(RENAME).root, trueProject({ ...RENAME, 'src/timer.ts': null }).root];
    const [row] = await rowsIn(await windowOn(...roots));
    assert.deepEqual(
      [row.label, row.root],
      [`${path.basename(roots[1])}: 2 lines are wrong. Fix…`, roots[1]],
    );
  });

  it('leaves no finding of any rule and severity out, and counts none twice', async () => {
    const [scope] = scopesOf(await stateOf(RENAME));
    const findings = RULES.flatMap(({ name }) =>
      (['error', 'warning', 'info'] as const).map((severity) => ({
        ...scope.findings[0],
        rule: name,
        severity,
      })),
    );
    const taken = concernsOf({ ...scope, findings }).flatMap((concern) => concern.findings);
    assert.equal(taken.length, findings.length);
    assert.deepEqual(new Set(taken), new Set(findings));
  });
});
