// Findings, hovers, links, renames and the marks of `mb context` read one verdict, so none may contradict another.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { inEnglish } from '../../../src/core/base/message';
import { checkProject, type Report } from '../../../src/core/check/check';
import { judgeClaims, isStale } from '../../../src/core/claims/judge/judge';
import { KINDS } from '../../../src/core/claims/kinds/kinds';
import type { Project } from '../../../src/core/project/project';
import { contextFrom } from '../../../src/core/recall/context/context';
import { hoverAt, type OpenPage } from '../../../src/core/recall/navigation/hover';
import { linksOf } from '../../../src/core/recall/navigation/links';
import { openProject } from '../../../src/node/project';
import { packageJson } from '../../support/expectations';
import { lines, Repository, source } from '../../support/repository';

const PAGE = 'shop/memory-bank/techContext.md';

/** Each line has a finding at the ¶, and its hover says this. */
const STALE: [string, RegExp][] = [
  ['- `src/go¶ne.ts` checks requests.', /^Deleted in/],
  ['- `src/gu¶ard.ts` checks tokens.', /It is now shop\/src\/gate\.ts/],
  // Of two former files with this name, the finding tells of the one that lives on.
  ['- `mo¶ney.ts` rounds prices.', /It is now shop\/src\/cash\.ts/],
  ['- `src/Ca¶rt.ts` holds the items.', /^src\/Cart\.ts is not in the project/],
  // The other package has a file of this name.
  ['- `src/ma¶in.ts` starts it.', /^Deleted in/],
  // A link is held against the project although its line reads as a plan.
  ['- We will follow [the guide](../docs/gu¶ide.md).', /^Deleted in .*$/],
  ['- See [the notes](../docs/no¶tes.md#refunds).', /^shop\/docs\/notes\.md exists\. Last changed/],
  // The other package has kept this script.
  ['- Run `npm run se¶ed`.', /^$/],
  ['- Run `npm run ship¶ping`.', /^$/],
  // The other package is at this version.
  ['- Re¶act 18', /^shop\/package\.json has react \^19\.1\.0\.$/],
  ['- React 1¶8', /^shop\/package\.json has react \^19\.1\.0\.$/],
  ['- Zus¶tand keeps the state.', /^$/],
  ['- `sumPar¶cels()` adds them up.', /^$/],
];

/** These have no finding. */
const SOUND: [string, RegExp][] = [
  ['- `src/ca¶rt.ts` holds the basket.', /^shop\/src\/cart\.ts exists/],
  ['- We removed `src/go¶ne.ts`.', /^Deleted in .* reads as history/],
  ['- We will keep to [the notes](../docs/no¶tes.md).', /^shop\/docs\/notes\.md exists\. Last changed[^.]*$/],
  // Git lists no empty folder.
  ['- `src/emp¶ty/` takes the uploads.', /^$/],
  ['- Run `deno task li¶nt`.', /^shop\/package\.json defines "lint"/],
  ['- React 1¶9', /^shop\/package\.json has react/],
  ['- `addIt¶em()` fills it.', /^addItem is defined in shop\/src\/cart\.ts/],
];

describe('one verdict', () => {
  const rows = [...STALE, ...SOUND].map(([row]) => row);
  const text = lines('# Tech', '', ...rows).replaceAll('¶', '');
  const offsetOf = (row: string) =>
    lines('# Tech', '', ...rows.slice(0, rows.indexOf(row))).replaceAll('¶', '').length + row.indexOf('¶');
  const lineOf = (row: string) => rows.indexOf(row) + 3;
  let project: Project;
  let report: Report;
  let page: OpenPage;

  before(async () => {
    const shop = { scripts: { lint: 'eslint .' }, dependencies: { react: '^19.1.0' } };
    const repository = new Repository(
      {
        [PAGE]: text,
        'shop/package.json': packageJson({
          scripts: { ...shop.scripts, seed: 'x' },
          dependencies: { ...shop.dependencies, zustand: '^5.0.0' },
        }),
        'desk/package.json': packageJson({ scripts: { seed: 'y' }, dependencies: { react: '^18.2.0' } }),
        'desk/src/main.ts': source('desk'),
        'shop/src/main.ts': source('main'),
        'shop/src/cart.ts': 'export function addItem() {}\n',
        'shop/src/gone.ts': 'export function sumParcels() {}\n',
        'shop/src/guard.ts': source('guard'),
        'shop/lib/money.ts': source('coins'),
        'shop/src/money.ts': source('money'),
        'shop/docs/guide.md': '# Guide\n',
        'shop/docs/notes.md': '# Notes\n',
      },
      { 'shop/src/money.ts': null, 'shop/src/cash.ts': source('money') },
      {
        'shop/package.json': packageJson(shop),
        'shop/src/main.ts': null,
        'shop/src/gone.ts': null,
        'shop/src/guard.ts': null,
        'shop/src/gate.ts': source('guard'),
        'shop/lib/money.ts': null,
        'shop/docs/guide.md': null,
      },
    );
    fs.mkdirSync(repository.path('shop/src/empty'));
    project = openProject(repository.root);
    report = await checkProject(project);
    const [bank] = report.banks;
    page = { pageSet: bank, path: PAGE, role: 'tech', home: bank.home, document: bank.files[0].document! };
  });

  const staleFindings = () => report.findings.filter(({ rule }) => rule.startsWith('stale-'));

  it('has a finding on each stale line, and on no other', () => {
    assert.deepEqual(
      staleFindings().map(({ line }) => line),
      STALE.map(([row]) => lineOf(row)),
    );
  });

  for (const [row, expected] of [...STALE, ...SOUND]) {
    it(`shows on hover: ${row}`, async () => {
      const { remarks = [] } = (await hoverAt(project, page, offsetOf(row))) ?? {};
      assert.match(remarks.map(({ text }) => inEnglish(text)).join(' '), expected);
    });
  }

  it('lets no hover confirm or excuse the words of a finding, and links none of them', async () => {
    const links = await linksOf(project, page);
    for (const { line, column, endColumn } of staleFindings()) {
      const lineStart = page.document.lineStarts[line - 1] - 1;
      for (let offset = lineStart + column; offset < lineStart + endColumn; offset += 1) {
        const { status = 'contradicted', remarks = [] } = (await hoverAt(project, page, offset)) ?? {};
        assert.equal(status, 'contradicted', rows[line - 3]);
        assert.ok(!remarks.some(({ text }) => text.template.includes('not held against')), rows[line - 3]);
        assert.ok(!links.some(({ range }) => range.start <= offset && offset < range.end), rows[line - 3]);
      }
    }
  });

  it('marks the same lines in the context', async () => {
    const marked = (await contextFrom(project, report, { cwd: 'shop' })).text.match(/^- .*(?= \[stale)/gm);
    assert.deepEqual(
      marked,
      STALE.map(([row]) => row.replace('¶', '')),
    );
  });

  it('finds the same when excused claims are verified too, and gives verdicts as plain data', async () => {
    const scope = { project, pageSet: page.pageSet, pages: [page] };
    for (const kind of KINDS) {
      const [ordinary, asked] = [await judgeClaims(kind, scope), await judgeClaims(kind, scope, () => true)];
      assert.deepEqual(asked.judgements.filter(isStale), ordinary.judgements.filter(isStale));
      for (const { verdict } of asked.judgements) assert.deepEqual(structuredClone(verdict), verdict);
    }
  });
});
