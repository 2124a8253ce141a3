import assert from 'node:assert/strict';
import fs from 'node:fs';
import { typedTextOf } from '../../../src/core/upkeep/review/review';
import { undo } from '../../../src/workflows/undo';
import { statusOf } from '../../core/verdicts/verified';
import { bankIn, CODE, RENAME, TECH } from '../../editor/projects';
import { PATTERNS, thirtyFindings } from '../../editor/thirtyFindings';
import { assertNoSecret, IN_COLUMN, projectWithSecrets } from '../../support/plantedSecrets';
import { contentsOf, lines, Repository, source, type FileSet } from '../../support/repository';
import { escape, scriptedUser } from '../../workflows/scriptedUser';
import { reviewer } from './reviewer';

const GUARD = '- Sessions are checked in `src/guard.ts`.';
const TIMER = '- Boiling is timed in `src/timer.ts`.';
const BOTH = '- Sessions pass `src/guard.ts` and then `src/timer.ts`.';
const LAST = '- The lid is plain.';
const MOVES = { ...RENAME, 'src/timer.ts': null, 'src/clock.ts': source('timer') };
const STALE = { rules: ['stale-path'] };

const page = (...rows: string[]) => lines('# Tech', '', ...rows);
const renamed = (text: string) =>
  text.replace('src/guard.ts', 'src/auth/gate.ts').replace('src/timer.ts', 'src/clock.ts');
const staleProject = (text: string, change: FileSet = MOVES) =>
  new Repository({ ...CODE, ...bankIn('memory-bank'), [TECH]: text }, change);

describe('a review', () => {
  it('writes every kind of decision as one change, which one undo takes back', async () => {
    const project = await thirtyFindings();
    const before = contentsOf(project);
    const { review, press, edit, write, text, user, sitting } = await reviewer(project);
    assert.equal(review.items.length, 30);
    press('Enter', 'D', 'A', 'S');
    edit((line) => line.replace('30 seconds', 'most of a minute'));
    press('Enter', 'Enter', 'Enter', 'Enter', 'Enter', 'Enter', 'C');
    assert.match(text(), /^ 22 of 30/);
    press('Enter', 'D', 'Enter', 'Enter', 'Enter', 'A', 'Enter', '1', 'Enter');
    assert.match(
      text(),
      /Nothing is written yet 24 fixed.*1 edited.*2 dismissed.*2 for your agent.*1 skipped/,
    );
    assert.deepEqual(contentsOf(project), before);

    await write();
    const patterns = fs.readFileSync(project.path(PATTERNS), 'utf8');
    assert.match(
      patterns,
      /^\uFEFF# Patterns\r\n[^]*boil step lasts 40 [^]*descale step lasts most of a minute\.\r\n/,
    );
    assert.doesNotMatch(patterns, /[^\r]\n/);
    assert.equal(await statusOf(project, 'The simmer step'), 'verified');
    assert.match(
      project.read(TECH),
      /device\/coil\.ts`\.\n.*chime\. <!-- memory-bank-ignore stale-path -->\n.*horn\.\n/,
    );
    assert.match(project.read(TECH), /Express 5\n.*test:all[^]*staging \| REDACTED/);
    assert.equal(user.briefs.length, 1);
    assert.match(
      user.briefs[0],
      /systemPatterns\.md:7 .*\nThe line: - The steep [^]*techContext\.md:16 .*\nThe line: .*plays the horn/,
    );
    assert.match(
      text(),
      /Your decisions are written.*Still in the notes: 3 problems.* 1 of \d+ statements verified, 3 wrong, \d+ due/,
    );

    await undo(scriptedUser(project, { answers: [true] }));
    assert.deepEqual(contentsOf(project), before);
    assert.ok(await sitting.followUndo());
    assert.match(text(), /24 fixed.*The change was undone/);

    project.write({ [PATTERNS]: project.read(PATTERNS).replace('descale step', 'descaling step') });
    await write();
    assert.match(project.read(PATTERNS), /lasts 40 seconds[^]*descaling step lasts 30 seconds\.\r\n/);
    assert.match(text(), /Not written, since these lines changed.*systemPatterns\.md:9/);
  });

  it('shows the cited code, the commit and the manifest, each with its place', async () => {
    const { review, evidence, text, deedOf } = await reviewer(await thirtyFindings());
    const cases: [number, RegExp, object][] = [
      [0, /It lasts 40 seconds.*boilSeconds = 40/, { path: 'src/limits.ts', line: 1 }],
      [11, /Gather the parts under device/, { path: 'src/device/lid.ts', isFolder: false }],
      [27, /"express": "\^5\.1\.0"/, { path: 'package.json', line: 7 }],
    ];
    for (const [at, shown, place] of cases) {
      review.at = at;
      await evidence();
      assert.match(text(), shown);
      assert.deepEqual(deedOf('V'), { show: place });
    }
  });

  it('never takes a guess for Enter, nor replaces a decision', async () => {
    const { review, deedOf, press, text } = await reviewer(await thirtyFindings());
    press('D', 'B');
    assert.deepEqual([deedOf('Enter'), !!deedOf('1')], [undefined, true]);
    press('X');
    assert.ok(deedOf('Enter'));
    review.at = 28;
    assert.match(text(), /test:all.*a guess/);
    assert.equal(deedOf('Enter'), undefined);
  });

  describe('of two findings on one line', () => {
    async function written(act: (user: Awaited<ReturnType<typeof reviewer>>) => void) {
      const project = staleProject(page(BOTH, LAST));
      const user = await reviewer(project, STALE);
      act(user);
      assert.equal(user.review.current, undefined);
      await user.write();
      return project.read(TECH);
    }
    const slowly = (line: string) => line.replace('pass', 'slowly pass');

    it('makes both fixes', async () => {
      assert.equal(await written(({ press }) => press('Enter', 'Enter')), page(renamed(BOTH), LAST));
    });

    it('keeps a fix under a later edit, and an edit under a later fix', async () => {
      const first = await written(({ press, edit }) => (press('Enter'), edit(slowly)));
      assert.equal(first, page(slowly(BOTH).replace('guard', 'auth/gate'), LAST));
      const second = await written(({ press, edit }) => (edit(slowly), press('Enter')));
      assert.equal(second, page(slowly(BOTH).replace('timer', 'clock'), LAST));
    });

    it('brings the fix back when the edit over it is taken back', async () => {
      const text = await written(({ press, edit }) => (press('Enter'), edit(slowly), press('B', 'X', 'S')));
      assert.equal(text, page(BOTH.replace('guard', 'auth/gate'), LAST));
    });

    it('passes over a finding whose words an edit has taken away', async () => {
      assert.equal(
        await written(({ edit }) => edit(() => '- Sessions\n  are free.')),
        page('- Sessions', '  are free.', LAST),
      );
      assert.equal(await written(({ edit }) => edit(() => '')), page(LAST));
    });

    it('writes one comment for two dismissals', async () => {
      assert.equal(
        await written(({ press }) => press('D', 'D')),
        page(`${BOTH} <!-- memory-bank-ignore stale-path -->`, LAST),
      );
    });
  });

  it('follows its lines through a change on disk, and leaves a line that has changed', async () => {
    const project = staleProject(page(GUARD, TIMER, LAST));
    const { press, edit, write, text, recheck, deedOf } = await reviewer(project, STALE);
    edit(() => '- The gate checks sessions.');
    press('Enter');
    const theirs = page('- A new line.', '- Sessions are now checked twice in `src/guard.ts`.', TIMER, LAST);
    project.write({ [TECH]: theirs });
    await recheck();
    press('B', 'B');
    assert.match(text(), /This line has changed since/);
    assert.equal(deedOf('E'), undefined);
    const { overtaken } = await write();
    assert.equal(project.read(TECH), theirs.replace('timer', 'clock'));
    assert.deepEqual(typedTextOf(overtaken), [{ file: TECH, line: 3, text: '- The gate checks sessions.' }]);
    assert.match(text(), /1 fixed Not written.*techContext\.md:3\. What you typed/);
  });

  it('edits unsaved text in the place of its file', async () => {
    const project = staleProject(page(GUARD, LAST));
    const saved = project.read(TECH);
    const buffer: { text?: string } = {};
    const buffers = {
      textOf: (file: string) => (file.endsWith('techContext.md') ? buffer.text : undefined),
      async edit(_file: string, edits: { start: number; end: number; text: string }[]) {
        for (const { start, end, text } of edits)
          buffer.text = buffer.text!.slice(0, start) + text + buffer.text!.slice(end);
      },
    };
    const { press, write } = await reviewer(project, STALE, scriptedUser(project, { buffers }));
    press('Enter');
    const typed = (buffer.text = page('- Half a thou', GUARD, LAST));
    await write();
    assert.deepEqual([buffer.text, project.read(TECH)], [renamed(typed), saved]);
  });

  it('leaves out a dismissal whose statement is gone, and a file that is', async () => {
    const project = await thirtyFindings();
    const { press, write, review } = await reviewer(project);
    press('D', 'Enter');
    review.at = 11;
    press('Enter');
    project.write({ [PATTERNS]: null });
    const { overtaken, plan } = await write();
    assert.deepEqual([overtaken.length, plan.changes.map(({ path }) => path)], [2, [TECH]]);
  });

  it('keeps half-typed text, also after a cancel', async () => {
    const { press, review } = await reviewer(staleProject(page(GUARD, LAST)), STALE);
    press('E');
    assert.equal(review.hasUnwrittenWork, false);
    review.typing!.text = '- Half a';
    assert.deepEqual(
      [review.hasUnwrittenWork, review.typedTexts],
      [true, [{ file: TECH, line: 3, text: '- Half a' }]],
    );
    press('Escape', 'E');
    assert.equal(review.typing?.text, '- Half a');
  });

  it('shows no secret, and offers no box that would hold its mask', async () => {
    const project = projectWithSecrets();
    const { review, draw, text, deedOf, evidence } = await reviewer(project);
    assert.ok(review.items.some(({ finding }) => finding.rule === 'secret'));
    await evidence();
    for (const [at, { finding }] of review.items.entries()) {
      review.at = at;
      assertNoSecret(draw().body.source + text(), finding.rule);
      if (finding.rule === 'secret') assert.equal(deedOf('E'), undefined);
    }
  });

  it('fixes a name beside a secret, and leaves the secret as it is', async () => {
    const before = page('| File | Password |', '| --- | --- |', `| \`src/guard.ts\` | ${IN_COLUMN} |`);
    const project = staleProject(before);
    const { press, write, deedOf, text } = await reviewer(project, STALE);
    assert.equal(deedOf('E'), undefined);
    assert.match(text(), /gate\.ts` \| \[secret\]/);
    press('Enter');
    await write();
    assert.equal(project.read(TECH), renamed(before));
  });

  it('shows markup and invisible characters as text', async () => {
    const project = staleProject(page('- <button data-key="write">Go\u202E</button> is in `src/guard.ts`.'));
    const { draw, text, deedOf } = await reviewer(project, STALE);
    assert.doesNotMatch(draw().body.source, /<button data-key="write"|\u202E/);
    assert.match(text(), /Go‹U\+202E›/);
    assert.equal(deedOf('E'), undefined);
  });

  it('offers a command for what has no line, and gives no all-clear', async () => {
    const project = new Repository({
      ...CODE,
      ...bankIn('memory-bank'),
      '.memorybank.json': '{ "budget": 10 }',
    });
    const { review, draw, text } = await reviewer(project);
    assert.deepEqual(review.items, []);
    const commands = [...draw().actions.values()].flatMap((deed) =>
      typeof deed === 'object' && 'run' in deed && 'command' in deed.run ? [deed.run.command] : [],
    );
    assert.deepEqual(commands, ['memoryBank.compact', 'memoryBank.writeMissingRules', 'memoryBank.verify']);
    assert.match(text(), /There is no line to decide on.* 0 of \d+ statements verified/);
  });

  it('can still ask the agent after backing out of that', async () => {
    const project = staleProject(page(GUARD, LAST));
    const user = { ...scriptedUser(project), handOver: escape };
    const { press, write, deedOf, text } = await reviewer(project, STALE, user);
    press('A');
    await assert.rejects(write());
    assert.match(text(), /No file was changed.*has not been asked yet/);
    assert.equal(deedOf('A'), 'send');
  });
});
