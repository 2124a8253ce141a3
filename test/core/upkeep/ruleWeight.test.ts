import assert from 'node:assert/strict';
import { loadOf } from '../../../src/core/agents/budget/load';
import { inEnglish } from '../../../src/core/base/message';
import { rulesBrief } from '../../../src/core/upkeep/ruleWeight/brief';
import {
  describeReview,
  placeName,
  reviewRules,
  ruleSavingsOf,
} from '../../../src/core/upkeep/ruleWeight/review';
import { planOfScopings } from '../../../src/core/upkeep/ruleWeight/scoping';
import { applyPlan } from '../../../src/node/writing/writer';
import { ACTIVE, TECH } from '../../support/expectations';
import { Folder } from '../../support/repository';
import { CODE, RUST_RULE } from '../../support/ruleFiles';
import { projectOn, story } from './cleaning';

const review = (files: Record<string, string | Buffer>) =>
  reviewRules(projectOn(new Folder({ ...CODE, ...files })));
const LONG = `\n${Array.from({ length: 6 }, (_, at) => `- The \`part${at}\` has ${story(`crate ${at}`)}.`).join('\n')}\n`;

describe('repeats in rule files', () => {
  const PASSAGE = `- We ${story('labels')}.\n- They ${story('stamps')}.\n`;
  const repeatsIn = async (files: Record<string, string>) =>
    (await review(files)).repeats.map(
      (each) => `${placeName(each)} ${each.isVerbatim ? '=' : '~'} ${placeName(each.original)}`,
    );

  it('are found against the bank, whatever the markup, and with a word changed', async () => {
    const bank = { [ACTIVE]: '# Active\n', [TECH]: `# Tech\n\n${PASSAGE}` };
    const marked = `# Rules\r\n\r\nUse tabs.\r\n\r\n${PASSAGE.replace('labels', '**Labels**').replaceAll('\n', '\r\n')}`;
    assert.deepEqual(await repeatsIn({ ...bank, 'AGENTS.md': marked }), [`AGENTS.md:5-6 = ${TECH}:3-4`]);
    assert.deepEqual(await repeatsIn({ ...bank, 'AGENTS.md': PASSAGE.replace('pallets', 'vans') }), [
      `AGENTS.md:1-2 ~ ${TECH}:3-4`,
    ]);
    assert.deepEqual(
      await repeatsIn({ ...bank, 'CLAUDE.md': `@${TECH}\n`, 'AGENTS.md': '- We shipped labels.\n' }),
      [],
    );
  });

  it('are found between two rules only where one agent in use loads both', async () => {
    const both = { 'AGENTS.md': PASSAGE, 'CLAUDE.md': PASSAGE };
    assert.deepEqual(await repeatsIn(both), []);
    assert.deepEqual(await repeatsIn({ ...both, '.cursorignore': '' }), ['AGENTS.md:1-2 = CLAUDE.md:1-2']);
    assert.deepEqual(await repeatsIn({ '.clinerules/a.md': PASSAGE, '.roo/rules/a.md': PASSAGE }), []);
  });

  it('are found whole in a long list of lines that are much alike', async () => {
    const list = Array.from(
      { length: 90 },
      (_, at) => `- Keep the label for van ${at} short and dry.\n`,
    ).join('');
    assert.deepEqual(await repeatsIn({ '.clinerules/a.md': list, '.clinerules/b.md': list }), [
      '.clinerules/b.md:1-90 = .clinerules/a.md:1-90',
    ]);
  });

  it('are mentioned elsewhere once they come to something', async () => {
    const savingsOf = (text: string) =>
      ruleSavingsOf(projectOn(new Folder({ '.clinerules/a.md': text, '.clinerules/b.md': text })));
    assert.equal(await savingsOf(PASSAGE), undefined);
    assert.match(inEnglish((await savingsOf(LONG))!.message), /^About 2\d\d tokens of the rule files/);
  });
});

describe('scoping a rule', () => {
  const LIST = 'paths:\n  - "**/*.rs"\n  - "**/Cargo.toml"\n';
  const GLOBS = '**/*.rs,**/Cargo.toml';

  it("writes each agent's own header, keeps the text, and takes the rule out of the load", async () => {
    for (const [path, before, after] of [
      ['.clinerules/rust.md', '', `---\n${LIST}---\n\n`],
      ['.claude/rules/rust.md', '---\nauthor: Kim\n---\n', `---\nauthor: Kim\n${LIST}---\n`],
      [
        '.cursor/rules/rust.mdc',
        '---\nglobs:\nalwaysApply: true\n---\n',
        `---\nglobs: ${GLOBS}\nalwaysApply: false\n---\n`,
      ],
      [
        '.github/instructions/rust.instructions.md',
        "---\napplyTo: '*'\n---\n",
        `---\napplyTo: "${GLOBS}"\n---\n`,
      ],
      [
        '.windsurf/rules/rust.md',
        '---\ntrigger: always_on\n---\n',
        `---\ntrigger: glob\nglobs: ${GLOBS}\n---\n`,
      ],
    ])
      for (const saved of [
        (text: string) => text,
        (text: string) => `\ufeff${text.replaceAll('\n', '\r\n').trimEnd()}`,
      ]) {
        const folder = new Folder({ ...CODE, [path]: saved(before + RUST_RULE) });
        const load = async () => (await loadOf(projectOn(folder), { files: [] })).total;
        const { scopings, savings } = await reviewRules(projectOn(folder));
        assert.equal(savings, await load(), path);
        await applyPlan(folder.root, planOfScopings(scopings), { git: false });
        assert.equal(folder.read(path), saved(after + RUST_RULE));
        assert.equal(await load(), 0);
        assert.deepEqual((await reviewRules(projectOn(folder))).scopings, []);
      }
  });

  it('takes the globs that the rule names under a key without effect, and a folder that it keeps to', async () => {
    const globsOf = async (files: Record<string, string>) =>
      (await review(files)).scopings.map(({ globs }) => globs);
    assert.deepEqual(
      await globsOf({ '.claude/rules/a.md': '---\nglobs: "*.{rs,ron}"\n---\nKeep it flat.\n' }),
      [['**/*.rs', '**/*.ron']],
    );
    const rule = '# Backend\n\n- Rates go in `backend/rates.rs`.\n- Zones go in `backend/zones.rs`.\n';
    assert.deepEqual(await globsOf({ '.clinerules/backend.md': rule }), [['backend/**']]);
    assert.deepEqual(await globsOf({ '.clinerules/backend.md': `${rule}- Types go in \`src/a.ts\`.\n` }), []);
  });

  it('is not offered for a rule that may be needed without those files', async () => {
    const rules: Record<string, string>[] = [
      ...[
        '- Write commit subjects in the imperative.',
        '- Reply in short sentences.',
        '- Never edit the generated bindings.',
        '- New services are written in Rust, not in anything else.',
        '- Before every task, read memory-bank/activeContext.md.',
        '- 回答は日本語で。',
        '- Antworte immer kurz, und frage nach, wenn du nicht sicher bist, ob das auch wirklich so ist.',
        '## Project overview\n\nIt prints labels.',
        '```ts\nconst rate = 1;\n```',
        '- Mirror it in `src/a.ts`.',
        '@../docs/manners.md',
      ].map((more) => ({ '.clinerules/rust.md': `${RUST_RULE}\n${more}\n` })),
      { '.cursor/rules/a.mdc': '---\nglobs: *.rs\nalwaysApply: true\n---\nKeep it flat.\n' },
      { '.cursor/rules/rust.mdc': `---\nglobs: *.rs,*.ts\nalwaysApply: true\n---\n${RUST_RULE}` },
      { '.clinerules/style.md': RUST_RULE },
      { '.clinerules/rust.md': RUST_RULE.replace('Rust style', 'House style') },
      { '.clinerules/rust-review.md': RUST_RULE },
      { '.clinerules/typescript.md': RUST_RULE.replaceAll('Rust', 'TypeScript') },
      { '.clinerules/kotlin.md': RUST_RULE.replaceAll('Rust', 'Kotlin') },
      { '.clinerules/tests.md': RUST_RULE.replaceAll('Rust', 'tests'), 'tests/a.ts': '' },
      { '.clinerules/a.md': '---\nglobs: ["**/*.rs", "*"]\n---\nKeep it flat.\n' },
    ];
    for (const files of rules) assert.deepEqual((await review(files)).scopings, [], JSON.stringify(files));
  });

  it('is left to the agent where the file cannot be scoped, is generated, or is also imported', async () => {
    const path = '.claude/rules/rust.md';
    for (const files of <Record<string, string>[]>[
      { '.roo/rules/rust.md': RUST_RULE },
      { [path]: RUST_RULE, '.rulesync/rules/a.md': '' },
      { [path]: RUST_RULE, 'opencode.json': '{ "instructions": [".claude/rules/*.md"] }' },
      { [path]: RUST_RULE, 'CLAUDE.md': `@${path}\n` },
    ]) {
      const found = await review(files);
      assert.deepEqual(
        [found.scopings, found.leads.length, found.savings],
        [[], 1, 0],
        JSON.stringify(files),
      );
      assert.match(rulesBrief(found), /rust\.md:1-4 Concerns only \*\*\/\*\.rs/);
    }
  });

  it('names a section for some files, but not one on how to run things', async () => {
    const section = `${RUST_RULE.replace('#', '##')}${LONG}`;
    const leadsOf = async (text: string) =>
      (await review({ 'AGENTS.md': `# Labels\n\n## Manners\n\nBe brief.\n\n${text}` })).leads.map(placeName);
    assert.deepEqual(await leadsOf(section), ['AGENTS.md:7-17']);
    assert.deepEqual(await leadsOf(section.replace('Rust style', 'Running the Rust part')), []);
  });

  it('says which rule it could not read', async () => {
    const found = await review({ 'AGENTS.md': Buffer.alloc(2000, Buffer.from([0x82, 0xa0])) });
    assert.match(describeReview(found).map(inEnglish).join(' '), /AGENTS\.md cannot be read/);
  });
});
