import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import type { Git } from '../../../src/core/base/ports';
import { checkProject } from '../../../src/core/check/check';
import { formerManifests } from '../../../src/core/project/formerManifests';
import { KeptFacts } from '../../../src/core/project/keptFacts';
import { Project } from '../../../src/core/project/project';
import { findInSource } from '../../../src/core/project/sourceSearch';
import { factsOnDisk } from '../../../src/node/cache/shelf';
import { purgeHistory } from '../../../src/node/losses/purge';
import { factsFolderOf } from '../../../src/node/store/location';
import { nodeWorkspace } from '../../../src/node/workspace';
import { SECRET } from '../../support/agentProject';
import { TECH } from '../../support/expectations';
import { runs } from '../../support/properties';
import { lines, Repository, source } from '../../support/repository';

const FILES = ['src/kettle.ts', 'src/lid.ts', 'lib/café.ts', 'lib/spout.ts'];
/** All are as long, so that one can take another's place unseen. */
const SYMBOLS = ['startHeating', 'startCooling', 'startPouring', 'startRinsing'];
const PACKAGES = ['express', 'fastify', 'mongoose', 'lodash'];

const MARKS = ['--assume-unchanged', '--no-assume-unchanged', '--skip-worktree', '--no-skip-worktree'];

const pick = (choices: string[], at: number) => choices[at % choices.length]!;
const code = (at: number) =>
  `${source('part')}${at % 3 === 2 ? '// ' : ''}export function ${pick(SYMBOLS, at)}() {}\n`;
const manifest = (at: number) =>
  JSON.stringify({ dependencies: { [pick(PACKAGES, at)]: '1.0.0' }, scripts: { [`brew${at % 2}`]: 'tsc' } });
const page = (at: number) =>
  lines(
    '# Tech',
    '',
    '## Stack',
    '',
    ...PACKAGES.map((name) => `- \`${name}\``),
    '',
    '## Code',
    '',
    ...FILES.map((file) => `- Parts are in \`${file}\`.`),
    ...SYMBOLS.slice(at % 2).map((symbol) => `- \`${symbol}()\` does its work.`),
    '- Run `npm run brew0`.',
  );

function kitchen() {
  const project = new Repository(
    { 'package.json': manifest(1), 'src/kettle.ts': code(0), 'lib/spout.ts': code(3) },
    { 'package.json': manifest(0), 'src/lid.ts': code(1), [TECH]: page(0) },
  );
  project.git('branch', 'other', 'HEAD~');
  return project;
}

/** Git refuses some steps, such as a merge with a conflict. What it leaves behind is a state like any other. */
function git(project: Repository, ...args: string[]) {
  try {
    return project.git(...args);
  } catch {
    return '';
  }
}

const STEPS: Record<string, (project: Repository, a: number, b: number) => unknown> = {
  edit: (project, a, b) => project.write({ [pick(FILES, a)]: code(b) }),
  'edit with the same size and time': (project, a, b) => {
    const file = project.path(pick(FILES, a));
    if (!fs.existsSync(file)) return;
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/start\w+/, pick(SYMBOLS, b)));
    fs.utimesSync(file, 1e9, 1e9);
  },
  delete: (project, a) => fs.rmSync(project.path(pick(FILES, a)), { force: true }),
  rename: (project, a, b) => git(project, 'mv', '-f', pick(FILES, a), pick(FILES, b)),
  'edit the manifest': (project, a) => project.write({ 'package.json': manifest(a) }),
  'edit the page': (project, a) => project.write({ [TECH]: page(a) }),
  ignore: (project, a) => {
    git(project, 'rm', '-q', '--cached', pick(FILES, a));
    project.write({ '.gitignore': pick(FILES, a) });
  },
  commit: (project, a, b) => project.commit({ [pick(FILES, a)]: code(b) }),
  amend: (project, a) => git(project, 'commit', '-qa', '--amend', '-m', `Reworded ${a}`),
  reset: (project, a) => git(project, 'reset', '-q', pick(['--hard', '--soft'], a), 'HEAD~'),
  checkout: (project, a) => git(project, 'checkout', '-qf', pick(['main', 'other'], a)),
  merge: (project, a) => git(project, 'merge', '--no-ff', '-Xours', '--no-edit', pick(['main', 'other'], a)),
  rebase: (project, a) => git(project, 'rebase', '-Xours', pick(['main', 'other'], a)),
  'hide from git or show again': (project, a, b) =>
    git(project, 'update-index', pick(MARKS, b), pick(FILES, a)),
  'cut off or deepen': (project) =>
    project.has('.git/shallow')
      ? fs.rmSync(project.path('.git/shallow'))
      : project.write({ '.git/shallow': `${project.git('rev-parse', 'HEAD')}\n` }),
  graft: (project, a) =>
    project.write({ '.git/info/grafts': a % 2 ? '' : `${project.git('rev-parse', 'HEAD')}\n` }),
  'replace a tree or take that back': (project) => {
    const replaced = project.git('replace', '--list');
    if (replaced) git(project, 'replace', '--delete', replaced);
    else git(project, 'replace', 'HEAD:src', 'HEAD:lib');
  },
};

type Step = [name: string, a: number, b: number];

/** A file counts as written just now until the disk's clock has moved on. */
const settle = () => setTimeout(25);

type Meddling = (git: Git) => Git['run'];

function open({ root }: Repository, kept?: KeptFacts, meddle?: Meddling) {
  const workspace = nodeWorkspace(root);
  return new Project(meddle ? { ...workspace, git: { run: meddle(workspace.git!) } } : workspace, kept);
}

/** The facts too, since a wrong one may show in no finding. */
async function resultOf(project: Project) {
  const { findings, notices, reviews } = await checkProject(project);
  return {
    findings,
    notices,
    reviews,
    commits: (await project.history())?.commits,
    manifests: await project.manifests(),
    former: await formerManifests(project),
    symbols: await findInSource(project, SYMBOLS, 'symbol'),
  };
}

async function assertAsFresh(steps: Step[]) {
  const project = kitchen();
  let kept = new KeptFacts();
  for (const [name, a, b] of [['nothing', 0, 0] as Step, ...steps]) {
    STEPS[name]?.(project, a, b);
    await settle();
    kept = kept.next();
    const [fresh, inMemory, fromDisk] = await Promise.all(
      [undefined, kept, factsOnDisk(project.root)].map((facts) => resultOf(open(project, facts))),
    );
    assert.deepEqual(inMemory, fresh, `in memory, after: ${name}`);
    assert.deepEqual(fromDisk, fresh, `from the disk, after: ${name}`);
  }
}

async function checkedKitchen(project = kitchen()) {
  await settle();
  const result = await resultOf(open(project, factsOnDisk(project.root)));
  const folder = factsFolderOf(project.root)!;
  return { project, result, folder, files: fs.readdirSync(folder).map((name) => path.join(folder, name)) };
}

describe('facts that are kept between checks', () => {
  it('give the result of a fresh check after any sequence of changes', async () => {
    // An outdated fact shows only where the code changes, so half of the steps are edits.
    const name = fc.oneof(fc.constant('edit'), fc.constantFrom(...Object.keys(STEPS)));
    const step = fc.tuple(name, fc.nat(11), fc.nat(11));
    const sequence = fc.array(step, { minLength: 12, maxLength: 12 });
    await fc.assert(fc.asyncProperty(sequence, assertAsFresh), { ...runs(16, 3), endOnFailure: true });
  });

  const SEQUENCES: Record<string, Step[]> = {
    'edits of the same size and time': [
      ['edit with the same size and time', 0, 0],
      ['edit with the same size and time', 0, 2],
    ],
    'a name that becomes a comment': [['edit', 0, 8]],
    'a file that git took for unchanged': [
      ['hide from git or show again', 0, 0],
      ['edit', 0, 6],
      ['hide from git or show again', 0, 1],
    ],
    'a file that git passed over': [
      ['hide from git or show again', 0, 2],
      ['edit', 0, 6],
      ['hide from git or show again', 0, 3],
    ],
    'a change of the manifest': [['edit the manifest', 2, 0]],
    'a history that is cut off and deepened': [
      ['cut off or deepen', 0, 0],
      ['cut off or deepen', 0, 0],
    ],
    'a replaced tree': [
      ['replace a tree or take that back', 0, 0],
      ['replace a tree or take that back', 0, 0],
    ],
  };
  for (const [name, steps] of Object.entries(SEQUENCES)) it(`follow ${name}`, () => assertAsFresh(steps));

  it('leave only the new commit to be compared, and the edited file to be searched', async () => {
    const { project } = await checkedKitchen();
    const id = project.commit({ 'src/lid.ts': `${code(1)}\n` });
    const asked = new Set<string>();
    const noting: Meddling = (real) => (args, options) => {
      if (args.includes('-M100%')) asked.add(options!.input!.split(' ')[0]);
      if (args.includes('--no-untracked')) asked.add(args.filter((arg) => /^(?:src|lib)\//.test(arg)).join());
      return real.run(args, options);
    };
    await resultOf(open(project, factsOnDisk(project.root), noting));
    assert.deepEqual(asked, new Set([id, 'src/lid.ts']));
  });

  for (const command of ['log', 'diff-tree', 'grep', 'cat-file']) {
    it(`hold no conclusion from a git ${command} that failed`, async () => {
      const project = kitchen();
      project.commit({ 'src/lid.ts': code(0) });
      await settle();
      const failing: Meddling = (real) => async (args, options) =>
        args[0] === command ? undefined : real.run(args, options);
      const kept = factsOnDisk(project.root);
      const fresh = await resultOf(open(project));
      assert.notDeepEqual(await resultOf(open(project, kept, failing)), fresh);
      assert.deepEqual(await resultOf(open(project, kept.next())), fresh);
    });
  }

  it('hold no conclusion from a search in which git complained, as of a locked file', async () => {
    const project = kitchen();
    // Git complains of this pattern, and goes on.
    project.commit({ '.gitattributes': '!*.png binary\n' });
    await settle();
    const overlooking: Meddling = (real) => (args, options) =>
      real.run(args.includes('--no-untracked') ? [...args, ':(exclude)src/kettle.ts'] : args, options);
    const kept = factsOnDisk(project.root);
    const presenceIn = async (checked: Project) =>
      (await findInSource(checked, [SYMBOLS[0]], 'symbol')).get(SYMBOLS[0]);
    assert.equal(await presenceIn(open(project, kept, overlooking)), 'absent');
    assert.equal(await presenceIn(open(project, kept.next())), 'code');
    assert.equal(await presenceIn(open(project, factsOnDisk(project.root))), 'code');
  });

  it('are passed over where their file is damaged', async () => {
    const { project, result, files } = await checkedKitchen();
    const damages = [(text: string) => text.slice(0, -3), (text: string) => text.replaceAll('lid', 'lip')];
    for (const damage of damages) {
      for (const file of files) fs.writeFileSync(file, damage(fs.readFileSync(file, 'latin1')), 'latin1');
      assert.deepEqual(await resultOf(open(project, factsOnDisk(project.root))), result);
    }
  });

  it("quote no file and no commit message on disk, are their owner's alone, and go with a purge", async () => {
    const project = kitchen();
    project.commit({ 'package.json': JSON.stringify({ scripts: { brew: `brew ${SECRET}` } }) }, SECRET);
    const { folder, files } = await checkedKitchen(project);
    const stored = files.map((file) => fs.readFileSync(file, 'latin1')).join();
    assert.match(stored, /src\/lid\.ts/);
    for (const text of [SECRET, ...SYMBOLS, ...PACKAGES]) assert.ok(!stored.includes(text), text);
    if (process.platform !== 'win32')
      for (const file of files) assert.equal(fs.statSync(file).mode & 0o77, 0);
    await purgeHistory(project.root);
    assert.ok(!fs.existsSync(folder));
  });

  it('do not pile up on disk', async () => {
    const { root } = new Repository();
    const kept = factsOnDisk(root);
    for (let at = 0; at < 70; at += 1)
      await kept.each({
        table: `${at}`,
        mayShelve: true,
        items: [at],
        keyOf: String,
        gather: async () => [at],
      });
    assert.equal(fs.readdirSync(factsFolderOf(root)!).length, 64);
  });
});
