import assert from 'node:assert/strict';
import { inEnglish } from '../../../../src/core/base/message';
import { expectFindings, packageJson, PROGRESS, TECH } from '../../../support/expectations';
import { lines } from '../../../support/repository';

describe('stale-command', () => {
  it('checks scripts of every workspace, and make targets', async () => {
    const devDependencies = { typescript: '^5.6.0', vite: '^6.0.0' };
    const { findings } = await expectFindings('stale-', {
      history: [
        {
          'package.json': packageJson({ scripts: { dev: 'vite', deploy: 'sh ship.sh' }, devDependencies }),
          'web/package.json': packageJson({ scripts: { storybook: 'sb' } }),
          Makefile: 'lint:\n\techo lint\nfill:\n\techo fill\n',
        },
        {
          'package.json': packageJson({ scripts: { dev: 'vite' }, devDependencies }),
          Makefile: 'lint:\n\techo lint\n',
        },
      ],
      bank: {
        [TECH]: lines(
          '# Tech Context',
          '',
          '## Commands',
          '```bash',
          'npm install',
          'npm run dev',
          '«npm run deploy»   # ships it',
          'cd web && npm run storybook',
          'pnpm tsc --noEmit',
          'pnpm --filter web storybook',
          'yarn vite',
          'make lint',
          '«make fill»',
          '```',
          '',
          'Run `«npm test»` before you push.',
          '',
          'Please make sure that the server is up.',
        ),
        [PROGRESS]: lines('# Progress', '', '## Done', '- Shipped with `npm run deploy`'),
      },
    });
    assert.match(
      findings[0].text,
      /^"deploy" was removed from package.json in [\da-f]{7} \(\d{4}-\d\d-\d\d\)\.$/,
    );
    assert.equal(findings[2].text, 'No package.json in this project defines "test".');
  });

  it('checks just, Task, Deno, Composer and Python entry points', async () => {
    const pyproject = (name: string) =>
      `[project]\nname = "desk"\n[project.scripts]\n${name} = "desk:main"\n`;
    await expectFindings('stale-', {
      history: [
        {
          justfile: 'serve:\n  echo\n',
          'Taskfile.yml': "version: '3'\ntasks:\n  pack:\n    cmds: [echo]\n",
          'deno.json': '{ "tasks": { "start": "x" } }',
          'composer.json': '{ "scripts": { "stan": "x" } }',
          'pyproject.toml': pyproject('desk-sync'),
        },
        { 'pyproject.toml': pyproject('desk') },
      ],
      bank: {
        [TECH]: lines(
          '```sh',
          'just serve',
          '«just ship»',
          'task pack',
          '«task ship»',
          'deno task start',
          '«deno task ship»',
          'composer install',
          'composer stan',
          '«composer run ship»',
          'desk --help',
          '«desk-sync» --all',
          '«uv run desk-sync»',
          'uv run pytest',
          'curl localhost',
          '```',
        ),
      },
    });
  });

  it('does not take one script for another, and offers the near ones', async () => {
    const { findings } = await expectFindings('stale-', {
      history: [{ 'package.json': packageJson({ scripts: { 'format:check': 'x' } }) }],
      bank: {
        [TECH]: lines(
          '- `«pnpm format»`',
          '',
          '```json',
          '"scripts": {',
          '  "format:check": "x",',
          '  "«bundle»": "y"',
          '}',
          '```',
        ),
      },
    });
    assert.deepEqual(
      findings[0].fixes.map(({ title }) => inEnglish(title)),
      ['Remove this line', 'Change format → format:check (a guess)'],
    );
  });

  it('keeps quiet where the scripts cannot be known', async () => {
    await expectFindings('stale-', {
      history: [{ 'package.json': '{ "scripts": ', Makefile: 'include $(SDK)/rules.mk\n' }],
      bank: { [TECH]: lines('```sh', 'npm run ship', 'make flash', 'just ship', '```') },
    });
  });
});
