import assert from 'node:assert/strict';
import { inEnglish } from '../../../../src/core/base/message';
import { expectFindings, packageJson, TECH } from '../../../support/expectations';
import { lines, type FileSet } from '../../../support/repository';

const manifest = { 'package.json': packageJson({ scripts: { dev: 'vite', test: 'mocha' } }) };
const switching = (from: string, to: string): FileSet[] => [
  { ...manifest, [from]: 'old\n' },
  { [from]: null, [to]: 'new\n' },
];

async function expectCommands(history: FileSet[], ...commands: string[]) {
  const page = lines('# Tech', '## Commands', ...commands.map((command) => `- \`${command}\``));
  const { findings } = await expectFindings('stale-command', { history, bank: { [TECH]: page } });
  return {
    findings,
    fixes: findings.map(({ fixes: [fix] }) => fix && inEnglish(fix.title).replace(/^Change .+ → /, '')),
  };
}

describe('a package manager that the project has left', () => {
  it('is reported, with the same command for its successor', async () => {
    const { findings, fixes } = await expectCommands(
      switching('package-lock.json', 'pnpm-lock.yaml'),
      '«npm ci»',
      '«npm install»',
      '«npm i» -D vite',
      '«npm install» --legacy-peer-deps',
      '‹npm run› dev',
      '‹npm test›',
      'npm install -g pnpm',
      'npm publish',
      'yarn install',
      'pnpm install',
    );
    assert.match(
      findings[0].text,
      /^The project has left npm for pnpm: package-lock.json gave way to pnpm-lock.yaml in \w{7} /,
    );
    assert.deepEqual(fixes, [
      'pnpm install --frozen-lockfile',
      'pnpm install',
      'pnpm add',
      undefined,
      'pnpm run',
      'pnpm run test',
    ]);
  });

  it('is reported for scripts and for Python', async () => {
    const yarn = await expectCommands(switching('yarn.lock', 'bun.lock'), '«yarn test»', '«yarn tsc»');
    assert.deepEqual(yarn.fixes, ['bun run test', undefined]);
    const poetry = await expectCommands(
      switching('poetry.lock', 'uv.lock'),
      '«poetry install»',
      '«poetry run» pytest -q',
    );
    assert.deepEqual(poetry.fixes, ['uv sync', 'uv run']);
  });

  it('is not reported as one of a choice, while a package uses it, or for a stray lock file', async () => {
    const [before, after] = switching('yarn.lock', 'pnpm-lock.yaml');
    await expectCommands([before, after], 'yarn install # or npm install');
    await expectCommands([{ ...before, 'web/yarn.lock': 'web\n' }, after], 'yarn install');
    await expectCommands([before, { 'yarn.lock': null }], 'yarn install');
    await expectCommands(
      [{ ...manifest, 'pnpm-lock.yaml': 'new\n' }, before, { 'yarn.lock': null }],
      'yarn install',
    );
  });
});

describe('a command for one package of a workspace', () => {
  it('needs the script in that package', async () => {
    const member = (name: string, ...scripts: string[]) =>
      packageJson({ name, scripts: Object.fromEntries(scripts.map((script) => [script, 'true'])) });
    const { findings } = await expectCommands(
      [
        {
          'package.json': member('shop', 'lint'),
          'apps/web/package.json': member('@shop/web', 'dev', 'seed'),
          'apps/api/package.json': member('@shop/api', 'dev', 'seed', 'db:reset'),
          'apps/old/package.json': member('@shop/old', 'dev'),
        },
        { 'apps/web/package.json': member('@shop/web', 'dev'), 'apps/old/package.json': null },
      ],
      '«pnpm --filter @shop/web seed»',
      '«pnpm --filter=web run lint»',
      '«pnpm -F @shop/old dev»',
      '«npm run seed» -w apps/web',
      '«npm --prefix ./apps/web run seed»',
      '«yarn workspace @shop/web seed»',
      'cd apps/web && «npm run seed»',
      'pnpm --filter api seed',
      'pnpm --filter web --filter api seed',
      'pnpm --filter "@shop/*" seed',
      'pnpm --filter web tsc',
      'pnpm -w lint',
      'pnpm lint --filter web',
      'npm run lint -- -w apps/web',
      'yarn workspace @shop/web db:reset',
    );
    assert.match(findings[0].text, /^"seed" was removed from apps\/web\/package.json in /);
    assert.equal(findings[1].text, 'apps/web/package.json defines no "lint".');
    assert.equal(
      findings[2].text,
      'The package @shop/old is gone: apps/old/package.json no longer declares it.',
    );
  });
});
