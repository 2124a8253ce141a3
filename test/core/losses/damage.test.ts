import assert from 'node:assert/strict';
import { inEnglish } from '../../../src/core/base/message';
import { damageOf } from '../../../src/core/losses/damage';
import { elisionsIn } from '../../../src/core/losses/elisions';
import { Wording } from '../../../src/core/losses/wording';
import { notes } from '../../node/support/banks';
import { lines } from '../../support/repository';

function lossOf(before: string, after: string | undefined, path = 'progress.md', elsewhere = ''): string {
  const reason = damageOf({ path, before, after }, new Wording([elsewhere]));
  return reason ? inEnglish(reason) : 'none';
}

const page = (...parts: string[]) => `# Page\n\n${parts.join('\n')}`;

describe('damage to a file', () => {
  const full = page(notes('a', 10));

  it('is a deletion, an emptying, or most of the text going', () => {
    assert.match(lossOf(full, undefined), /was deleted/);
    assert.match(lossOf(full, ''), /was emptied/);
    assert.match(lossOf(page('> ❓ What works?'), ''), /was emptied/);
    assert.match(lossOf(full, '# Page\n\n## Done\n'), /was emptied/);
    assert.match(lossOf(full, page(notes('a', 3))), /lost 69% of its text/);
    assert.equal(lossOf(full, page(notes('a', 6))), 'none');
    assert.equal(lossOf('# Page\n', undefined), 'none');
  });

  it('is measured in Japanese too', () => {
    const rows = [...'一二三四五六七八九十'].map((n) => `- 第${n}週に認証の不具合を直した。`);
    assert.match(lossOf(lines(...rows), lines(...rows.slice(0, 3))), /lost 70%/);
  });

  it('is seen among lines that differ in one word', () => {
    const log = (name: string, count: number) =>
      lines(
        ...Array.from(
          { length: count },
          (_, i) => `- Entry ${i} of ${name} tells how the same old work went on.`,
        ),
      );
    assert.match(lossOf(log('work', 20), log('work', 6), 'progress.md', log('tech', 20)), /lost 70%/);
  });

  it('is no reformat, rewrapping or change of line endings', () => {
    const flowing = full.replaceAll('\n- ', ' ').replace(/(.{30,}?) /g, '$1\r\n');
    assert.equal(lossOf(full, flowing), 'none');
    assert.equal(
      lossOf(full, full.replaceAll('- ', '1. **').replaceAll('.\n', '.**\n').toUpperCase()),
      'none',
    );
  });

  it('is no move to another page', () => {
    assert.equal(lossOf(full, undefined, 'progress.md', full), 'none');
    assert.equal(lossOf(full, page('See the archive.'), 'progress.md', notes('a', 10)), 'none');
  });

  it('is an overwrite, except of a small current focus or a fresh page', () => {
    const [before, after] = [page(notes('a', 20)), page(notes('b', 20))];
    assert.match(lossOf(before, after, 'systemPatterns.md'), /was overwritten/);
    assert.equal(lossOf(before, after, 'activeContext.md'), 'none');
    assert.match(lossOf(notes('a', 200), notes('b', 200), 'activeContext.md'), /was overwritten/);
    assert.equal(lossOf(`${before}\n> ❓ What else?\n`, after, 'systemPatterns.md'), 'none');
  });

  it('is no short answer to long questions', () => {
    assert.equal(lossOf(page(notes('q', 10).replaceAll('- ', '> ❓ ')), page('A shop.')), 'none');
  });

  it('is 8 of 10 decisions going, in a file that keeps its size', () => {
    const patterns = (decisions: string) => page(notes('rest', 40), '## Key decisions\n', decisions);
    const before = patterns(notes('old', 10));
    assert.match(lossOf(before, patterns(notes('old', 2) + notes('new', 8))), /most of its decisions/);
    assert.match(lossOf(before, patterns(notes('old', 2)), 'activeContext.md'), /most of its decisions/);
    assert.equal(lossOf(before, patterns(notes('new', 3)), 'activeContext.md'), 'none');
    assert.equal(lossOf(before, patterns(notes('old', 10).replace(/ \S+ \S+\.$/gm, '.'))), 'none');
  });

  it("is the user block's notes going, but not their being edited or filled in", () => {
    const memory = (own: string) =>
      page(notes('a', 30), `<!-- USER_BLOCK_START -->\n## 用户笔记\n${own}\n<!-- USER_BLOCK_END -->`);
    const before = memory('Never deploy on a Friday, and ask Ana before any migration.');
    assert.match(lossOf(before, memory('')), /user block/);
    assert.match(lossOf(before, page(notes('a', 30))), /user block/);
    assert.equal(lossOf(before, before.replace('Ana', 'Bo')), 'none');
    assert.equal(lossOf(memory('(Write your own notes here)'), before), 'none');
  });

  it('is a stand-in for text, if it is new and text is gone', () => {
    const standIn = '... rest unchanged ...\n';
    assert.match(lossOf(full, page(notes('a', 8), standIn)), /replaced by "\.\.\. rest unchanged \.\.\."/);
    assert.equal(lossOf(full, full + standIn), 'none');
    assert.equal(lossOf(full + standIn, page(notes('a', 8), standIn)), 'none');
  });
});

describe('stand-ins for text', () => {
  it('are known in each language', () => {
    const standIns = [
      '… rest unchanged …',
      '[Previous content remains the same]',
      '<!-- existing sections unchanged -->',
      '// ... existing content ...',
      '*(rest of the file)*',
      '- (Earlier entries omitted)...',
      'The rest of the file is unchanged.',
      '... (unchanged) ...',
      '（以下、変更なし）',
      '（中略）',
      '……其余内容保持不变……',
      '(나머지는 동일)',
      '[... остальное без изменений ...]',
      '(el resto sin cambios)',
      '[restante do arquivo inalterado]',
      '... le reste est inchangé ...',
      '[Rest unverändert]',
    ];
    assert.deepEqual(elisionsIn(lines(...standIns)), standIns);
  });

  it('are no ordinary sentences, tasks, links or code samples', () => {
    const text = lines(
      'The rest of the API is unchanged.',
      '- Moved the parser (other modules unchanged)',
      '- [x] Existing tests kept [v2]',
      '[Earlier entries kept in the archive](archive/2026-01.md)',
      '- その他の設定は変更なし',
      '```js',
      '// ... existing code ...',
      '```',
    );
    assert.deepEqual(elisionsIn(text), []);
  });
});
