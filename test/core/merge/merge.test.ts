import assert from 'node:assert/strict';
import { faultsOf } from '../../../bench/merge/faults';
import { mergePage } from '../../../src/core/merge/merge';
import { PROGRESS } from '../../support/expectations';

const [OPEN, DIVIDE, CLOSE] = [...'<=>'].map((sign) => sign.repeat(7));

/** A page on one line: `;` ends a line, and {a¦b} is a conflict. */
const page = (text: string) =>
  `${text};`
    .replace(/\{(.*?)¦(.*?)\};/g, `${OPEN} ours;$1${DIVIDE};$2${CLOSE} theirs;`)
    .replaceAll(';', '\n')
    .replace(/^\n$/, '');

const merged = ([base, ours, theirs]: string[], path = PROGRESS) =>
  mergePage({ base: page(base), ours: page(ours), theirs: page(theirs) }, { path });

const archiveOf = (month: string) => `archive/progress-2026-${month}.md`;
const pointer = (...months: string[]) =>
  `Older entries: ${months.map((month, at) => (at === 0 ? `[archive](${archiveOf(month)})` : `[archive](<${archiveOf(month)}>)`)).join(', ')} <!-- memory-bank:archive v1 -->`;
const INDEX = '## Topics;;Read when needed. <!-- memory-bank:topics v1 -->;';
const [GLAZE, CLAY] = ['- [Glaze](topics/glaze.md): glaze', '- [Clay](topics/clay.md): clay'];

/** The ancestor, our side, their side and the result. */
const SETTLED: Record<string, string[]> = {
  'additions to a list, ours first': ['- Oven', '- Oven;- Glaze', '- Oven;- Clay', '- Oven;- Glaze;- Clay'],
  'a log with the newest entry first': [
    '## Log;;- 2026-01-01: oven',
    '## Log;;- 2026-01-04: wheel;- 2026-01-02: glaze;- 2026-01-01: oven',
    '## Log;;- 2026-01-03: clay;- 2026-01-01: oven',
    '## Log;;- 2026-01-04: wheel;- 2026-01-03: clay;- 2026-01-02: glaze;- 2026-01-01: oven',
  ],
  'a log with the newest entry last, by the hour': [
    '[2026-01-01 09:00] oven',
    '[2026-01-01 09:00] oven;[2026-01-02 14:00] glaze',
    '[2026-01-01 09:00] oven;[2026-01-02 9:30] clay',
    '[2026-01-01 09:00] oven;[2026-01-02 9:30] clay;[2026-01-02 14:00] glaze',
  ],
  'dated sections with like parts and rules between them': [
    '# P;;## 2026-01-01;;### Done;;- Oven',
    '# P;;## 2026-01-02;;### Done;;- Glaze;;---;;## 2026-01-01;;### Done;;- Oven',
    '# P;;## 2026-01-03;;### Done;;- Clay;;---;;## 2026-01-01;;### Done;;- Oven',
    '# P;;## 2026-01-03;;### Done;;- Clay;;---;;## 2026-01-02;;### Done;;- Glaze;;---;;## 2026-01-01;;### Done;;- Oven',
  ],
  'one new heading on both sides': [
    '# P',
    '# P;;## Known Issues;;- Cracks',
    '# P;;## Known Issues;;- Soot',
    '# P;;## Known Issues;;- Cracks;- Soot',
  ],
  "an item before the other side's new section": [
    '## A;;- Oven',
    '## A;;- Oven;;## B;;Glaze.',
    '## A;;- Oven;- Clay',
    '## A;;- Oven;- Clay;;## B;;Glaze.',
  ],
  'a sentence stays with its paragraph': ['Oven.', 'Oven.;;Glaze.', 'Oven.;Hot.', 'Oven.;Hot.;;Glaze.'],
  'a tick beside an edit': [
    '- [ ] Fire the oven;- [ ] Mix the glaze',
    '- [x] Fire the oven;- [ ] Mix the glaze',
    '- [ ] Fire the oven;- [ ] Mix the blue glaze',
    '- [x] Fire the oven;- [ ] Mix the blue glaze',
  ],
  'the status of two different tasks': [
    '## Oven;- Status: open;## Clay;- Status: open',
    '## Oven;- Status: done on 2026-01-02 at 10:30;## Clay;- Status: open',
    '## Oven;- Status: open;## Clay;- Status: done on 2026-01-02 at 10:30',
    '## Oven;- Status: done on 2026-01-02 at 10:30;## Clay;- Status: done on 2026-01-02 at 10:30',
  ],
  'a numbered list': [
    '1. Oven;2. Glaze',
    '1. Glaze;2. Wheel',
    '1. Oven;2. Glaze;3. Clay',
    '1. Glaze;2. Wheel;3. Clay',
  ],
  'rows of a table': [
    '| A | B |;|---|---|',
    '| A | B |;|---|---|;| Oven | hot |',
    '| A | B |;|---|---|;| Clay | wet |',
    '| A | B |;|---|---|;| Oven | hot |;| Clay | wet |',
  ],
  'one entry that both added': ['- Oven', '- Oven;- Clay', '- Oven;- Clay;- Glaze', '- Oven;- Clay;- Glaze'],
  'entries that differ in the number that names them': [
    '- Oven',
    '- Oven;- Closed #14;- Began KILN-3',
    '- Oven;- Closed #15;- Began KILN-4',
    '- Oven;- Closed #14;- Began KILN-3;- Closed #15;- Began KILN-4',
  ],
  'entries in the form that their list has': [
    '- Fired batch 1',
    '- Fired batch 1;- Fired batch 2',
    '- Fired batch 1;- Fired batch 3',
    '- Fired batch 1;- Fired batch 2;- Fired batch 3',
  ],
  'the same work on two days': [
    '- Oven',
    '- Oven;- 2026-01-02: swept',
    '- Oven;- 2026-01-03: swept',
    '- Oven;- 2026-01-02: swept;- 2026-01-03: swept',
  ],
  'fields of the front matter': [
    '---;a: 1;b: 1;---;# P',
    '---;a: 2;b: 1;---;# P',
    '---;a: 1;b: 2;---;# P',
    '---;a: 2;b: 2;---;# P',
  ],
  'an addition beside archived entries': [
    '# P;;## Log;;- Wheel;- Glaze;- Oven',
    `# P;;${pointer('03')};;## Log;;- Wheel`,
    '# P;;## Log;;- Wheel;- Glaze;- Oven;- Clay',
    `# P;;${pointer('03')};;## Log;;- Wheel;- Clay`,
  ],
  'two new pointers': [
    '# P;;- Wheel;- Glaze;- Oven',
    `# P;;${pointer('03')};;- Wheel;- Glaze`,
    `# P;;${pointer('03')};;- Wheel`,
    `# P;;${pointer('03')};;- Wheel`,
  ],
  'pointers to two months': [
    `# P;;${pointer('01')};;- Wheel;- Glaze;- Oven`,
    `# P;;${pointer('04')};;- Wheel;- Glaze`,
    `# P;;${pointer('03')};;- Wheel;- Oven`,
    `# P;;${pointer('04', '03')};;- Wheel`,
  ],
  'two new indexes': [
    '## Glaze;;Blue.;;## Oven;;Hot.;;## Clay;;Wet.',
    `${INDEX};${GLAZE};;## Oven;;Hot.;;## Clay;;Wet.`,
    `## Glaze;;Blue.;;## Oven;;Hot.;;${INDEX};${CLAY}`,
    `${INDEX};${GLAZE};${CLAY};;## Oven;;Hot.`,
  ],
  'an entry of the index that both extended': [
    `${INDEX};${GLAZE}`,
    `${INDEX};${GLAZE}, ash`,
    `${INDEX};${GLAZE}, salt;${CLAY}`,
    `${INDEX};${GLAZE}, ash, salt;${CLAY}`,
  ],
};

const LEFT: Record<string, string[]> = {
  'two rewrites, and nothing else': [
    '## Focus;;Oven.;;## Log;;- Oven',
    '## Focus;;Glaze.;;## Log;;- Oven;- Glaze',
    '## Focus;;Clay.;;## Log;;- Oven;- Clay',
    '## Focus;;{Glaze.;¦Clay.;};;## Log;;- Oven;- Glaze;- Clay',
  ],
  'a tick and an edit of one step': [
    '- [ ] Mix the glaze',
    '- [x] Mix the glaze',
    '- [ ] Mix the blue glaze',
    '{- [x] Mix the glaze;¦- [ ] Mix the blue glaze;}',
  ],
  'two values for one label': [
    '- Oven',
    '- Oven;- **Port**: 80',
    '- Oven;- **Port**: 81',
    '- Oven;{- **Port**: 80;¦- **Port**: 81;}',
  ],
  'one new statement with two figures': [
    '- Oven',
    '- Oven;- It holds 40 pots',
    '- Oven;- It holds 45 pots',
    '- Oven;{- It holds 40 pots;¦- It holds 45 pots;}',
  ],
  'one long entry with other words in two places': [
    '- Oven',
    '- Oven;- Ordered oak ash and salt for the winter firing',
    '- Oven;- Ordered elm ash and soda for the winter firing',
    '- Oven;{- Ordered oak ash and salt for the winter firing;¦- Ordered elm ash and soda for the winter firing;}',
  ],
  'two remarks on one new thing': [
    '- Oven',
    '- Oven;- Sieve (optional)',
    '- Oven;- Sieve (for every glaze)',
    '- Oven;{- Sieve (optional);¦- Sieve (for every glaze);}',
  ],
  'two new dates of the last update': [
    '# P',
    '# P;;*Updated 2026-01-02*',
    '# P;;*Updated 2026-01-03*',
    '# P;;{*Updated 2026-01-02*;¦*Updated 2026-01-03*;}',
  ],
  'two new comments with one label': [
    '# P',
    '<!-- Edition: first -->;# P',
    '<!-- Edition: second -->;# P',
    '{<!-- Edition: first -->;¦<!-- Edition: second -->;};# P',
  ],
  'one step that both finished, each in its own words': [
    '## Next;- [ ] Build the oven;## Done;- [x] Clay',
    '## Next;## Done;- [x] Clay;- [x] Built the oven for gas',
    '## Next;## Done;- [x] Clay;- [x] The oven stands',
    '## Next;## Done;- [x] Clay;{- [x] Built the oven for gas;¦- [x] The oven stands;}',
  ],
  'one new step, open and done': [
    '# P',
    '# P;- [ ] Glaze',
    '# P;- [x] Glaze',
    '# P;{- [ ] Glaze;¦- [x] Glaze;}',
  ],
  'an edit of an archived entry, without its neighbours': [
    '# P;;- Wheel;- Mixed the glaze;- Oven',
    `# P;;${pointer('03')};;- Wheel`,
    '# P;;- Wheel;- Mixed the blue glaze;- Oven',
    `# P;;${pointer('03')};;- Wheel;{¦- Mixed the blue glaze;}`,
  ],
  'an addition to a section that was split': [
    '# P;;## Glaze;;- Blue;- Ash',
    `# P;;${INDEX};${GLAZE}`,
    '# P;;## Glaze;;- Blue;- Ash;- Salt',
    `# P;{¦;## Glaze;;- Salt;};;${INDEX};${GLAZE}`,
  ],
  'a move of an archived entry': [
    '## A;- Wheel;- Mixed glaze;## B;- Oven',
    '## A;- Wheel;## B;- Oven',
    '## A;- Wheel;## B;- Oven;- Mixed glaze',
    '## A;- Wheel;## B;- Oven;{¦- Mixed glaze;}',
  ],
  'a new part of a step that was ticked': [
    '- [ ] Mix the glaze',
    '- [x] Mix the glaze',
    '- [ ] Mix the glaze;  - [ ] Sieve',
    '- [x] Mix the glaze;{¦  - [ ] Sieve;}',
  ],
  'two new headings for one phase': [
    '# P',
    '# P;## Phase 6 glaze tests begun',
    '# P;## Phase 6 glaze tests done',
    '# P;{## Phase 6 glaze tests begun;¦## Phase 6 glaze tests done;}',
  ],
  'one line of code': ['```;a;b;c;```', '```;a;B;c;```', '```;a;β;c;```', '```;a;{B;¦β;};c;```'],
  'two pages that were written apart': ['', '# P;- Oven', '# P;- Clay', '# P;{- Oven;¦- Clay;}'],
};

describe('merging a page', () => {
  for (const [name, texts] of Object.entries(SETTLED))
    it(`settles ${name}`, () => assert.deepEqual(merged(texts), { text: page(texts[3]), conflicts: 0 }));

  for (const [name, texts] of Object.entries(LEFT))
    it(`leaves ${name}`, () => assert.deepEqual(merged(texts), { text: page(texts[3]), conflicts: 1 }));

  it('keeps an entry that both archived once, and leaves one that was edited first', () => {
    const archive = (...entries: string[]) => ['# Archived', '', '## Log', '', ...entries].join(';');
    const path = 'memory-bank/archive/progress-2026-03.md';
    assert.equal(
      merged(['', archive('- Oven'), archive('- Glaze', '- Oven')], path).text,
      page(archive('- Glaze', '- Oven')),
    );
    assert.equal(
      merged(['', archive('- Mixed a glaze'), archive('- Mixed a blue glaze')], path).conflicts,
      1,
    );
  });

  it('leaves a section that both split, if one had changed it', () => {
    const [path, ash] = ['memory-bank/topics/glaze.md', '# G;;## Ash;;- Oak'];
    assert.equal(merged(['', ash, `${ash};;## Salt;;- Sea`], path).text, page(`${ash};;## Salt;;- Sea`));
    assert.equal(merged(['', ash, `${ash};- Elm`], path).conflicts, 1);
  });

  it('keeps CRLF, a BOM and a missing last line ending, and follows a side that changes them', () => {
    const saved = (text: string) => `\uFEFF${page(text).trimEnd().replaceAll('\n', '\r\n')}`;
    const [base, ours, theirs, result] = SETTLED['a log with the newest entry first'];
    for (const others of [saved, page])
      assert.equal(
        mergePage({ base: others(base), ours: others(ours), theirs: saved(theirs) }, { path: PROGRESS }).text,
        saved(result),
      );
  });
});

describe("the replay's checks", () => {
  const texts = {
    base: page('## A;- a;- b;## B'),
    ours: page('## A;- a;- c;- d;## B'),
    theirs: page('## A;- a;- b;## B;- e'),
  };
  const faults = (result: string) => faultsOf(texts, page(result)).join();

  it('pass the right merge, and fail each kind of wrong one', () => {
    assert.equal(faults('## A;- a;- c;- d;## B;- e'), '');
    assert.match(faults('## A;- a;- c;- d;## B'), /lost: - e/);
    assert.match(faults('## A;- a;- b;- c;- d;## B;- e'), /brought back.*- b/);
    assert.match(faults('## A;- a;- d;- c;## B;- e'), /out of order/);
    assert.match(faults('## A;- a;- c;- d;- e;## B'), /misplaced: e/);
  });
});
