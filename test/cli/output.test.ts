import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { inert } from '../../src/cli/output';
import { childProgram } from '../node/support/processes';
import { builtCli } from '../support/cli';
import { ACTIVE } from '../support/expectations';
import { Folder, Repository } from '../support/repository';

describe('output', () => {
  it('spells out control and direction-changing characters', () => {
    assert.equal(inert('\x1b[2Ja\rb\x9b\u202e\u2066'), '\\u001b[2Ja\\u000db\\u009b\\u202e\\u2066');
  });

  it('keeps line endings, tabs, other scripts and the meaning of JSON', () => {
    const plain = 'a\tb\r\n日本 👩‍💻 שלום\n';
    assert.equal(inert(plain), plain);
    assert.equal(JSON.parse(inert(JSON.stringify('\\\u202e\x7f'))), '\\\u202e\x7f');
  });

  it('keeps its exit code and its silence when the reader leaves early', async () => {
    const child = spawn(process.execPath, [childProgram(), 'flood']);
    child.stdout.once('data', () => child.stdout.destroy());
    const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    assert.deepEqual([errors.join(''), code], ['', 1]);
  });

  describe('that cannot be written', () => {
    const conflicts = '<<<<<<< HEAD\nOne\n=======\nTwo\n>>>>>>> topic\n\n'.repeat(40);
    const bank = () => new Repository({ [ACTIVE]: `# Active\n\n${conflicts}` });
    const FAILED = /^mb: The output could not be written \(E[A-Z]+: .*\)\.\n$/;

    function run(cwd: string, output: 1 | 2, flags: string, [program, ...args]: string[]) {
      const file = fs.openSync(new Folder({ report: '' }).path('report'), flags);
      const stdio = (['ignore', 'pipe', 'pipe'] as const).map((kind, at) => (at === output ? file : kind));
      const result = spawnSync(program, args, { cwd, stdio, encoding: 'utf8' });
      fs.closeSync(file);
      return result;
    }

    it('ends in one line and exit code 2, whatever was found', () => {
      const { root } = bank();
      for (const call of [['check'], ['check', '--format', 'github'], ['status'], ['--help']]) {
        const { status, stderr } = run(root, 1, 'r', [process.execPath, builtCli(), ...call]);
        assert.match(stderr, FAILED, call.join(' '));
        assert.equal(status, 2, call.join(' '));
      }
    });

    it('is noticed when only its start fits', function () {
      if (process.platform === 'win32') this.skip();
      const limited = ['sh', '-c', 'ulimit -f 1 && exec "$@"', 'sh', process.execPath, builtCli()];
      const { status, stderr } = run(bank().root, 1, 'w', [...limited, 'check', '--format', 'github']);
      assert.match(stderr, FAILED);
      assert.equal(status, 2);
    });

    it('keeps the exit code when only a complaint is lost', () => {
      assert.equal(run(new Repository().root, 2, 'r', [process.execPath, builtCli(), 'check']).status, 2);
    });
  });
});
