import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inEnglish } from '../../../src/core/base/message';
import { checkProject } from '../../../src/core/check/check';
import { ignoreHere, planFix, planRuleOff } from '../../../src/core/check/fix';
import { Project } from '../../../src/core/project/project';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import {
  ACTIVE,
  build,
  expectFindings,
  findingsIn,
  packageJson,
  PATTERNS,
  TECH,
} from '../../support/expectations';
import { Folder, lines, Repository, source } from '../../support/repository';

const DELETED = [{ 'src/gone.ts': source('gone'), 'src/main.ts': source('main') }, { 'src/gone.ts': null }];
const noticesOf = async (folder: Folder) =>
  (await checkProject(openProject(folder.root))).notices.map(inEnglish);

describe('silencing', () => {
  it('covers its own line, the next block or the file', async () => {
    await expectFindings('stale-', {
      history: DELETED,
      bank: {
        [PATTERNS]: lines(
          '- `src/gone.ts` <!-- memory-bank-ignore stale-path -->',
          '- `«src/gone.ts»` <!-- memory-bank-ignore secret -->',
          '',
          '<!-- memory-bank-ignore stale-path, secret -->',
          '- `src/gone.ts`',
          '  - `src/gone.ts`',
          '- `«src/gone.ts»`',
          '',
          'The comment `<!-- memory-bank-ignore-file -->` is shown beside `«src/gone.ts»`.',
        ),
        [TECH]: lines('`src/gone.ts`', '', '<!-- memory-bank-ignore-file -->'),
      },
    });
  });

  it('hides planted text only when it names the rule', async () => {
    await expectFindings('hidden-text', {
      bank: { [TECH]: lines('<!-- memory-bank-ignore-file -->', '', 'Be brief.«\u202e»') },
    });
  });

  it('"ignore here" works in a list, a table, a fence and front matter', async () => {
    const repository = build({
      history: DELETED,
      bank: {
        [TECH]: lines(
          '- `src/gone.ts`  ',
          '',
          '| File |',
          '|---|',
          '| `src/gone.ts` |',
          '',
          '1. Layout',
          '   ```',
          '   src/',
          '   ├── main.ts',
          '   └── gone.ts',
          '   ```',
        ).replaceAll('\n', '\r\n'),
      },
    });
    repository.commit({ [ACTIVE]: '---\nstaleness-threshold: 1d\n---' }, 'Old', '2020-01-01');
    for (let left = 4; left > 0; left -= 1) {
      const report = await checkProject(openProject(repository.root));
      const findings = report.findings.filter(
        ({ rule }) => rule === 'stale-path' || rule === 'review-overdue',
      );
      assert.equal(findings.length, left);
      await applyPlan(repository.root, planFix(report, findings[0], ignoreHere(report, findings[0])!));
    }
    assert.deepEqual(await findingsIn(repository, 'review-overdue'), []);
    assert.match(repository.read(TECH), /\| `src\/gone.ts` <!-- memory-bank-ignore stale-path --> \|\r\n/);
    assert.doesNotMatch(repository.read(TECH), /[^\r]\n/);
  });

  it('turning a rule off keeps the rest of the configuration', async () => {
    const config = lines('{', '  // ours', '  "rules": {', '    "behind-code": "info" // noisy', '  }', '}');
    const repository = build({
      history: DELETED,
      bank: { [TECH]: '`src/gone.ts`\n', '.memorybank.json': config },
    });
    await applyPlan(repository.root, await planRuleOff(openProject(repository.root), 'stale-path'));
    assert.equal(
      repository.read('.memorybank.json'),
      config.replace('"info" // noisy', '"info", // noisy\n    "stale-path": "off"'),
    );
    assert.deepEqual(await findingsIn(repository, 'stale-'), []);
    assert.deepEqual((await planRuleOff(openProject(repository.root), 'stale-path')).changes, []);
  });

  it('a severity in the configuration does not raise what is only likely', async () => {
    const repository = build({
      history: [{ 'package.json': packageJson({ scripts: { build: 'tsc' } }), 'src/a.ts': '' }],
      bank: {
        [PATTERNS]: '`npm run seed`\n',
        [ACTIVE]: '`npm run seed`\n',
        '.memorybank.json': '{ "rules": { "stale-command": "error" } }',
      },
    });
    assert.deepEqual(
      (await findingsIn(repository, 'stale-')).map(({ severity }) => severity),
      ['error', 'info'],
    );
  });
});

describe('what cannot be known', () => {
  const origin = () =>
    build({
      history: [
        {
          ...DELETED[0],
          'package.json': packageJson({ dependencies: { react: '^19.0.0' } }),
          'web/package.json': packageJson({ scripts: { ship: 'x' }, dependencies: { axios: '^1.0.0' } }),
          'web/a.ts': 'class CartService {}\n',
        },
        { ...DELETED[1], 'src/new.ts': source('new') },
      ],
      bank: {
        [TECH]: lines(
          '## Stack',
          '- React 18',
          '- Axios',
          '- `CartService` in `web/a.ts`',
          '- `npm run ship`',
          '- `gone.ts`',
        ),
      },
    });
  function cloneOf(repository: Repository, ...options: string[]) {
    const clone = new Folder();
    repository.git('config', 'uploadpack.allowFilter', 'true');
    repository.git('clone', '-q', ...options, pathToFileURL(repository.root).href, clone.root);
    return clone;
  }
  const rulesIn = async (folder: Folder) => (await findingsIn(folder, 'stale-')).map(({ rule }) => rule);

  it('without git, checks what is on disk and says so once', async () => {
    const repository = origin();
    assert.deepEqual(
      [await rulesIn(repository), await noticesOf(repository)],
      [['stale-version', 'stale-path'], []],
    );
    fs.rmSync(repository.path('.git'), { recursive: true });
    assert.deepEqual(await rulesIn(repository), ['stale-version']);
    assert.match((await noticesOf(repository)).join('|'), /^No git history[^|]*$/);
  });

  it('in a shallow clone', async () => {
    const clone = cloneOf(origin(), '--depth=1');
    assert.deepEqual(await rulesIn(clone), ['stale-version']);
    assert.match((await noticesOf(clone)).join('|'), /^This is a shallow clone[^|]*$/);
  });

  it('in a partial clone, fetches nothing', async () => {
    const repository = origin();
    const clone = cloneOf(repository, '--filter=blob:none');
    const packs = () => fs.readdirSync(clone.path('.git/objects/pack'));
    const before = packs();
    assert.deepEqual(await rulesIn(clone), ['stale-version', 'stale-path']);
    assert.deepEqual(packs(), before);
    assert.match((await noticesOf(clone)).join('|'), /^This is a partial clone[^|]*$/);
  });

  it('in a sparse checkout', async () => {
    const repository = origin();
    repository.git('sparse-checkout', 'set', 'memory-bank', 'src');
    assert.deepEqual(await rulesIn(repository), ['stale-version', 'stale-path']);
    assert.match((await noticesOf(repository)).join('|'), /^This is a sparse checkout[^|]*$/);
  });

  it('with a submodule that is not checked out', async () => {
    const repository = build({
      history: [{ 'package.json': packageJson({ dependencies: { react: '^19.0.0' } }) }],
      bank: { [TECH]: lines('## Stack', '- Axios', '- [Core](../engine/src/core.ts)') },
    });
    repository.git(
      'update-index',
      '--add',
      '--cacheinfo',
      `160000,${repository.git('rev-parse', 'HEAD')},engine`,
    );
    assert.deepEqual(await rulesIn(repository), []);
    assert.deepEqual(await noticesOf(repository), [
      'Submodules and nested repositories are not searched: engine.',
    ]);
  });

  it('with a broken manifest', async () => {
    const repository = origin().write({ 'web/package.json': '{ "name": ' });
    assert.deepEqual(await rulesIn(repository), ['stale-version', 'stale-path']);
    assert.deepEqual(await noticesOf(repository), [
      'Cannot read web/package.json, so what it declares is not checked.',
    ]);
  });

  it('reports an unreadable file and checks the others', async () => {
    const repository = origin().write({ [ACTIVE]: Buffer.from([0x83, 0x65, 0x83, 0x58, 0x83, 0x67]) });
    assert.deepEqual(
      (await findingsIn(repository, 'unreadable')).map(({ file, severity }) => [file, severity]),
      [[ACTIVE, 'error']],
    );
    assert.deepEqual(await rulesIn(repository), ['stale-version', 'stale-path']);
  });
});

describe('checking', () => {
  it('changes nothing and runs no command that the repository configures', async () => {
    const repository = build({
      history: DELETED,
      bank: {
        [TECH]: '`src/gone.ts` `src/main.ts` `sumParcels`\n',
        '.gitattributes': '* filter=own diff=own\n',
      },
    });
    const trace = new Folder();
    const command = `echo ran > "${trace.path('ran').replaceAll('\\', '/')}"; cat`;
    for (const key of [
      'core.fsmonitor',
      'filter.own.clean',
      'filter.own.smudge',
      'diff.own.textconv',
      'diff.external',
      'core.pager',
    ])
      repository.git('config', key, command);
    repository.write({
      'src/main.ts': null,
      'src/start.ts': source('main'),
      [TECH]: '`src/gone.ts` `src/main.ts` `sumParcelz`\n',
    });
    const index = fs.readFileSync(repository.path('.git/index'));
    assert.equal((await findingsIn(repository, 'stale-path')).length, 2);
    assert.equal(trace.has('ran'), false);
    assert.deepEqual(fs.readFileSync(repository.path('.git/index')), index);
    repository.git('status');
    assert.equal(trace.has('ran'), true, 'git itself would have run it');
  });

  it('lets other work run between its steps, and stops when it is cancelled', async () => {
    const { root } = build({ history: DELETED, bank: { [TECH]: '`src/gone.ts`\n' } });
    const stop = new AbortController();
    const project = openProject(root, { signal: stop.signal });
    await checkProject(project);
    // With the facts at hand, nothing but its own pauses lets this run.
    setImmediate(() => stop.abort());
    await assert.rejects(checkProject(project), { name: 'AbortError' });
  });

  it('starts no git process to check a changed text again', async () => {
    const { workspace } = openProject(build({ history: DELETED, bank: { [TECH]: '`src/gone.ts`\n' } }).root);
    let runs = 0;
    const project = new Project({
      ...workspace,
      git: { run: (...call) => ((runs += 1), workspace.git!.run(...call)) },
    });
    await checkProject(project);
    const before = runs;
    const { findings } = await checkProject(
      project.withDrafts(new Map([[TECH, 'Typed.\n\n`src/gone.ts`\n']])),
    );
    assert.deepEqual([findings.find(({ rule }) => rule === 'stale-path')?.line, runs], [3, before]);
  });
});
