import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { cached } from '../../src/node/cache/cache';
import { cacheFileOf } from '../../src/node/store/location';
import { eventually } from '../editor/polling';
import { agentProject, STALE_LINE } from '../support/agentProject';
import { builtCli, mb, runMb } from '../support/cli';
import { ACTIVE, PROGRESS, TECH } from '../support/expectations';
import { Folder, lines, Repository, source } from '../support/repository';

/** Only a check that is worked out reads the history. */
async function check(project: Folder, { args = [] as string[], env = {} } = {}) {
  const trace = new Folder({ trace: '' });
  const answer = await runMb(['check', ...args], {
    cwd: project.root,
    env: { ...env, GIT_TRACE: trace.path('trace') },
  });
  return { answer, isCached: !/ log .*--date-order/.test(trace.read('trace')) };
}

/** `--yes` changes nothing, but leads past the cache. */
const afresh = (project: Folder) => mb(project.root, 'check', '--yes');

/** Files that were written a moment ago are not trusted, so this can take a second try. */
async function warm(project: Folder) {
  await eventually(async () => assert.ok((await check(project)).isCached));
  return (await check(project)).answer;
}

function cachedProject() {
  const project = agentProject({
    '.gitignore': 'private/\nmemory-bank/mine/\n',
    'src/heat.ts': `${source('heat')}export function startHeating() {}\n`,
    [TECH]: lines('# Tech', '', STALE_LINE, '- Timing is in `src/timer.ts`.', '- `startHeating()` heats.'),
  });
  fs.mkdirSync(project.path('src/empty'));
  return project.write({ 'memory-bank/mine/notes.md': '# Notes\n' });
}

/** Keeps the size and the modification time, as two saves within one second can. */
function rewrite(project: Folder, file: string, from: string, to: string) {
  fs.writeFileSync(project.path(file), project.read(file).replace(from, to));
  fs.utimesSync(project.path(file), 1e9, 1e9);
}

function link(project: Folder, file: string, target: string) {
  fs.rmSync(project.path(file), { force: true });
  fs.symlinkSync(target, project.path(file));
}

/** Git lists neither target, and the two have the same size and time. */
function linkToIgnoredPage(project: Folder, target: string) {
  project.write({
    'private/a/page.md': lines('# Tech', '', STALE_LINE),
    'private/b/page.md': lines('# Tech', '', STALE_LINE.replace('guard', 'timer')),
  });
  for (const page of ['private/a/page.md', 'private/b/page.md']) rewrite(project, page, '', '');
  link(project, TECH, target);
}

function addSubmodule(project: Repository) {
  const library = new Repository({ 'index.ts': source('library') });
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'library');
}

type Step = (project: Repository) => unknown;
type Changes = Record<string, [change: Step, setUp?: Step]>;

const CHANGES: Changes = {
  'a loss that is committed': [(project) => project.commit({ [PROGRESS]: '' })],
  'a committed loss that is kept': [
    (project) => mb(project.root, 'restore', PROGRESS, '--keep'),
    async (project) => (await check(project), project.commit({ [PROGRESS]: '' })),
  ],
  'a page edit of the same size and time': [
    (project) => rewrite(project, TECH, 'guard', 'timer'),
    (project) => rewrite(project, TECH, '', ''),
  ],
  'a code edit of the same size and time': [
    (project) => rewrite(project, 'src/heat.ts', 'startHeating', 'startCooling'),
    (project) => rewrite(project, 'src/heat.ts', '', ''),
  ],
  'a deleted file': [(project) => project.write({ 'src/timer.ts': null })],
  'a new file in an empty folder': [(project) => project.write({ 'src/empty/package.json': '{' })],
  'a new ignored page': [(project) => project.write({ 'memory-bank/mine/more.md': '# More\n' })],
  'an edit of an ignored page': [
    (project) => project.write({ 'memory-bank/mine/notes.md': '# Notes on more\n' }),
  ],
  'a new configuration': [
    (project) => project.write({ '.memorybank.json': '{"rules":{"stale-path":"error"}}' }),
  ],
  'a personal exclude': [
    (project) => project.write({ '.git/info/exclude': 'package.json\n' }),
    (project) => project.write({ 'src/empty/package.json': '{' }),
  ],
  'an amended commit': [(project) => project.git('commit', '-q', '--amend', '-m', 'Reworded')],
  'a rebase that changes no file': [
    (project) => project.git('rebase', '-q', 'other'),
    (project) =>
      project.git(
        'branch',
        'other',
        project.git('commit-tree', '-p', 'HEAD~', '-m', 'Empty', 'HEAD~^{tree}'),
      ),
  ],
  'a switch of branch': [
    (project) => project.git('switch', '-q', 'main'),
    (project) => (project.git('switch', '-qc', 'other'), project.commit({ 'src/timer.ts': null })),
  ],
  'a replaced commit': [(project) => project.git('replace', '--graft', 'HEAD')],
  'a new submodule': [addSubmodule],
  'a removed submodule': [
    (project) => project.git('rm', '-q', 'library'),
    (project) => (addSubmodule(project), project.commit()),
  ],
  'a submodule that is removed from the index alone': [
    (project) => project.git('update-index', '--force-remove', 'private/library'),
    (project) =>
      project.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},private/library`),
  ],
  'a loss that is accepted': [
    (project) => mb(project.root, 'restore', PROGRESS, '--keep'),
    (project) => project.write({ [PROGRESS]: '' }),
  ],
};

const LINK_CHANGES: Changes = {
  "an edit of a linked page's target": [
    (project) => rewrite(project, 'private/a/page.md', 'guard', 'timer'),
    (project) => linkToIgnoredPage(project, '../private/a/page.md'),
  ],
  "an edit of a linked manifest's target": [
    (project) => project.write({ 'private/manifest.json': '{ ' }),
    (project) =>
      link(project.write({ 'private/manifest.json': '{}' }), 'package.json', 'private/manifest.json'),
  ],
  'a link that is pointed elsewhere': [
    (project) => link(project, TECH, '../private/b/page.md'),
    (project) => (linkToIgnoredPage(project, '../private/a/page.md'), project.commit()),
  ],
  'an ignored link on the way to a page that is pointed elsewhere': [
    (project) => link(project, 'private/current', 'b'),
    (project) => {
      linkToIgnoredPage(project, '../private/current/page.md');
      link(project, 'private/current', 'a');
    },
  ],
};

describe('the cache of mb check', () => {
  for (const [name, [change, setUp]] of Object.entries({ ...CHANGES, ...LINK_CHANGES })) {
    it("notices a global rule that hides the project's, wherever Cline keeps it", async () => {
      const project = agentProject({ '.clinerules/bank.md': 'Read memory-bank/ before each task.\n' });
      const settings = new Folder();
      const checked = () => check(project, { env: { CLINE_DIR: settings.root } });
      await eventually(async () => assert.ok((await checked()).isCached));
      settings.write({ 'rules/bank.md': 'Be kind.\n' });
      assert.match((await checked()).answer.stdout, /read ~\/\.cline\/rules\/bank\.md instead/);
    });

    it(`sees ${name}`, async function () {
      if (name in LINK_CHANGES && process.platform === 'win32') this.skip();
      const project = cachedProject();
      await setUp?.(project);
      const before = await warm(project);
      assert.deepEqual(before, await afresh(project));
      await change(project);
      const { answer } = await check(project);
      assert.notDeepEqual(answer, before);
      assert.deepEqual(answer, await afresh(project));
    });
  }

  it('keeps formats, --strict and days apart', async () => {
    const project = cachedProject();
    await warm(project);
    const strict = await check(project, { args: ['--strict'] });
    assert.deepEqual([strict.isCached, strict.answer.status], [true, 1]);
    assert.equal(JSON.parse((await check(project, { args: ['--format', 'json'] })).answer.stdout).version, 1);
    // These two zones never share a date.
    await check(project, { env: { TZ: 'Etc/GMT+12' } });
    assert.ok(!(await check(project, { env: { TZ: 'Etc/GMT-14' } })).isCached);
  });

  it('keeps nothing when a file is written during the check', async () => {
    const project = cachedProject();
    await warm(project);
    fs.rmSync(cacheFileOf(project.root)!);
    await cached(project.root, [], async () => {
      project.write({ [ACTIVE]: '# Active\n' });
      return { result: 'outdated', searched: [ACTIVE] };
    });
    const left = fs.readdirSync(path.dirname(cacheFileOf(project.root)!));
    assert.deepEqual(
      left.filter((name) => name.includes('.cache')),
      [],
    );
  });

  it('starts afresh when it is damaged', async () => {
    const project = cachedProject();
    const file = cacheFileOf(project.root)!;
    const damages = [
      (text: string) => text.slice(0, -9),
      (text: string) => text.replace('warning', 'error'),
      () => '',
    ];
    for (const damage of damages) {
      const answer = await warm(project);
      fs.writeFileSync(file, damage(fs.readFileSync(file, 'utf8')));
      assert.deepEqual(await check(project), { answer, isCached: false });
    }
  });

  it('is done without when the git directory is read-only', async function () {
    if (process.platform === 'win32') this.skip();
    const project = cachedProject();
    const answer = await afresh(project);
    fs.rmSync(project.path('.git/memory-bank-keeper'), { recursive: true });
    fs.chmodSync(project.path('.git'), 0o555);
    try {
      for (let run = 0; run < 2; run++) assert.deepEqual(await check(project), { answer, isCached: false });
      assert.ok(!project.has('.git/memory-bank-keeper'));
    } finally {
      fs.chmodSync(project.path('.git'), 0o755);
    }
  });

  it("is its owner's alone, shows in no git status, and goes with a purge", async () => {
    const project = cachedProject();
    await warm(project);
    const file = cacheFileOf(project.root)!;
    if (process.platform !== 'win32') assert.equal(fs.statSync(file).mode & 0o777, 0o600);
    assert.equal(project.git('status', '--porcelain'), '');
    await mb(project.root, 'history', '--purge');
    assert.ok(!fs.existsSync(file));
  });

  it('writes all of a long answer to a reader that is slow, and minds none that has left', async () => {
    const rows = Array.from({ length: 3000 }, (_, at) => `- [Page](gone-${at}.md)`);
    const project = cachedProject().write({ [TECH]: lines('# Tech', '', ...rows) });
    const { stdout, status } = await afresh(project);
    assert.ok(stdout.length > 250_000);
    // Node makes a pipe non-blocking once it has a stream for it, and so does any process that shares the pipe.
    const sharing = new Folder({ 'share.cjs': 'void process.stdout;' }).path('share.cjs');
    for (const isLeaving of [false, true]) {
      const child = spawn(process.execPath, ['-r', sharing, builtCli(), 'check'], { cwd: project.root });
      const ended = once(child, 'exit');
      await (isLeaving ? child.stdout.destroy() : once(child.stdout, 'readable'));
      if (!isLeaving) assert.equal(await text(child.stdout), stdout);
      assert.deepEqual([await text(child.stderr), (await ended)[0]], ['', status]);
    }
  });

  it('gives the same answer when the disk has no room for the cache', async function () {
    if (process.platform === 'win32') this.skip();
    const project = cachedProject().write({ 'src/heat.ts': source('heat') });
    const limited = ['-c', 'ulimit -f 0; exec "$0" "$@"', process.execPath, builtCli(), 'check'];
    const { status, stdout, stderr } = spawnSync('sh', limited, { cwd: project.root, encoding: 'utf8' });
    assert.deepEqual({ status, stdout, stderr }, await afresh(project));
  });

  it('runs no filter that the repository configures', async () => {
    const [project, trace] = [cachedProject(), new Folder()];
    project.git('config', 'filter.own.clean', `echo ran > "${trace.path('ran').replaceAll('\\', '/')}"; cat`);
    project.write({ '.gitattributes': '* filter=own\n' });
    rewrite(project, 'src/heat.ts', 'startHeating', 'startHeatinG');
    assert.match((await check(project)).answer.stdout, /startHeating is no longer/);
    assert.equal(trace.has('ran'), false);
    project.git('status');
    assert.equal(trace.has('ran'), true, 'git itself would have run it');
  });
});
