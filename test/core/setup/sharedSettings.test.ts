import assert from 'node:assert/strict';
import { mergeSettings } from '../../../src/core/setup/packs/sharedSettings';

const hook = (name: string, timeout = 60) => ({
  command: `sh .memory-bank-keeper/run hook gemini ${name}`,
  timeout,
});
const [START, GUARD, MINE] = [hook('Start'), hook('guard-Start'), { command: 'npm run lint' }];
const SERVER = { 'memory-bank': { command: './.memory-bank-keeper/run', args: ['mcp'] } };

const json = (value?: object) => (value ? `${JSON.stringify(value, null, 2)}\n` : '');
const hooks = (...list: object[]) => ({ hooks: { Start: list } });

describe('mergeSettings', () => {
  const CASES: Record<string, [base: object | undefined, ours: object, theirs: object, merged?: object]> = {
    'two packs in a new file': [undefined, hooks(START), hooks(GUARD), hooks(START, GUARD)],
    'hooks and a server': [{}, hooks(START), { mcpServers: SERVER }, { ...hooks(START), mcpServers: SERVER }],
    'one entry that both added': [{}, hooks(START), hooks(START, GUARD), hooks(START, GUARD)],
    'a removal beside an addition': [
      hooks(MINE, START),
      hooks(MINE, START, GUARD),
      hooks(MINE),
      hooks(MINE, GUARD),
    ],
    'the removal of a whole list': [
      hooks(START),
      { ...hooks(START), mcpServers: SERVER },
      {},
      { mcpServers: SERVER },
    ],
    "the user's hook on our side": [{}, hooks(MINE, START), hooks(GUARD), hooks(MINE, START, GUARD)],
    "the user's hook on their side": [{}, hooks(START), hooks(MINE, GUARD), hooks(MINE, GUARD, START)],
    "no changes of the user's on both sides": [{}, hooks(MINE, START), { theme: 'dark', ...hooks(GUARD) }],
    'no two versions of one entry': [hooks(START), hooks(hook('Start', 1)), hooks(hook('Start', 2))],
    'no edit of a removed entry': [hooks(START), {}, hooks(hook('Start', 2))],
    'no entry that stands twice': [{}, hooks(START), hooks(GUARD, hook('guard-Start', 2))],
    'nothing into a setting of another shape': [{}, { hooks: { Start: 'off' } }, hooks(GUARD)],
  };
  for (const [name, [base, ours, theirs, merged]] of Object.entries(CASES))
    it(`merges ${name}`, () => {
      const result = mergeSettings({ base: json(base), ours: json(ours), theirs: json(theirs) });
      assert.equal(result, merged && json(merged));
    });

  it('keeps the comments of either side, CRLF and a byte order mark, and leaves two comments to the user', () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const [base, ours] = [saved('{}\n'), saved(json(hooks(START)))];
    const theirs = saved(`// Ask first\n${json(hooks(GUARD))}`);
    assert.equal(mergeSettings({ base, ours, theirs }), saved(`// Ask first\n${json(hooks(GUARD, START))}`));
    assert.equal(mergeSettings({ base, ours: `${ours}// Mine`, theirs }), undefined);
  });

  it('drops no value of a key that stands twice', () => {
    const [base, ours] = [json(hooks(START)), json({ permissions: { deny: ['a'] } })];
    const theirs = json({ ...hooks(START), permissions: { deny: ['a'] } });
    assert.equal(mergeSettings({ base, ours, theirs }), ours);
    for (const twice of [
      theirs.replace('{', '{ "permissions": { "deny": ["b"] },'),
      theirs.replace('"deny"', '"deny": ["b"], "deny"'),
    ])
      assert.equal(mergeSettings({ base, ours, theirs: twice }), undefined);
  });

  it('leaves what is no JSON', () => {
    assert.equal(mergeSettings({ base: '', ours: json(hooks(START)), theirs: '{ "hooks": ' }), undefined);
  });
});
