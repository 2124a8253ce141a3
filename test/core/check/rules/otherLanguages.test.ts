import assert from 'node:assert/strict';
import { findBanks } from '../../../../src/core/bank/discovery';
import { inEnglish } from '../../../../src/core/base/message';
import { checkProject } from '../../../../src/core/check/check';
import type { Project } from '../../../../src/core/project/project';
import { planRenames } from '../../../../src/core/upkeep/renames';
import { openProject } from '../../../../src/node/project';
import { PROGRESS, TECH } from '../../../support/expectations';
import { Folder, lines, Repository, source } from '../../../support/repository';
import { archivedIn, clean, story } from '../../upkeep/cleaning';

/** Each says that the check used to be in the file. */
const HISTORY = {
  German: 'Früher lag die Prüfung in §.',
  Dutch: 'Vroeger stond de controle in §.',
  Italian: 'Prima il controllo era in §.',
  Polish: 'Dawniej sprawdzanie było w §.',
  Turkish: 'Eskiden denetim § içindeydi.',
  Indonesian: 'Dulu pemeriksaan ada di §.',
  Vietnamese: 'Trước đây phần kiểm tra nằm ở §.',
  Korean: '예전에는 검사가 § 에 있었습니다.',
  Arabic: 'كان الفحص سابقا في §.',
  Ukrainian: 'Раніше перевірка була в §.',
  Bulgarian: 'Преди проверката беше в §.',
  'a language in no table': 'Lehen egiaztapena § fitxategian zegoen, orain ez dago han.',
};

/** Each says that the check is in the file. */
const PRESENT = {
  English: '§ checks requests.',
  'terse English': 'Auth: §',
  'English jargon': '§: JWT middleware, rate limiter',
  'English with a foreign name': 'Ask Jürgen Müller about §.',
  'no words': '§',
  Japanese: '検査は § にあります。',
  Chinese: '检查位于 § 中。',
  Russian: 'Проверка находится в §.',
  Portuguese: 'A verificação fica em §.',
  Spanish: 'La comprobación vive en §.',
  French: 'Le contrôle se trouve dans §.',
};

const item = (words: string) => `- ${words.replace('§', '`src/guard.ts`')}`;

const ENGLISH = [
  '## Overview',
  '',
  'The service takes the orders of the shop and sends them on to the warehouse.',
  '',
];

describe('a language that we have no words for', () => {
  let project: Project;
  before(() => {
    const { root } = new Repository(
      { [TECH]: '# Tech\n', 'src/guard.ts': source('guard'), 'src/main.ts': source('main') },
      { 'src/guard.ts': null, 'src/gate.ts': source('guard') },
    );
    project = openProject(root);
  });

  const withPage = (...rows: string[]) => project.withDrafts(new Map([[TECH, lines(...rows)]]));

  async function outcomeOf(...rows: string[]) {
    const { findings, notices } = await checkProject(withPage(...rows));
    return {
      findings: findings
        .filter(({ rule }) => rule.startsWith('stale-'))
        .map(({ severity, fixes }) => (fixes.some(({ safe }) => safe) ? `${severity}, fixed` : severity)),
      isSaid: notices.some((notice) => inEnglish(notice).includes('unknown language')),
    };
  }

  for (const [language, words] of Object.entries(HISTORY)) {
    it(`gets a hint and no safe fix: ${language}`, async () => {
      const expected = { findings: ['info'], isSaid: true };
      assert.deepEqual(await outcomeOf(item(words)), expected);
      assert.deepEqual(await outcomeOf('# Tech Context', ...ENGLISH, item(words)), expected);
    });
  }

  for (const [language, words] of Object.entries(PRESENT)) {
    it(`is not seen in ${language}`, async () => {
      assert.deepEqual(await outcomeOf(item(words)), { findings: ['warning, fixed'], isSaid: false });
    });
  }

  it('covers what stands under its heading, and no other section', async () => {
    const { findings } = await outcomeOf(
      ...['# Tech Context', ...ENGLISH, item(PRESENT.English)],
      ...['## Geplant', '- `src/export/csvWriter.ts`', item('§')],
    );
    assert.deepEqual(findings, ['warning, fixed', 'info', 'info']);
  });

  it('does not follow a rename', async () => {
    const page = withPage('- Bisher lag alles in `src/main.ts`.');
    const plan = await planRenames(page, await findBanks(page), [{ from: 'src/main.ts', to: 'src/app.ts' }]);
    assert.deepEqual(plan.changes, []);
  });

  it('stays when the bank is cleaned, also in an English log', async () => {
    const open =
      '- 2025-01-01: Gebühren werden falsch gerundet, das muss vor der Auslieferung noch behoben werden.';
    const done = ['02', '03', '04', '05'].map((month) => `- 2025-${month}-01: ${story(month)}`);
    const folder = new Folder({
      [PROGRESS]: lines('# Progress', '', '## Recent Changes', '', open, ...done),
    });
    const { notes } = await clean(folder);
    assert.ok(folder.read(PROGRESS).includes(open));
    assert.ok(archivedIn(folder).includes(done[0]));
    assert.match(notes, /unknown language/);
  });

  it('keeps its dated sections when the bank is cleaned', async () => {
    const entries = ['03', '02', '01'].map(
      (month) => `### 2025-${month}-01\n\n- ${'반납할 때 앱이 멈추며 아직 고치지 못했습니다. '.repeat(6)}\n`,
    );
    const { plan } = await clean(
      new Folder({ [PROGRESS]: lines('# 진행', '', '## 남은 오류', '', ...entries) }),
    );
    assert.deepEqual(plan.changes, []);
  });
});
