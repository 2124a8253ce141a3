import assert from 'node:assert/strict';
import fs from 'node:fs';
import { checkProject } from '../../../src/core/check/check';
import { openProject } from '../../../src/node/project';
import { ACTIVE, findingsIn, fixSafely, packageJson, TECH } from '../../support/expectations';
import { lines, Repository, source, type FileSet } from '../../support/repository';

const PAGE = lines(
  '# Tech',
  '',
  '## Layout',
  '',
  '- 認証',
  '  - Sessions are checked in `src/guard.ts`.',
  '- React 17',
  '',
  '## History',
  '',
  '- `src/guard.ts` holds the first draft.',
);
const MANIFEST = packageJson({ description: 'Café', dependencies: { react: '^18.2.0' } });
const CLEAN = ['stale-path src/guard.ts', 'stale-version React'];

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

type Form = (text: string) => string | Buffer;

const ENCODED: Record<string, Form> = {
  'nothing odd': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'mixed line ends': (text) => text.replace(/\n(?=[-# ])/g, '\r\n'),
  'a BOM': (text) => `\uFEFF${text}`,
  'UTF-16': utf16,
  'big-endian UTF-16 and CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')).swap16(),
  tabs: (text) => text.replace(/^ {2}/gm, '\t'),
  'no last line end': (text) => text.trimEnd(),
};

const WRITTEN: Record<string, Form> = {
  'setext headings': (text) => text.replace(/^# (.*)/gm, '$1\n===').replace(/^## (.*)/gm, '$1\n---'),
  'an opening rule': (text) => `---\n\n${text}\n---\n`,
  'broken front matter': (text) => `---\ntitle: [a\n---\n${text}`,
};

const projectWith = (files: FileSet) =>
  new Repository(
    {
      [ACTIVE]: '# Active\n',
      [TECH]: PAGE,
      'package.json': MANIFEST,
      'src/guard.ts': source('guard'),
      ...files,
    },
    { 'src/guard.ts': null, 'src/gate.ts': source('guard') },
  );

const alarmsIn = async (project: Repository) =>
  (await findingsIn(project))
    .filter(({ rule, severity }) => severity !== 'info' && rule !== 'missing-file')
    .map(({ rule, text }) => `${rule} ${text.split(' ')[0]}`);

describe('a page saved with', () => {
  for (const [name, form] of Object.entries({ ...ENCODED, ...WRITTEN })) {
    it(`${name} gives the clean findings, and a fix changes only its word`, async () => {
      const project = projectWith({ [TECH]: form(PAGE) });
      assert.deepEqual(await alarmsIn(project), CLEAN);
      await fixSafely(project);
      assert.deepEqual(fs.readFileSync(project.path(TECH)), Buffer.from(form(PAGE.replace('guard', 'gate'))));
    });
  }

  for (const [name, bytes] of Object.entries({ Shift_JIS: '94468fd8', GBK: 'c8cfd6a4' })) {
    it(`${name} is named as such, and never written`, async () => {
      const [start, end] = PAGE.split('認証').map((part) => Buffer.from(part));
      const saved = Buffer.concat([start, Buffer.from(bytes, 'hex'), end]);
      const project = projectWith({ [TECH]: saved });
      assert.match(
        (await findingsIn(project, 'unreadable'))[0].text,
        new RegExp(`${name}.*Save it as UTF-8`),
      );
      await fixSafely(project);
      assert.deepEqual(fs.readFileSync(project.path(TECH)), saved);
    });
  }

  it('an unclosed fence says where, unless it holds only code', async () => {
    const linesAt = async (text: string) =>
      (await findingsIn(projectWith({ [TECH]: text }), 'unreadable')).map(({ line, severity }) => [
        line,
        severity,
      ]);
    assert.deepEqual(await linesAt(`Run:\n\n~~~sh\nmake\n\n${PAGE}`), [[3, 'info']]);
    assert.deepEqual(await linesAt(`${PAGE}\n~~~sh\n# Build\nmake\n`), []);
    assert.deepEqual(await linesAt(`# Sample\n\n~~~md\n${PAGE}~~~`), []);
    assert.deepEqual(await linesAt(`~~~md\n${PAGE}~~~`), [[1, 'warning']]);
  });

  it('nothing in it does not stop the others', async () => {
    assert.deepEqual(await alarmsIn(projectWith({ [ACTIVE]: '' })), CLEAN);
  });

  it('another spelling of a date reads it, or says that it cannot', async () => {
    const rulesFor = async (date: string) => {
      const page = `---\nlast-reviewed: ${date}\nstaleness-threshold: 30d\n---\n# Active\n`;
      const project = new Repository();
      project.commit({ [ACTIVE]: page, [TECH]: '# Tech\n' }, 'Start', '2020-01-01');
      const findings = [...(await findingsIn(project, 'review-')), ...(await findingsIn(project, 'front-'))];
      return findings.map(({ text }) => /2021-03-14|cannot be read/.exec(text)?.[0]).filter(Boolean);
    };
    for (const date of [
      '2021-03-14',
      '2021/3/14',
      '2021年3月14日',
      'March 14, 2021',
      '14 Mar 2021',
      '14.03.2021',
    ])
      assert.deepEqual(await rulesFor(date), ['2021-03-14'], date);
    assert.deepEqual(await rulesFor('03/04/2021'), ['cannot be read']);
  });
});

describe('a manifest and a configuration saved with', () => {
  for (const [name, form] of Object.entries(ENCODED)) {
    it(`${name} give the clean findings`, async () => {
      const config = lines('{', '  // Too noisy here.', '  "rules": { "stale-path": "off" }', '}');
      const project = projectWith({ 'package.json': form(MANIFEST), '.memorybank.json': form(config) });
      assert.deepEqual(await alarmsIn(project), CLEAN.slice(1));
    });
  }

  it('a legacy encoding are named', async () => {
    const project = projectWith({ 'package.json': Buffer.from(MANIFEST, 'latin1') });
    const { notices } = await checkProject(openProject(project.root));
    assert.deepEqual(
      notices.map(({ args }) => args),
      [['package.json']],
    );
    project.write({ '.memorybank.json': Buffer.from('{} // Café', 'latin1') });
    await assert.rejects(findingsIn(project), /\.memorybank\.json.*UTF-8/);
  });
});

describe('names', () => {
  it('are found with spaces, and decomposed on disk or in the bank', async () => {
    const project = projectWith({
      ['src/résumé view.ts'.normalize('NFD')]: source('view'),
      'src/café.ts': source('cafe'),
      [TECH]: lines('# Tech', '', '- [View](<../src/résumé view.ts>)', '- `src/café.ts`'.normalize('NFD')),
      ['memory-bank/ガイド architecture.md'.normalize('NFD')]: PAGE,
    });
    assert.deepEqual(await alarmsIn(project), CLEAN);
    await fixSafely(project);
    assert.match(project.read('memory-bank/ガイド architecture.md'.normalize('NFD')), /gate\.ts/);
  });

  it('are read with backslashes, which a fix keeps', async () => {
    const page = lines(
      '# Tech',
      '',
      '- `src\\guard.ts`',
      '- `.\\src\\gate.ts`',
      '- `C:\\Users\\me\\src\\other.ts`',
    );
    const project = projectWith({ [TECH]: page });
    assert.deepEqual(await alarmsIn(project), CLEAN.slice(0, 1));
    await fixSafely(project);
    assert.equal(project.read(TECH), page.replace('guard', 'gate'));
  });
});

describe('past a limit, unreadable says so and the other files are checked:', () => {
  const nested = (depth: number) =>
    lines(...Array.from({ length: depth }, (_, at) => `${'  '.repeat(at)}- a`));
  const reasonsFor = async (files: FileSet) => {
    const project = projectWith({}).write(files);
    assert.deepEqual((await alarmsIn(project)).slice(0, 2), CLEAN);
    return (await findingsIn(project, 'unreadable'))
      .map(({ file, line, text }) => `${file}:${line} ${text}`)
      .join();
  };

  it('size', async () => {
    assert.match(
      await reasonsFor({ 'memory-bank/log.md': 'a'.repeat(2 ** 20 + 1) }),
      /log\.md:1 .*limit of 1 MB/,
    );
  });

  it('nesting', async () => {
    assert.equal(await reasonsFor({ 'memory-bank/deep.md': `${nested(49)}\n${'>'.repeat(99)} a` }), '');
    assert.match(await reasonsFor({ 'memory-bank/deep.md': nested(50) }), /deep\.md:50 .*limit of 49 lists/);
    assert.match(
      await reasonsFor({ 'memory-bank/deep.md': `${'>'.repeat(100)} a` }),
      /deep\.md:1 .*99 quotes/,
    );
  });

  it('the number of files', async () => {
    const pages = Array.from({ length: 1000 }, (_, at) => [
      `memory-bank/a/b/c/d/e/f/g/${1000 + at}.md`,
      '# A\n',
    ]);
    assert.match(
      await reasonsFor(Object.fromEntries(pages)),
      /^\S+1998\.md:1 The bank has 1002 files, over the limit of 1000\.[^,]*$/,
    );
  });
});
