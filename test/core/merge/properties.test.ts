import assert from 'node:assert/strict';
import fc from 'fast-check';
import { faultsOf, lostLines } from '../../../bench/merge/faults';
import { mergePage } from '../../../src/core/merge/merge';
import { PROGRESS } from '../../support/expectations';
import { runs } from '../../support/properties';

/** Each takes a word that no other entry has. */
const FORMS: ((word: string, day: number) => string)[] = [
  (word) => `- ${word}\n`,
  (word) => `- [ ] step ${word} ${word}s\n`,
  (word, day) => `- 2026-01-1${day} ${word}\n`,
  (word) => `   - ${word}\n`,
  (word, day) => `${day}. ${word}\n`,
  (word) => `\n## ${word}\n\n`,
  (word, day) => `\n### 2026-02-1${day} ${word}\n`,
  (word) => `\n**${word}**\n`,
  (word) => `\n${word} is so.\n`,
  (word) => `\n${word} goes\non ${word}.\n\n`,
  (word) => `\n\`\`\`\n# ${word}\n\`\`\`\n`,
  (word) => `\n| ${word} |\n| - |\n| ${word}s |\n\n`,
  (word) => `\n> ${word}\n\n`,
  () => '\n---\n\n',
];

const entry = fc.tuple(fc.nat(FORMS.length - 1), fc.nat(3));
const edit = fc.tuple(
  fc.constantFrom('add', 'add', 'add', 'both', 'delete', 'edit', 'move'),
  fc.nat(12),
  entry,
);
const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
const scenario = fc.tuple(fc.array(entry, { maxLength: 12 }), edits, edits);

function versionsOf([start, ...sides]: typeof scenario extends fc.Arbitrary<infer T> ? T : never) {
  const base = start.map(([form, day], at) => FORMS[form](`old${at}`, day));
  const [ours, theirs] = sides.map((list, side) => {
    const entries = [...base];
    list.forEach(([kind, place, [form, day]], at) => {
      const [word, index] = [`${side ? 'their' : 'our'}${at}`, place % (entries.length + 1)];
      if (kind === 'add') entries.splice(index, 0, FORMS[form](word, day));
      else if (kind === 'both') entries.splice(index, 0, FORMS[form % 3](`shared${at}`, 0));
      else if (kind === 'delete') entries.splice(index, day + 1);
      else if (kind === 'move') entries.splice(form, 0, ...entries.splice(index, 1));
      else entries[index] &&= entries[index].replace(/old\d+/, `$& ${word}`);
    });
    return entries;
  });
  const [a, b, c] = [base, ours, theirs].map((entries) => `# Page\n\n${entries.join('')}`);
  return { base: a, ours: b, theirs: c };
}

describe('any merge', () => {
  it('loses no added line, and when it settles, brings none back and puts none elsewhere', () => {
    let settled = 0;
    const { numRuns } = runs(20, 600);
    fc.assert(
      fc.property(scenario, (generated) => {
        const texts = versionsOf(generated);
        const { text, conflicts } = mergePage(texts, { path: PROGRESS });
        const shown = JSON.stringify({ ...texts, text });
        assert.deepEqual(lostLines(texts, text), [], shown);
        assert.equal(text.match(/^<{7}/gm)?.length ?? 0, conflicts);
        if (conflicts > 0) return;
        settled += 1;
        // An edit may stand under the other side's new heading, which only the authors' own result can confirm.
        const faults = faultsOf(texts, text).filter((fault) => !/^misplaced: .*old/.test(fault));
        assert.deepEqual(faults, [], shown);
      }),
      runs(20, 600),
    );
    assert.ok(settled > numRuns / 3, `Only ${settled} were settled.`);
  });

  it('loses no added line of text that is hardly Markdown', () => {
    const line = fc
      .array(
        fc.constantFrom(
          'a',
          'b',
          'c',
          '- ',
          '  ',
          '# ',
          '```',
          '|',
          '---',
          '> ',
          '1. ',
          '===',
          '<!--',
          '-->',
          '\r',
          '[a]: ',
        ),
        { maxLength: 3 },
      )
      .map((parts) => parts.join(''));
    const text = fc.array(line, { maxLength: 7 }).map((rows) => rows.join('\n'));
    fc.assert(
      fc.property(text, text, text, fc.constantFrom(PROGRESS, 'archive/a.md'), (base, ours, theirs, path) => {
        const texts = { base, ours: `${ours}\n${base}`, theirs: `${theirs}\n${base}` };
        for (const each of [texts, { base, ours, theirs }])
          assert.deepEqual(lostLines(each, mergePage(each, { path }).text), []);
      }),
      runs(21, 300),
    );
  });
});
