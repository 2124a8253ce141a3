import assert from 'node:assert/strict';
import type { Bank, Role } from '../../../../src/core/bank/bank';
import { findBanks } from '../../../../src/core/bank/discovery';
import { isStale, judgeClaims } from '../../../../src/core/claims/judge/judge';
import type { Reason } from '../../../../src/core/claims/judge/reason';
import { REASONS } from '../../../../src/core/claims/judge/reasons';
import { KINDS } from '../../../../src/core/claims/kinds/kinds';
import { parseDocument } from '../../../../src/core/markdown/parse';
import { Project } from '../../../../src/core/project/project';
import { openProject } from '../../../../src/node/project';
import { packageJson, TECH } from '../../../support/expectations';
import { Repository, source } from '../../../support/repository';

/** For each reason, a page with one contradicted claim that only it excuses or demotes. § is a deleted file, and ¶ one that never was. */
const EXAMPLES: Record<string, string | [Role, string]> = {
  'struck-out': '~~§~~ checks requests.',
  'said-to-be-gone': '§, now deleted.',
  disowned: 'We stop using §.',
  'before-an-arrow': '§ → `src/cart.ts`',
  'past-verb-after': '§ handled requests.',
  'past-verb-before': 'The check lived in §.',
  'word-of-absence': 'It does not wait for ¶.',
  'word-of-a-plan': '¶ will check requests.',
  'given-as-example': 'A check such as ¶.',
  'counter-example': 'Wrong: §',
  'open-task': '- [ ] §',
  'order-to-create': 'Create ¶.',
  'report-of-work': 'Fixed §.',
  'journal-work-done': ['active', 'Then fixed §.'],
  'journal-dated-line': ['active', '§ on 3 de março de 2025'],
  'record-page': ['record', '§'],
  'journal-dated-entry': ['active', '## Current work\n\nOn 2025-03-04:\n\n- §'],
  'under-struck-out': '## ~~Checks~~\n\n§',
  'under-plan-heading': '## Ideas\n\n§',
  'under-next-steps': '## Next 2 weeks\n\n§',
  'under-past-heading': '## Changelog\n\n§',
  'under-gone': '## Removed\n\n§',
  'under-entry-heading': '## v1.2\n\n§',
  'under-history': '## History\n\n§',
  'under-word-of-a-plan': '## Optional parts\n\n¶',
  'under-word-of-absence': 'It has none of:\n\n- ¶',
  'under-example': '## Naming\n\n¶',
  'under-open-task': '- [ ] Checks\n  - §',
  'journal-under-work-done': ['active', '## Current work\n\n### Fixes\n\n§'],
  'progress-page': ['progress', '§'],
  'unknown-language': 'Früher lag die Prüfung in §.',
  'link-to-a-plan': 'We will write [a guide](guide.md).',
  'made-up-argument': '```sh\nwc src/refunds.ts\n```',
  'made-elsewhere': 'It generates `src/refunds.ts`.',
  'stands-for-many': 'Each plugin has a `gone.ts`.',
  'in-another-project': 'Upstream has §.',
  'any-example': 'Names are in lower case, such as `gone.ts`.',
  'to-be-created': 'Create a file §.',
  'lone-source-file': '`refunds.ts`',
  'file-of-another-language': '`RefundOrderPanel.vue`',
  'lone-data-file': '`refunds.json`',
  'installed-program': '`pnpm turbine`',
  'no-manifest-for-it': '`make refunds`',
  'wished-for-command': ['brief', '`npm run refunds`'],
  'counts-something-else': '- React 45',
  'named-in-passing': 'The Zustand Pattern',
  'supported-or-required': 'It also supports Zustand.',
  'one-of-a-choice': '- Zustand or nothing',
  'in-comment-or-lock-file': '- `roundCents()`, `addItem()`',
  'variable-of-a-platform': '- `AWS_REGION`, `addItem()`',
  'lone-symbol': 'It calls `issueRefund()`.',
  'spelt-otherwise': '- `add_item`, `addItem()`',
};

describe('the reasons', () => {
  let repository: Repository;
  let project: Project;
  let bank: Bank;
  before(async () => {
    repository = new Repository(
      {
        [TECH]: '# Tech\n',
        'package.json': packageJson({ dependencies: { react: '^19.1.0' } }),
        'src/cart.ts': '// roundCents is slow\nexport function addItem() {}\n',
        'src/gone.ts': source('gone'),
      },
      { 'src/gone.ts': null },
    );
    project = openProject(repository.root);
    [bank] = await findBanks(project);
  });

  async function contradictedOn({ kinds }: Reason, [role, text]: [Role, string], isAsked?: () => boolean) {
    const page = {
      path: TECH,
      home: '',
      role,
      document: parseDocument(
        `# Page\n\n${text.replace('§', '`src/gone.ts`').replace('¶', '`src/refunds.ts`')}\n`,
      ),
    };
    // Read first, so that no block's reasons are carried over from the last page.
    const empty = { ...page, document: parseDocument('') };
    const all = [];
    for (const kind of kinds) {
      await judgeClaims(kind, { project, pageSet: bank, pages: [empty] }, isAsked);
      all.push(...(await judgeClaims(kind, { project, pageSet: bank, pages: [page] }, isAsked)).judgements);
    }
    return all.filter(({ verdict }) => verdict.status === 'contradicted');
  }

  it('have a name each', () => {
    assert.equal(new Set(REASONS.map(({ name }) => name)).size, REASONS.length);
  });

  for (const [name, example] of Object.entries(EXAMPLES)) {
    it(`record ${name}, whose deletion brings the finding back`, async () => {
      const page: [Role, string] = typeof example === 'string' ? ['tech', example] : example;
      const at = REASONS.findIndex((reason) => reason.name === name);
      const row = REASONS[at];
      const [{ excuses, demotions }] = await contradictedOn(row, page, () => true);
      assert.deepEqual(excuses.length > 0 ? excuses : demotions, [name]);

      REASONS.splice(at, 1);
      try {
        const [judgement] = await contradictedOn(row, page);
        assert.ok(isStale(judgement) && !judgement.demotions.includes(name));
      } finally {
        REASONS.splice(at, 0, row);
      }
    });
  }

  for (const text of [
    'Build with §.',
    '§ must never wait.',
    'Never edit §.',
    'A checagem fica no §.',
    '§ holds the platform-specific checks.',
    'Use § instead of a filter.',
    '§ checks each request and sends away the users who were removed.',
    'Run § if needed.',
    'New routes should be listed in `gone.ts`.',
    'For a check, see e.g. §.',
    '- `gone.ts` - Report generation',
    '## Before you commit\n\nRun §.',
    'Always run these when a change is done:\n\n- §',
  ]) {
    it(`yield to history in ${JSON.stringify(text)}`, async () => {
      const [judgement] = await contradictedOn(REASONS[0], ['tech', text]);
      assert.deepEqual([...judgement.excuses, ...judgement.demotions], []);
    });
  }

  it('spare a check the git calls for what they excuse', async () => {
    const { workspace } = openProject(repository.root);
    let calls = 0;
    const counted = new Project({
      ...workspace,
      git: {
        run(...call) {
          calls += 1;
          return workspace.git!.run(...call);
        },
      },
    });
    async function callsFor(text: string) {
      calls = 0;
      const pages = [{ path: TECH, role: 'tech' as const, home: '', document: parseDocument(text) }];
      for (const kind of KINDS) await judgeClaims(kind, { project: counted, pageSet: bank, pages });
      return calls;
    }
    // What any check asks.
    await callsFor('`src/cart.ts`');
    const names = '`src/gone.ts`, Zustand, `npm run refunds` and `issueRefund()`';
    assert.equal(await callsFor(`We removed ${names}.`), 0);
    assert.ok((await callsFor(`- ${names}.`)) > 0);
  });
});
