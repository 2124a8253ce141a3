import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { inEnglish } from '../../src/core/base/message';
import { builtCli, mb } from '../support/cli';
import { ACTIVE, findingsIn, PATTERNS, PROGRESS } from '../support/expectations';
import { contentsOf, Folder, lines, Repository, type FileSet } from '../support/repository';

const SETTING = 'merge.memory-bank.driver';
const LAUNCHER = '.memory-bank-keeper/bin/memory-bank-keeper';

const log = (...entries: string[]) => lines('# Progress', '', '## Recent Changes', '', ...entries);
const focus = (text: string, ...more: string[]) =>
  lines('# Active', '', text, '', '## Done', '', '- Oven', ...more);
const [OVEN, GLAZE, CLAY] = ['- 2026-01-01: oven', '- 2026-01-02: glaze', '- 2026-01-03: clay'];
const BANK = { [PROGRESS]: log(OVEN), [ACTIVE]: focus('Heating.'), [PATTERNS]: lines('# Patterns') };
const [OURS, THEIRS] = [{ [PROGRESS]: log(GLAZE, OVEN) }, { [PROGRESS]: log(CLAY, OVEN) }];
const MERGED = log(CLAY, GLAZE, OVEN);

let home: Folder;

/** Real git, for a user who has the launcher and nothing of ours on PATH. */
function git(project: Folder, args: string, user = home) {
  const identity = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.invalid'];
  const folders = process.env.PATH!.split(path.delimiter);
  const PATH = folders
    .filter((each) => !fs.existsSync(path.join(each, 'memory-bank-keeper')))
    .join(path.delimiter);
  return spawnSync('git', [...identity, ...args.split(' ')], {
    cwd: project.root,
    encoding: 'utf8',
    env: { ...process.env, HOME: user.root, PATH },
  });
}

type Work = FileSet | ((project: Repository) => Promise<unknown>);

/** On `main`, with the other side's work on `topic`. */
async function branched(ours: Work, theirs: Work, { bank = BANK as FileSet, hasPack = true } = {}) {
  const project = new Repository(bank);
  if (hasPack) assert.equal((await mb(project.root, 'add', 'merge')).status, 0);
  const fork = project.commit();
  for (const [branch, work] of Object.entries({ topic: theirs, main: ours })) {
    project.git('checkout', '-qB', branch, fork);
    if (typeof work === 'function') await work(project);
    project.commit(typeof work === 'function' ? {} : work, branch);
  }
  return project;
}

const sidesIn = (text: string) => /^<{7} .*\r?\n([^]*?)={7}\r?\n([^]*?)>{7} /m.exec(text)?.slice(1);

describe('the merge pack', () => {
  before(() => {
    home = new Folder();
    spawnSync(process.execPath, [builtCli(), 'add', 'launcher'], {
      env: { ...process.env, HOME: home.root, USERPROFILE: home.root },
    });
  });

  for (const command of ['merge --no-edit topic', 'rebase topic', 'cherry-pick topic'])
    it(`keeps both sides' entries in git ${command}`, async () => {
      const project = await branched(OURS, THEIRS);
      assert.equal(git(project, command).status, 0);
      assert.deepEqual([project.read(PROGRESS), project.git('status', '--porcelain')], [MERGED, '']);
    });

  it('leaves two rewrites in conflict, and settles the rest of the page', async () => {
    const project = await branched(
      { [ACTIVE]: focus('Glazing.', '- Ash') },
      { [ACTIVE]: focus('Wedging.', '- Salt') },
    );
    assert.equal(git(project, 'merge topic').status, 1);
    assert.equal(project.git('status', '--porcelain'), `UU ${ACTIVE}`);
    assert.deepEqual(sidesIn(project.read(ACTIVE)), ['Glazing.\n', 'Wedging.\n']);
    assert.match(project.read(ACTIVE), /- Oven\n- Ash\n- Salt\n$/);
  });

  for (const autocrlf of ['false', 'true'])
    it(`keeps CRLF with core.autocrlf=${autocrlf}`, async () => {
      const crlf = (text: string) => ({ [PROGRESS]: text.replaceAll('\n', '\r\n') });
      const work = (text: string) => async (project: Repository) =>
        project.write(crlf(text)).git('config', 'core.autocrlf', autocrlf);
      const bank = autocrlf === 'true' ? BANK : { ...BANK, ...crlf(log(OVEN)) };
      const project = await branched(work(OURS[PROGRESS]), work(THEIRS[PROGRESS]), { bank });
      assert.equal(git(project, 'merge --no-edit topic').status, 0);
      assert.equal(project.read(PROGRESS), crlf(MERGED)[PROGRESS]);
    });

  it('serves a bank whose folder has spaces and brackets', async () => {
    const moved = (files: FileSet) =>
      Object.fromEntries(Object.entries(files).map(([file, text]) => [`my [kiln's] app/${file}`, text]));
    const project = await branched(moved(OURS), moved(THEIRS), { bank: moved(BANK) });
    assert.equal(git(project, 'merge --no-edit topic').status, 0);
  });

  it("falls back to git's own merge without the tool, with an older one, and in a fresh clone", async () => {
    const project = await branched(
      { ...OURS, [ACTIVE]: focus('Glazing.') },
      { ...THEIRS, [ACTIVE]: focus('Heating.', '- Salt') },
    );
    const older = new Folder({ [LAUNCHER]: '#!/bin/sh\necho "unknown command" >&2\nexit 2\n' });
    fs.chmodSync(older.path(LAUNCHER), 0o755);
    const clone = new Folder();
    git(clone, `clone -q ${project.root} .`);
    const cases = [
      [project, new Folder(), 'topic'],
      [project, older, 'topic'],
      [clone, home, 'origin/topic'],
    ] as const;
    for (const [folder, user, branch] of cases) {
      const { status, stderr } = git(folder, `merge ${branch}`, user);
      assert.deepEqual([status, stderr], [1, '']);
      assert.deepEqual(sidesIn(folder.read(PROGRESS)), [`${GLAZE}\n`, `${CLAY}\n`]);
      assert.equal(folder.read(ACTIVE), focus('Glazing.', '- Salt'));
      git(folder, 'merge --abort');
    }
    assert.match((await mb(clone.root, 'doctor')).stdout, /this clone has no merge driver/);
    await mb(clone.root, 'upgrade', '--yes');
    assert.doesNotMatch((await mb(clone.root, 'doctor')).stdout, /merge driver/);
    assert.equal(git(clone, 'merge --no-edit origin/topic').status, 0);
  });

  it('leaves a page that is not UTF-8 to git, byte for byte', async () => {
    const latin = (text: string) => ({ [PROGRESS]: Buffer.from(text.replace('oven', 'oven é'), 'latin1') });
    const project = await branched(latin(OURS[PROGRESS]), latin(THEIRS[PROGRESS]), {
      bank: { ...BANK, ...latin(log(OVEN)) },
    });
    assert.equal(git(project, 'merge topic').status, 1);
    assert.match(fs.readFileSync(project.path(PROGRESS), 'latin1'), /glaze[^]*clay[^]*oven é/);
  });

  describe('after cleaning', () => {
    const words = (name: string) => Array.from({ length: 40 }, (_, at) => `${name}${at}`).join(' ');
    const entries = ['05', '04', '03', '02', '01'].map((day) => `- 2025-01-${day}: ${words(`day${day}x`)}`);
    const section = (name: string) => [
      '',
      `## ${name}`,
      '',
      ...[1, 2, 3].map((at) => `- ${words(name + at)}`),
    ];
    const patterns = lines('# Patterns', ...['Glazing', 'Firing', 'Wedging'].flatMap(section));
    const bank = { ...BANK, [PROGRESS]: log(...entries), [PATTERNS]: patterns };
    const clean =
      (...flags: string[]) =>
      (project: Repository) =>
        mb(project.root, 'clean', '--yes', ...flags);
    const timesIn = (project: Folder, text: string) =>
      JSON.stringify(contentsOf(project)).split(text).length - 1;

    it('has each entry once, and one pointer, when both sides archived', async () => {
      const project = await branched(clean('--before', '2025-01-03'), clean('--before', '2025-01-05'), {
        bank,
      });
      assert.equal(git(project, 'merge --no-edit topic').status, 0);
      assert.deepEqual(
        entries.map((entry) => timesIn(project, entry)),
        [1, 1, 1, 1, 1],
      );
      assert.deepEqual(project.read(PROGRESS).match(/archive v1|2025-01-\d\d/g), [
        'archive v1',
        '2025-01-05',
      ]);
    });

    it('has each section once, and one index, when both sides split', async () => {
      const project = await branched(
        clean('--split', '--budget', '1000'),
        clean('--split', '--budget', '1'),
        { bank },
      );
      const indexes = ['main', 'topic'].map((branch) => project.git('show', `${branch}:${PATTERNS}`));
      assert.ok(
        indexes.every((text) => text.includes('memory-bank:topics')) && indexes[0] !== indexes[1],
        indexes.join(),
      );
      assert.equal(git(project, 'merge --no-edit topic').status, 0, project.git('diff'));
      assert.equal(project.read(PATTERNS).match(/memory-bank:topics/g)?.length, 1);
      for (const line of patterns.match(/^- .*/gm)!) assert.equal(timesIn(project, line), 1);
    });

    it('keeps the way to the archives of two months, through the next cleaning', async () => {
      const pointer = (month: string) =>
        `Older entries: [archive](archive/progress-${month}.md) <!-- memory-bank:archive v1 -->`;
      const archived = (month: string) => ({
        [PROGRESS]: log(...entries).replace('\n', `\n\n${pointer(month)}\n`),
        [`memory-bank/archive/progress-${month}.md`]: lines('# Archived', '', `- Fired in ${month}`),
      });
      const project = await branched(archived('2024-11'), archived('2024-12'), { bank });
      assert.equal(git(project, 'merge --no-edit topic').status, 0);
      await clean('--before', '2025-01-03')(project);
      assert.deepEqual(
        [timesIn(project, 'progress-2024-11.md>)'), timesIn(project, 'progress-2024-12.md)')],
        [1, 1],
      );
      assert.doesNotMatch(project.read(PROGRESS), /2024-12/);
      assert.deepEqual(await findingsIn(project, 'stale-path'), []);
    });

    it('stops at the move of an archived entry, which git would bring back', async () => {
      const ending = ['', '## Plans', '', '- Buy clay', '- Build a shelf'];
      const [start, moved] = [
        log(...entries, ...ending),
        log(...entries.slice(0, -1), ...ending, entries[4]),
      ];
      const project = await branched(
        clean('--before', '2025-01-02'),
        { [PROGRESS]: moved },
        { bank: { ...bank, [PROGRESS]: start } },
      );
      assert.equal(git(project, 'merge topic').status, 1);
      assert.deepEqual(sidesIn(project.read(PROGRESS)), ['', `${entries[4]}\n`]);
    });

    it('shows an edit of split text as a conflict, without the rest of that text', async () => {
      const edited = patterns.replace('Firing20 ', 'Firing20 slowly ');
      const project = await branched(clean('--split', '--budget', '1'), { [PATTERNS]: edited }, { bank });
      assert.equal(git(project, 'merge topic').status, 1);
      assert.deepEqual(project.read(PATTERNS).match(/^- \w.{16}/gm), ['- Firing20 slowly F']);
    });
  });

  describe('with a pack from each branch in one settings file', () => {
    const SETTINGS = '.claude/settings.json';
    const add = (pack: string) => (project: Folder) =>
      mb(project.root, 'add', pack, '--agent', 'claude,codex,cursor,gemini');

    it('keeps both, and both can be removed without a trace', async () => {
      const bank = { ...BANK, [SETTINGS]: '{\n  // Mine\n  "model": "small"\n}\n' };
      const project = await branched(
        add('hooks'),
        async (each) => [await add('guard')(each), await add('mcp')(each)],
        { bank },
      );
      assert.equal(git(project, 'merge --no-edit topic').status, 0, project.git('diff'));
      await mb(project.root, 'upgrade');
      assert.equal(project.git('status', '--porcelain'), '');
      for (const pack of ['hooks', 'guard', 'mcp']) await mb(project.root, 'remove', pack);
      assert.equal(project.git('diff', 'topic~'), '');
    });

    it("leaves the user's own rival settings to git's markers", async () => {
      const project = await branched(
        { [SETTINGS]: '{ "model": "small" }\n' },
        { [SETTINGS]: '{ "model": "large" }\n' },
      );
      assert.equal(git(project, 'merge topic').status, 1);
      assert.deepEqual(sidesIn(project.read(SETTINGS)), ['{ "model": "small" }\n', '{ "model": "large" }\n']);
    });
  });

  it('keeps the ancestor that each side condensed', async () => {
    const page = (generation: number, lineage: string) => ({
      [PROGRESS]: `---\ncompaction_generation: ${generation}\nlineage:${lineage}\n---\n${log(OVEN)}`,
    });
    const [old, ours, theirs] = ['0a1b2c3', '4d5e6f7', '8a9b0c1'].map((id) => `\n  - progress.md@${id}`);
    for (const earlier of [old, '']) {
      const bank = { ...BANK, ...page(1, earlier || ' []') };
      const project = await branched(page(2, earlier + ours), page(2, earlier + theirs), { bank });
      assert.equal(git(project, 'merge --no-edit topic').status, 0, project.git('diff'));
      assert.equal(project.read(PROGRESS), page(2, earlier + ours + theirs)[PROGRESS]);
    }
  });

  it('is added twice and removed without a trace, and a dry run sets nothing', async () => {
    const project = new Repository({ ...BANK, '.gitattributes': '* text=auto\n' });
    const state = () => [contentsOf(project), project.read('.git/config')];
    const before = state();
    await mb(project.root, 'add', 'merge', '--dry-run');
    assert.deepEqual(state(), before);
    await mb(project.root, 'add', 'merge');
    const added = state();
    await mb(project.root, 'add', 'merge');
    assert.deepEqual(state(), added);
    await mb(project.root, 'remove', 'merge');
    assert.deepEqual(state(), before);
  });

  it('sends a bank that is a submodule to its own repository, and serves it there', async () => {
    const inner = (files: FileSet) =>
      Object.fromEntries(Object.entries(files).map(([file, text]) => [path.basename(file), text]));
    const notes = await branched(inner(OURS), inner(THEIRS), { bank: inner(BANK), hasPack: false });
    const project = new Repository({ 'a.ts': '' });
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', notes.root, 'memory-bank');
    assert.match((await mb(project.root, 'add', 'merge')).stderr, /repository of its own/);
    assert.equal((await mb(project.path('memory-bank'), 'add', 'merge')).status, 0);
    assert.equal(git(project, '-C memory-bank merge --no-edit origin/topic').status, 0);
    assert.equal(project.read(PROGRESS), MERGED);
  });

  it("leaves the user's own driver alone, and needs a repository", async () => {
    const project = new Repository(BANK);
    project.git('config', SETTING, 'false');
    for (const command of ['add', 'remove']) await mb(project.root, command, 'merge');
    assert.equal(project.git('config', SETTING), 'false');
    assert.match((await mb(new Folder(BANK).root, 'add', 'merge')).stderr, /not in a git repository/);
  });
});

describe('the merge as a fix', () => {
  const titles = async (project: Folder) =>
    (await findingsIn(project, 'conflict-marker')).map(
      ({ fixes }) => fixes.map(({ title }) => inEnglish(title))[0],
    );

  for (const style of ['merge', 'diff3', 'zdiff3'])
    it(`settles what git left in the style ${style}, and keeps an edit made since`, async () => {
      const project = await branched(OURS, THEIRS, { hasPack: false });
      git(project, `-c merge.conflictStyle=${style} merge topic`, new Folder());
      const conflicted = project.read(PROGRESS).replace('# Progress', '# Kiln').replaceAll('\n', '\r\n');
      project.write({ [PROGRESS]: conflicted });
      assert.deepEqual(await titles(project), ['Merge both sides by section and entry']);
      assert.equal((await mb(project.root, 'fix', '--conflicts', '--yes')).status, 0);
      assert.equal(project.read(PROGRESS), MERGED.replace('# Progress', '# Kiln').replaceAll('\n', '\r\n'));
      await mb(project.root, 'undo', '--yes');
      assert.equal(project.read(PROGRESS), conflicted);
    });

  it('names what it leaves, and is not offered again', async () => {
    const page = (text: string, entry: string) => ({ [ACTIVE]: focus(text, entry) });
    const project = await branched(page('Glazing.', '- Ash'), page('Wedging.', '- Salt'), { hasPack: false });
    git(project, 'merge topic', new Folder());
    const { stdout, stderr } = await mb(project.root, 'fix', '--conflicts', '--yes');
    assert.match(stdout + stderr, /Left for you or your agent, at memory-bank\/activeContext\.md:3/);
    assert.match(
      project.read(ACTIVE),
      /^<{7} HEAD\nGlazing\.\n={7}\nWedging\.\n>{7} topic\n[^<]*- Ash\n- Salt\n$/m,
    );
    assert.deepEqual(await titles(project), ['Remove the markers and keep both sides']);
  });

  it('is not offered once the ancestor is unknown', async () => {
    const project = await branched(OURS, THEIRS, { hasPack: false });
    git(project, 'merge topic', new Folder());
    project.commit();
    assert.deepEqual(await titles(project), ['Remove the markers and keep both sides']);
  });
});
