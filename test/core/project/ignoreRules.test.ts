import assert from 'node:assert/strict';
import fc from 'fast-check';
import ignore from 'ignore';
import { IgnoreRules } from '../../../src/core/project/ignoreRules';
import { nodeFiles } from '../../../src/node/files/files';
import { runs } from '../../support/properties';
import { Folder } from '../../support/repository';

describe('IgnoreRules', () => {
  it('judges a path as all the patterns together do', async () => {
    const unit = fc.constantFrom(
      'a',
      'B',
      'log',
      '.',
      '/',
      '*',
      '**',
      '?',
      '[ab]',
      '[!a]',
      '!',
      '#',
      '\\',
      ' ',
    );
    const patterns = fc.array(fc.string({ unit, minLength: 1, maxLength: 4 }), { maxLength: 8 });
    const path = fc.array(fc.constantFrom('a', 'b', 'Log', 'a.log', 'ab', '#a'), {
      minLength: 1,
      maxLength: 3,
    });
    const folder = new Folder();
    const property = fc.asyncProperty(patterns, fc.array(path), async (rows, paths) => {
      const text = rows.join('\r\n');
      const rules = new IgnoreRules();
      await rules.load(nodeFiles(folder.write({ '.gitignore': text }).root), '');
      for (const each of paths.flatMap((names) => [names.join('/'), `${names.join('/')}/`]))
        assert.equal(rules.ignores(each), ignore().add(text).ignores(each), each);
    });
    await fc.assert(property, runs(6, 1000));
  });
});
