import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { builtCli } from '../support/cli';
import { Folder } from '../support/repository';
import { STORIES } from './stories';
import { fits, mentionedCommands, stepsIn, wordsOf } from './transcript';

const root = path.join(__dirname, '../..');
const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');
const guides = fs.readdirSync(path.join(root, 'docs/guides')).map((name) => `docs/guides/${name}`);

function run(line: string, cwd: string, home: string) {
  const [name, ...args] = wordsOf(line);
  const programs: Record<string, string[]> = {
    mb: [process.execPath, builtCli()],
    node: [process.execPath],
    git: ['git'],
  };
  assert.ok(name in programs, `This is shown and cannot be run: ${line}`);
  const [program, ...first] = programs[name];
  const env = { ...process.env, HOME: home, USERPROFILE: home };
  const { status, stdout, stderr } = spawnSync(program, [...first, ...args], { cwd, env, encoding: 'utf8' });
  return { status, printed: stdout + stderr };
}

/** Building and installing are left to the `install` suite. */
function isNpmCommandOfOurs(line: string) {
  const [program, command, script] = wordsOf(line);
  return (
    program === 'npm' && (command === 'install' || (command === 'run' ? script : command) in manifest.scripts)
  );
}

describe('the commands of the manual', () => {
  for (const page of ['README.md', ...guides]) {
    const steps = stepsIn(read(page));
    const linesOf = (wanted: string) => steps.filter(({ kind }) => kind === wanted).map(({ line }) => line);

    it(`do what ${page} shows`, () => {
      const { prepare, events = {} } = STORIES[page];
      assert.deepEqual(linesOf('event'), Object.keys(events));
      assert.ok(linesOf('command').length > 0);
      const [project, home] = [prepare(), new Folder()];
      let last = '';
      for (const step of steps) {
        if (step.kind === 'event') {
          events[step.line](project, last);
          continue;
        }
        const { status, printed } = run(step.line, project.root, home.root);
        const report = `$ ${step.line}\n${printed}\nIt exited with ${status}. The page shows:\n${step.output.join('\n')}`;
        assert.equal(status, step.status, report);
        // What git says differs by version, so a page may leave it out.
        const isLeftOut = step.line.startsWith('git ') && step.output.length === 0;
        assert.ok(isLeftOut || fits(step.output, printed), report);
        last = printed;
      }
    });

    it(`are all run, of those that ${page} names`, () => {
      const isRun = (line: string) =>
        linesOf('command').includes(line) || (page === 'README.md' && isNpmCommandOfOurs(line));
      assert.deepEqual(
        mentionedCommands(read(page)).filter((line) => !isRun(line)),
        [],
      );
    });
  }

  it('fail where the output differs from what is shown', () => {
    const shown = ['Moved in 4fb69b4 (2027-01-01).', '…', '2 of … verified.'];
    assert.ok(fits(shown, 'Moved in 0a1b2c3 (2030-12-31).\nMore.\n2 of 9 verified.\n'));
    for (const printed of [
      'Moved in 0a1b2c3 (2030-12-31).\n3 of 9 verified.\n',
      'Moved in 0a1b2c3 (2030-12-31).\n2 of 9 verified.\nMore.\n',
      'First.\nMoved in 0a1b2c3 (2030-12-31).\n2 of 9 verified.\n',
    ])
      assert.ok(!fits(shown, printed), printed);
  });
});
