import assert from 'node:assert/strict';
import { inEnglish } from '../../src/core/base/message';
import { update } from '../../src/workflows/update';
import { recordVerdicts } from '../../src/workflows/verify';
import { ACTIVE, bankIn, RENAME, TECH, trueProject } from '../editor/projects';
import { buffersOf, fails } from '../node/support/plans';
import { contentsOf, lines } from '../support/repository';
import { outdatedProject, RULE } from './outdatedProject';
import { escape, Escape, scriptedUser } from './scriptedUser';

const PATTERNS = 'memory-bank/systemPatterns.md';
const BRIEF = 'memory-bank/projectbrief.md';

describe('the update workflow', () => {
  it('writes only the steps that stay ticked, and briefs the agent on a declined fix', async () => {
    const project = trueProject({ [ACTIVE]: '# Active\n\nThe check is in `src/guard.ts`.\n' }, RENAME);
    const user = scriptedUser(project, { keeps: ({ path }) => path !== TECH });
    assert.equal(await update(user), undefined);
    assert.deepEqual(user.written, [ACTIVE]);
    assert.match(project.read(TECH), /src\/guard\.ts/);
    assert.match(user.briefs.join(), /src\/guard\.ts was renamed/);
  });

  it('starts with the bank that it is asked for', async () => {
    const project = trueProject({ 'api/package.json': '{}', ...bankIn('api/memory-bank') }, RENAME);
    const user = scriptedUser(project, { keeps: () => false });
    await update(user, 'user', 'api/memory-bank');
    assert.match(user.briefs[0], /^Update the memory bank in `api\/memory-bank\/`/);
  });

  it('neither writes nor briefs after Escape', async () => {
    const project = trueProject(RENAME);
    const [user, before] = [scriptedUser(project, { keeps: escape }), contentsOf(project)];
    await assert.rejects(update(user), Escape);
    assert.deepEqual([contentsOf(project), user.briefs], [before, []]);
  });

  it('keeps what an agent wrote while the steps were shown', async () => {
    const project = trueProject(RENAME);
    const newer = `${project.read(TECH)}\nThe agent wrote this.\n`;
    const user = scriptedUser(project, { keeps: () => Boolean(project.write({ [TECH]: newer })) });
    await fails(update(user), /has changed since/);
    assert.equal(project.git('diff', '--name-only'), TECH);
    assert.equal(project.read(TECH), newer);
  });

  it('puts a fix into unsaved text, and briefs on that text', async () => {
    const project = trueProject(RENAME);
    const saved = project.read(TECH);
    const unsaved = new Map([[project.path(TECH), `${saved}\nHalf a thought\n`]]);
    const user = scriptedUser(project, { buffers: buffersOf(unsaved) });
    await update(user);
    assert.equal(project.read(TECH), saved);
    assert.match(unsaved.get(project.path(TECH))!, /src\/auth\/gate\.ts[^]*Half a thought/);
    assert.doesNotMatch(user.briefs.join(), /was renamed/);
  });

  it('counts for the agent what it did, and not the fixes that came before', async () => {
    const project = trueProject(RENAME, { 'src/timer.ts': null });
    const agent = () => project.write({ [TECH]: project.read(TECH).replace(/- Boiling.*\n/, '') });
    const outcome = await update(scriptedUser(project, { agent }));
    assert.deepEqual(
      outcome?.resolved.map(({ message }) => message.args[0]),
      ['src/timer.ts'],
    );
    assert.deepEqual(
      outcome.changes.changes.map(({ path }) => path),
      [TECH],
    );
  });

  it('goes through each batch, then verifies, what was just written first, and tells how much is verified', async () => {
    const links = Array.from(
      { length: 150 },
      (_, at) => `- [Plan ${at}](../plans/a-rather-long-name-${at}.md)`,
    );
    const project = trueProject({ [PATTERNS]: lines('# Patterns', '', ...links), 'plans/now.md': '' });
    const steps: string[] = [];
    const user = scriptedUser(project, {
      async agent({ ids }) {
        steps.push(ids ? 'verify' : 'record');
        project.write({ [BRIEF]: '# Brief\n\nThe kettle whistles twice.\n' });
        const verdicts = ids?.map((id) => ({ id, verdict: 'skip' }));
        if (verdicts) await recordVerdicts(user, JSON.stringify({ verdicts }));
      },
    });
    const outcome = await update(user);
    assert.match(steps.join(), /^(?:record,){2,}verify$/);
    assert.match(user.briefs.at(-1)!, /^\[\w{10}\] The kettle whistles twice[^]*Boiling is timed/m);
    assert.match(
      inEnglish(outcome!.verification),
      /^0 of \d+ statements verified, 150 wrong, \d not settled/,
    );
  });

  it('stops verifying after a batch that brought no verdict', async () => {
    const user = scriptedUser(trueProject(), { agent: () => {} });
    assert.match(inEnglish((await update(user))!.verification), /\d due/);
    assert.equal(user.briefs.length, 2);
  });

  for (const agrees of [true, false]) {
    it(`goes on after the upgrade is ${agrees ? 'accepted' : 'declined'}`, async () => {
      const project = await outdatedProject();
      const user = scriptedUser(project, { answers: [agrees] });
      await update(user);
      assert.equal(project.read(RULE).includes('Welsh'), agrees);
      assert.ok(user.written.includes(TECH));
    });
  }

  it('says why the upgrade was refused, and goes on', async () => {
    const project = await outdatedProject();
    const user = scriptedUser(project, { answers: [() => Boolean(project.write({ [RULE]: 'Mine.\n' }))] });
    await update(user);
    assert.match(user.told.join(), /^Nothing was upgraded\. .*has changed since/);
    assert.equal(project.read(RULE), 'Mine.\n');
    assert.ok(user.written.includes(TECH));
  });
});
