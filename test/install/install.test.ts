import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { contributes, dependencies } from '../../package.json';
import { agentProject, FOCUS, STALE_LINE } from '../support/agentProject';
import { TECH } from '../support/expectations';

const installs: Record<'tarball' | 'git' | 'global', string> = JSON.parse(process.env.TEST_INSTALLS!);
const isWindows = process.platform === 'win32';

const staleProject = () => agentProject({ [TECH]: `# Tech\n\n${STALE_LINE}\n` });

function outputOf(cwd: string, program: string, ...args: string[]) {
  // npm's commands are batch files on Windows.
  const { status, stdout, stderr } =
    isWindows && program !== process.execPath
      ? spawnSync(`"${program}.cmd" ${args.join(' ')}`, { cwd, encoding: 'utf8', shell: true })
      : spawnSync(program, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const USE = `import { check, type CheckResult } from 'memory-bank-keeper';
declare const process: { argv: string[] };
const result: CheckResult = await check(process.argv[2]);
// @ts-expect-error The types are real.
const wrong: string = result.version;
console.log(result.findings.map(({ rule }) => rule).join());
`;

for (const [way, folder] of Object.entries(installs)) {
  describe(`the ${way} installation`, () => {
    const bin = path.join(folder, way !== 'global' ? 'node_modules/.bin' : isWindows ? '' : 'bin');

    it('checks a bank, prints its context and adds the pack that carries a checker', () => {
      const project = staleProject();
      assert.match(outputOf(project.root, path.join(bin, 'mb'), 'check'), /src\/guard\.ts was deleted/);
      assert.ok(outputOf(project.root, path.join(bin, 'memory-bank-keeper'), 'context').includes(FOCUS));
      const checker = /Created (\S+\.c?js)/.exec(
        outputOf(project.root, path.join(bin, 'mb'), 'add', 'ci'),
      )![1];
      assert.match(outputOf(project.root, process.execPath, checker, 'check'), /src\/guard\.ts was deleted/);
      assert.match(project.read(checker), /markdown-it [\d.]+ \(MIT\)/);
    });

    if (way === 'global') return;

    it('is a library with types, to import and to require', () => {
      const { root } = staleProject();
      fs.writeFileSync(path.join(folder, 'use.mts'), USE);
      outputOf(
        folder,
        process.execPath,
        require.resolve('typescript/bin/tsc'),
        '--strict',
        '--module',
        'nodenext',
        'use.mts',
      );
      assert.match(outputOf(folder, process.execPath, 'use.mjs', root), /stale-path/);
      assert.equal(
        outputOf(folder, process.execPath, '-p', "Object.keys(require('memory-bank-keeper')).join()").trim(),
        'check',
      );
    });

    it('has the licence of each library in it', () => {
      const dist = path.join(folder, 'node_modules/memory-bank-keeper/dist');
      const notices = fs.readFileSync(path.join(dist, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
      for (const name of Object.keys(dependencies))
        assert.match(notices, new RegExp(`^${name} \\d.*\\n\\n\\S`, 'm'));
    });
  });
}

describe('the .vsix', () => {
  it('is under 1.5 MB, with the licence notices', () => {
    const bytes = fs.readFileSync(process.env.TEST_VSIX!);
    assert.ok(bytes.length < 1_500_000, `${bytes.length} bytes`);
    assert.ok(bytes.includes('extension/dist/THIRD-PARTY-NOTICES.txt'));
  });

  it("has the walkthrough's pictures, and no others", () => {
    const packed = fs
      .readFileSync(process.env.TEST_VSIX!, 'latin1')
      .match(/media\/screenshots\/[\w.-]+?\.webp/g);
    const shown = contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.image));
    assert.deepEqual(new Set(packed), new Set(shown));
  });
});
