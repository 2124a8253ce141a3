import assert from 'node:assert/strict';
import { stamped } from '../../src/core/changes/generatedFile';
import { writeBlock } from '../../src/core/changes/managedBlock';
import { run, type Work } from '../support/branches';
import { mb } from '../support/cli';
import { ACTIVE } from '../support/expectations';
import { contentsOf, Repository } from '../support/repository';

const [RULES, SETTINGS] = ['AGENTS.md', '.claude/settings.json'];
const SKILL = '.claude/skills/memory-bank-update/SKILL.md';
const BLOCK = /<!-- memory-bank:begin[^]*:end -->\n/;

const inTurn =
  (...works: Work[]): Work =>
  async (project) => {
    for (const work of works) await work(project);
  };
const edit =
  (file: string, old: string | RegExp, text: string): Work =>
  (project) =>
    Promise.resolve(project.write({ [file]: project.read(file).replace(old, text) }));

/** The rules and a skill as an earlier release wrote them. */
const release = (version: string): Work => {
  const text = `Read the memory bank in \`memory-bank/\`, says ${version}.`;
  const by = (generated: string) => generated.replace(/by=[\d.]+/, `by=${version}`);
  return inTurn(
    edit(RULES, BLOCK, by(writeBlock('', text).edits[0].text)),
    edit(SKILL, /[^]+/, by(stamped({ path: SKILL, text }))),
  );
};

async function start(...works: Work[]) {
  const project = new Repository({
    [ACTIVE]: '# Active\n',
    [RULES]: '# Kiln\n\nBe brief.\n',
    // With a line between the two modes, git merges a change to each.
    '.memorybank.json': JSON.stringify({ reading: 'all', budget: 9000, writing: 'direct' }, null, 2),
  });
  await inTurn(run('rules', '--agent', 'claude,codex'), ...works)(project);
  project.commit();
  return project;
}

async function conflicted(ours: Work, theirs: Work, { style = 'merge', before = [] as Work[] } = {}) {
  const project = await start(...before);
  const fork = project.git('rev-parse', 'HEAD');
  for (const [branch, work] of Object.entries({ topic: theirs, main: ours })) {
    project.git('checkout', '-qB', branch, fork);
    await work(project);
    project.commit();
  }
  assert.throws(() => project.git('-c', `merge.conflictStyle=${style}`, 'merge', 'topic'));
  return project;
}

const [READING, WRITING] = [run('rules', '--reading', 'essentials'), run('rules', '--writing', 'ask')];

describe('"mb upgrade" after a conflict', () => {
  for (const style of ['merge', 'diff3', 'zdiff3'])
    it(`writes the rules for both branches' choices, in the style ${style}`, async () => {
      const own = edit(RULES, '# Kiln', '# The kiln');
      const project = await conflicted(READING, inTurn(WRITING, own), { style });
      const before = contentsOf(project);
      assert.match(
        (await mb(project.root, 'upgrade')).stdout,
        /Only generated text was in conflict in AGENTS\.md/,
      );
      assert.deepEqual(contentsOf(project), contentsOf(await start(READING, WRITING, own)));
      await run('undo')(project);
      assert.deepEqual(contentsOf(project), before);
    });

  it('keeps CRLF', async () => {
    const project = await conflicted(READING, WRITING);
    await inTurn(edit(RULES, /\n/g, '\r\n'), run('upgrade'))(project);
    assert.equal(project.read(RULES), (await start(READING, WRITING)).read(RULES).replaceAll('\n', '\r\n'));
  });

  it("replaces two earlier releases' text", async () => {
    const project = await conflicted(release('0.0.2'), release('0.0.3'), { before: [release('0.0.1')] });
    await run('upgrade')(project);
    assert.deepEqual(contentsOf(project), contentsOf(await start()));
  });

  it("keeps two packs' hooks in one settings file", async () => {
    const [hooks, guard] = ['hooks', 'guard'].map((pack) => run('add', pack, '--agent', 'claude'));
    const project = await conflicted(hooks, guard);
    await run('upgrade')(project);
    assert.equal(project.read(SETTINGS), (await start(hooks, guard)).read(SETTINGS));
  });

  it('writes the stub again that a merge took from under a pack, as the status advises', async () => {
    const project = await start(run('add', 'mcp', '--agent', 'claude'));
    project.git('checkout', '-qb', 'topic');
    await run('add', 'guard', '--agent', 'claude')(project);
    project.commit();
    project.git('checkout', '-q', '-');
    await run('remove', 'mcp')(project);
    project.commit();
    project.git('merge', '--no-edit', 'topic');
    const advice = /since \.memory-bank-keeper\/run is missing\. Run "mb upgrade"/;
    assert.match((await mb(project.root, 'status')).stdout, advice);
    await run('upgrade')(project);
    assert.doesNotMatch((await mb(project.root, 'status')).stdout, advice);
  });

  const ignoring = (line: string) => edit('.gitignore', /[^]+/, writeBlock('', line, 'hash').edits[0].text);
  const model = (name: string) => run('rules', '--agent', 'claude', '--model', name);
  const LEFT: Record<string, { ours: Work; theirs: Work; since?: Work; files: string[] }> = {
    "a later release's text": { ours: release('0.0.2'), theirs: release('99.0.0'), files: [RULES, SKILL] },
    'a block that one side edited': {
      ours: READING,
      theirs: inTurn(WRITING, edit(RULES, '<!-- memory-bank:end', 'Mine.\n$&')),
      files: [RULES],
    },
    'text that was edited since the merge': {
      ours: release('0.0.2'),
      theirs: release('0.0.3'),
      since: inTurn(...[RULES, SKILL].map((file) => edit(file, /^=======\n/m, '$&Mine.\n'))),
      files: [RULES, SKILL],
    },
    "a file in which the user's own lines conflict too": {
      ours: inTurn(READING, edit(RULES, 'brief', 'exact')),
      theirs: inTurn(WRITING, edit(RULES, 'brief', 'kind')),
      files: [RULES],
    },
    'two models for the subagent': {
      ours: model('small'),
      theirs: model('large'),
      files: ['.claude/agents/memory-reader.md'],
    },
    'a block that an upgrade does not write': {
      ours: ignoring('/a'),
      theirs: ignoring('/b'),
      files: ['.gitignore'],
    },
  };
  for (const [name, { ours, theirs, since, files }] of Object.entries(LEFT))
    it(`leaves ${name}`, async () => {
      const project = await conflicted(ours, theirs);
      await since?.(project);
      const texts = () => files.map((file) => project.read(file));
      const before = texts();
      assert.ok(before.every((text) => text.includes('<<<<<<<')));
      assert.doesNotMatch((await mb(project.root, 'upgrade')).stdout, /Only generated text/);
      assert.deepEqual(texts(), before);
    });
});
