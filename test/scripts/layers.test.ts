import assert from 'node:assert/strict';
import path from 'node:path';
import { Linter } from 'eslint';
import { layers } from '../../scripts/lint/layers.mjs';

const CHECKOUT = path.join(__dirname, '../..');
const LAYERS = [['core/base'], ['core/markdown', 'core/language'], ['core/changes']];

function faultsOf(file: string, text: string) {
  const rules: Linter.RulesRecord = { 'layers/one-way': ['error', LAYERS], 'layers/no-cycle': 'error' };
  return new Linter({ cwd: CHECKOUT })
    .verify(text, { files: ['**/*.ts'], plugins: { layers }, rules }, path.join(CHECKOUT, 'src', file))
    .map(({ message }) => message);
}

describe('the lint rules for layers', () => {
  it('let a file import from its own folder and from lower layers', () => {
    assert.deepEqual(faultsOf('core/changes/new.ts', "import './plan'; import '../base/range';"), []);
  });

  it('refuse an import from above, from beside, on demand, and from no layer', () => {
    assert.deepEqual(
      faultsOf(
        'core/markdown/new.ts',
        "import '../changes/plan'; export * from '../language/lexicon'; import('../changes/diff'); import '../../index';",
      ),
      [
        'core/markdown may not import from core/changes.',
        'core/markdown may not import from core/language.',
        'core/markdown may not import from core/changes.',
        'index.ts is in no layer of eslint.config.mjs.',
      ],
    );
  });

  it('refuse a cycle, also through an import of types', () => {
    assert.deepEqual(faultsOf('core/base/range.ts', "import './edits';"), [
      'This import leads back here: core/base/edits.ts → core/base/range.ts.',
    ]);
  });
});
