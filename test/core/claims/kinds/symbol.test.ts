import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ACTIVE, expectFindings, findingsIn, PATTERNS, TECH } from '../../../support/expectations';
import { lines, Repository, type FileSet } from '../../../support/repository';

const SUM = 'export function sumParcels() {}\n';

describe('stale-symbol', () => {
  it('reports functions and variables that have left the code', async () => {
    const { findings } = await expectFindings('stale-', {
      history: [
        {
          'src/player.ts':
            'export class AudioDeck {}\nexport function startPlayback() {}\nexport const url = process.env.STREAM_HOST;\n',
        },
        {
          'src/player.ts':
            '// was startPlayback\nexport class AudioDeck {}\nexport function play() {}\nexport const url = process.env.DECK_STREAM_HOST;\n',
        },
      ],
      bank: {
        [PATTERNS]: lines(
          '# System Patterns',
          '',
          '## Components',
          '- `AudioDeck` owns the queue.',
          '- `«startPlayback»()` begins a track.',
          '- `«STREAM_HOST»` names the origin.',
          '- The vendor answers `GetQuoteList` slowly.',
          '',
          '## Example of the pattern',
          '```ts',
          'class ExampleWidget extends BaseWidget {}',
          '```',
        ),
        [ACTIVE]: lines('## Current Focus', '- Tuning `«startPlayback»`'),
      },
    });
    assert.match(
      findings[0].text,
      /^startPlayback is no longer in the code\. It was in src\/player\.ts at [\da-f]{7}/,
    );
  });

  it('sees a removal that is not committed yet, and code that is not tracked yet', async () => {
    await expectFindings('stale-', {
      history: [{ 'src/a.ts': 'export function sumParcels() {}\nexport function sortParcels() {}\n' }],
      uncommitted: { 'src/a.ts': '', 'src/b.ts': 'export function sortParcels() {}\n' },
      bank: { [PATTERNS]: lines('- `«sumParcels»`', '- `sortParcels`') },
    });
  });

  const manyOthers = (text: string) =>
    Object.fromEntries(
      Array.from({ length: 300 }, (_, at) => [`src/parts/${'long'.repeat(25)}${at}.ts`, text]),
    );
  const pasts: Record<string, [path: string, ...history: FileSet[]]> = {
    'was deleted': ['src/a.ts', {}, { 'src/a.ts': null }],
    'was moved first': ['src/a.ts', {}, { 'src/a.ts': null, 'lib/b.ts': SUM }, { 'lib/b.ts': '' }],
    'has pattern marks in its name': ['src/[id]/a.ts', {}, { 'src/[id]/a.ts': '' }],
    'has a decomposed name': ['cafe\u0301.ts', {}, { 'cafe\u0301.ts': '' }],
    'changed with too many others to name': [
      'src/a.ts',
      manyOthers('1'),
      { ...manyOthers('2'), 'src/a.ts': '' },
    ],
  };
  for (const [what, [path, first, ...later]] of Object.entries(pasts)) {
    it(`finds a lost symbol in a file that ${what}`, async () => {
      const { findings } = await expectFindings('stale-', {
        history: [{ ...first, [path]: SUM, 'src/main.ts': '' }, ...later],
        bank: { [PATTERNS]: '- `«sumParcels»`\n' },
      });
      assert.equal(/It was in (.*) at /.exec(findings[0].text)?.[1].normalize(), path.normalize());
    });
  }

  it('finds a symbol that was lost in a merge', async () => {
    const project = new Repository({ 'src/a.ts': SUM, 'src/main.ts': '', [PATTERNS]: '- `sumParcels`\n' });
    project.git('switch', '-qc', 'side');
    project.commit({ 'src/side.ts': '' });
    project.git('switch', '-q', 'main');
    project.git('merge', '--no-ff', '--no-commit', 'side');
    project.commit({ 'src/a.ts': '' });
    const [finding] = await findingsIn(project, 'stale-symbol');
    assert.match(finding.text, /^sumParcels is no longer in the code\. It was in src\/a\.ts/);
  });

  it('reports a name that never existed among names that do', async () => {
    await expectFindings('stale-', {
      history: [
        {
          'src/a.cs':
            'class RateService {}\ninterface ILabelStore {}\nTask LoadRatesAsync();\nvar a = Env("DESK_PORT"); var b = Env("DESK_HOST"); var log_level = 1;\n',
        },
      ],
      bank: {
        [PATTERNS]: lines(
          '## Services',
          '- **RateService** prices',
          '- **«RefundService»** pays back',
          '- **LabelStore** keeps',
          '',
          '## Calls',
          '- `LoadRates()`',
          '',
          '## Flow',
          '```mermaid',
          'sequenceDiagram',
          'RateService->>AuditService: write_entry()',
          '```',
        ),
        [TECH]: lines(
          '```env',
          'DESK_PORT=80',
          'DESK_HOST=a',
          '«DESK_REGION»=b',
          'APP_LOG_LEVEL=1',
          'AWS_REGION=c',
          '```',
        ),
      },
    });
  });

  it('reports what the code once called, but no product that it only named', async () => {
    await expectFindings('stale-', {
      history: [
        { 'src/a.ts': "new MediaRecorder(stream);\nshow('Share on PicNest');\n" },
        { 'src/a.ts': 'record(stream);\n' },
      ],
      bank: { [TECH]: lines('- «MediaRecorder» captures the sound', '- Users post it on PicNest') },
    });
  });

  it("does not take a page's own name for a symbol, where git ignores the bank", async () => {
    await expectFindings('stale-', {
      history: [{ '.gitignore': 'memory-bank/\n', 'src/a.ts': 'export const a = 1;\n' }],
      bank: {
        [PATTERNS]: lines('# systemPatterns'),
        [TECH]: lines('# techContext', '', 'See systemPatterns.'),
      },
    });
  });

  it('finds a symbol in a file that is untracked, tracked though ignored, or marked as binary', async () => {
    const defining = (...names: string[]) => lines(...names.map((name) => `export function ${name}() {}`));
    await expectFindings('stale-', {
      history: [
        { 'src/a.ts': defining('loadRates', 'sumRates', 'dropRates'), 'src/lib/b.ts': defining('saveRates') },
        {
          'src/a.ts': '',
          'src/c.ts': defining('loadRates'),
          '.gitignore': 'lib/\n',
          '.gitattributes': 'c.ts -diff\n',
        },
      ],
      uncommitted: { 'src/[new].ts': defining('sumRates') },
      bank: { [TECH]: lines('- `loadRates`, `saveRates`, `sumRates` and `«dropRates»`') },
    });
  });

  it('keeps quiet about naming styles, and names that prose shortens', async () => {
    await expectFindings('stale-', {
      history: [{ 'src/a.ts': 'class RateService {}\nclass ZoneService {}\nSessionContextHolder.get();\n' }],
      bank: {
        [PATTERNS]: lines(
          '- `camelCase` for fields',
          '- RateService and ZoneService read the SessionContext',
        ),
      },
    });
  });

  it('sees a removal that is staged or only on disk', async () => {
    const repo = new Repository({ 'src/a.ts': SUM, [TECH]: '`sumParcels` adds them up.\n' });
    const texts = async () => (await findingsIn(repo, 'stale-symbol')).map(({ text }) => text);
    repo.write({ 'src/a.ts': 'export const parcels = [];\n' });
    const unstaged = await texts();
    assert.match(unstaged.join(), /^sumParcels is no longer in the code\. It was in src\/a\.ts/);
    repo.git('add', '.');
    assert.deepEqual(await texts(), unstaged);
  });

  it('searches the old files that git has, where it lacks another', async () => {
    const repo = new Repository({
      'src/a.ts': SUM,
      'src/b.ts': 'let lost;\n',
      [TECH]: '`sumParcels` adds them up.\n',
    });
    const blob = repo.git('rev-parse', 'HEAD:src/b.ts').trim();
    repo.commit({ 'src/a.ts': 'let parcels;\n', 'src/b.ts': 'let found;\n' });
    fs.rmSync(repo.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`), { force: true });
    assert.match((await findingsIn(repo, 'stale-symbol'))[0].text, /It was in src\/a\.ts/);
  });

  it('takes no changelog or block comment for code, and lists the later mentions of a dead name', async () => {
    const { findings } = await expectFindings('stale-', {
      history: [
        { 'src/a.ts': SUM },
        {
          'src/a.ts': '/*\n  sumParcels was slow\n*/\n',
          'src/b.py': 'def total():\n    """\n    Like sumParcels.\n    """\n',
          CHANGELOG: 'Drop sumParcels\n',
        },
      ],
      bank: {
        [PATTERNS]: lines(
          '- `«sumParcels»`',
          '',
          '```ts',
          'sumParcels(all);',
          '```',
          '',
          '## History',
          '- `sumParcels`',
        ),
      },
    });
    assert.deepEqual(
      findings[0].related.map(({ line }) => line),
      [4],
    );
  });

  it('reads two names with a slash between them, and takes none from vendored code', async () => {
    await expectFindings('stale-', {
      history: [
        { 'src/a.ts': 'class ParcelId {}\nclass ZoneId {}\n', 'vendor/b.js': 'function retry() {}\n' },
        { 'src/a.ts': 'class ParcelId {}\n', 'vendor/b.js': null },
      ],
      bank: { [PATTERNS]: 'Keys are ParcelId/«ZoneId».\n\nCall `retry()`.\n' },
    });
  });

  it('reads the names within a longer code span, and reports those that have left', async () => {
    await expectFindings('stale-', {
      history: [{ 'src/a.tsx': `${SUM}class MapAPI {}\nfunction RateTable() {}\n` }, { 'src/a.tsx': '' }],
      bank: {
        [PATTERNS]: lines(
          '- `await «sumParcels»(loadAll())`',
          '- `«MapAPI».Zoom / Pan`',
          '- `<«RateTable» wide />`',
        ),
      },
    });
  });

  it('searches all through the history for pages that git ignores', async () => {
    const project = new Repository({
      '.gitignore': 'memory-bank/\n',
      'src/main.ts': '',
      [PATTERNS]: 'It calls `sumParcels`.\n',
    });
    project.commit({ 'src/a.ts': SUM });
    project.commit({ 'src/a.ts': null });
    assert.match((await findingsIn(project, 'stale-symbol'))[0].text, /It was in src\/a\.ts/);
  });
});
