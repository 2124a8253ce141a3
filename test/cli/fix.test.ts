import assert from 'node:assert/strict';
import type { CheckResult } from '../../src/core/base/publicTypes';
import { mb } from '../support/cli';
import { BRIEF, build, packageJson, PATTERNS, TECH } from '../support/expectations';
import { contentsOf, lines, source } from '../support/repository';

const project = () =>
  build({
    history: [
      {
        'package.json': packageJson({ dependencies: { react: '^18.2.0' } }),
        'lib/cart.ts': source('cart'),
        'lib/pay/till.ts': source('till'),
      },
      {
        'package.json': packageJson({ dependencies: { react: '^19.1.0', vite: '^6.0.0' } }),
        'lib/cart.ts': null,
        'lib/pay/till.ts': null,
        'core/cart.ts': source('cart'),
        'core/pay/till.ts': source('till'),
      },
    ],
    bank: {
      [BRIEF]: lines('---', 'authority: immutable', '---', '# Brief', '## Stack', '- React 18'),
      [TECH]: lines('# Tech', '## Stack', '- React 18.2', '- `lib/cart.ts` adds up.'),
      [PATTERNS]: lines('# Patterns', '## Stack', '- React 18', '- `lib/pay/till.ts` takes the money.'),
      'AGENTS.md': lines('# Shop', '## Stack', '- React 18', '- Vite 5'),
    },
  });

const resultIn = async (root: string) =>
  JSON.parse((await mb(root, 'check', '--format', 'json')).stdout) as CheckResult;

describe('findings with one cause', () => {
  it('keep a finding each, and are shown together', async () => {
    const { root } = project();
    const { findings, causes = [] } = await resultIn(root);
    const sizes = causes.map(({ id, message }) => [
      message,
      findings.filter(({ cause }) => cause === id).length,
    ]);
    assert.deepEqual(sizes, [
      ['package.json has other versions.', 5],
      ['Moved from lib to core.', 2],
    ]);
    const group = `\n2 findings have one cause: Moved from lib to core.\n${PATTERNS}:4:.*\n${TECH}:4:.*\n"mb fix ${causes[1].id}" fixes them`;
    assert.match((await mb(root, 'check')).stdout, new RegExp(group));
  });

  it('are fixed in one previewed step, which one undo takes back', async () => {
    const repository = project();
    const { root } = repository;
    const before = contentsOf(repository);
    const [{ id }] = (await resultIn(root)).causes ?? [];
    assert.match((await mb(root, 'fix', id)).stdout, /^\+- React 19\.1$/m);
    assert.deepEqual(contentsOf(repository), before);

    assert.match(
      (await mb(root, 'fix', id, '--yes')).stdout,
      /Left for you or your agent, at memory-bank\/projectbrief.md:6/,
    );
    for (const page of [TECH, PATTERNS, 'AGENTS.md']) assert.match(repository.read(page), /React 19/);
    assert.match(repository.read(TECH), /lib\/cart/);
    await mb(root, 'undo', '--yes');
    assert.deepEqual(contentsOf(repository), before);
  });

  it('are all fixed when no cause is named, and none for a wrong name', async () => {
    const repository = project();
    assert.match(
      (await mb(repository.root, 'fix', 'f00', '--yes')).stderr,
      /No finding has the cause f00 now/,
    );
    await mb(repository.root, 'fix', '--yes');
    assert.equal(
      repository.read(TECH),
      lines('# Tech', '## Stack', '- React 19.1', '- `core/cart.ts` adds up.'),
    );
  });
});
