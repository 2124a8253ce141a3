import assert from 'node:assert/strict';
import fs from 'node:fs';
import { resultOf } from '../../../src/core/upkeep/verify/codeTools';
import { openProject } from '../../../src/node/project';
import { Folder, lines } from '../../support/repository';
import { LISTEN, PAGE, portProject } from '../../support/verifying';

const TOKEN = `ghp_${'k3Zq8Lw2Xv9Rt4Bn7Md1Hs6Pc5Fy0Gj2Ua8E'}`;

function toolsIn({ root }: Folder) {
  const project = openProject(root);
  return (name: string, input: unknown) => resultOf(project, { name, input });
}

describe("a model's tools", () => {
  for (const hasGit of [true, false]) {
    it(`read, list and search ${hasGit ? 'with' : 'without'} git`, async () => {
      const files = { 'src/server.ts': `// Boils\r\n${LISTEN}\r\n`, 'lib/listener.ts': '' };
      const call = toolsIn(hasGit ? portProject(0, files) : new Folder(files));
      assert.match(
        await call('read', { path: 'src\\server.ts', line: 2 }),
        /^```text\n2: server\.listen\(8080, onReady\);\n/,
      );
      assert.match(await call('read', { path: '.' }), /\nlib\/\nsrc\/\n/);
      assert.match(
        await call('search', { text: 'LISTEN' }),
        /\nlib\/listener\.ts\nsrc\/server\.ts:2: server\.listen/,
      );
      assert.match(await call('search', { text: 'listen(8080', folder: 'lib' }), /^No file/);
    });
  }

  it('show nothing that is outside, ignored, filtered, held back or a note', async () => {
    const outside = new Folder({ 'plan.ts': 'zebra' });
    const project = portProject(0, {
      '.gitignore': 'local.ts\n',
      '.gitattributes': 'vault/* filter=crypt\n',
      'vault/old.ts': 'zebra',
      'held.ts': '',
      'AGENTS.md': 'zebra',
      'open.ts': 'zebra',
    });
    project.git('update-index', '--skip-worktree', 'held.ts');
    project.write({ 'local.ts': 'zebra', 'vault/new.ts': 'zebra', 'held.ts': 'zebra' });
    const links =
      process.platform === 'win32' ? {} : { 'out.ts': outside.path('plan.ts'), 'in.ts': 'local.ts' };
    for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, project.path(link));
    const call = toolsIn(project);
    const closed = [
      'local.ts',
      'vault',
      'vault/old.ts',
      'vault/new.ts',
      'held.ts',
      'AGENTS.md',
      PAGE,
      '.git/HEAD',
      '../plan.ts',
      outside.path('plan.ts'),
    ];
    for (const path of [...closed, ...Object.keys(links)])
      assert.match(await call('read', { path }), /^This is not among/, path);
    assert.equal(await call('search', { text: 'zebra' }), '```text\nopen.ts:1: zebra\n```');
  });

  it('mask a secret, and do not find it', async () => {
    const call = toolsIn(portProject(0, { 'src/client.ts': `const token = '${TOKEN}';\n` }));
    assert.match(await call('read', { path: 'src/client.ts' }), /const token = '\[secret\]'/);
    assert.match(await call('search', { text: 'const token' }), /\[secret\]/);
    assert.match(await call('search', { text: TOKEN.slice(0, 9) }), /^No file/);
  });

  it('give a bounded result, and say how to get the rest', async () => {
    const long = lines('brew '.repeat(20_000), ...Array.from({ length: 3000 }, (_, at) => `brew(${at});`));
    const call = toolsIn(portProject(0, { 'src/long.ts': long }));
    const [page, hits] = [
      await call('read', { path: 'src/long.ts' }),
      await call('search', { text: 'brew' }),
    ];
    const next = Number(/Read on from line (\d+)/.exec(page)?.[1]);
    assert.ok(page.length < 8200 && page.includes(`\n${next - 1}: `) && !page.includes(`\n${next}: `));
    assert.ok(hits.length < 4200 && hits.includes('There may be more'));
  });

  it('answer a call that makes no sense', async () => {
    const call = toolsIn(portProject(0));
    for (const [name, input] of [
      ['write', { text: 'a' }],
      ['read', null],
      ['read', { path: 1 }],
      ['search', { text: ' \n' }],
    ] as const)
      assert.match(await call(name, input), /^There is no such tool/);
  });
});
