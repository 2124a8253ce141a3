import assert from 'node:assert/strict';
import path from 'node:path';
import type { PlacedRow } from '../../../src/extension/sidebar/row';
import { changedRows, rowsOf } from '../../../src/extension/sidebar/rows';
import { ACTIVE, bankIn, CODE, CORE_FILES, RENAME, TECH, trueProject } from '../../editor/projects';
import { lines, Repository, source } from '../../support/repository';
import { labels, named, rowsIn, sidebarOn, under, windowOn } from '../window';

const TOP = ['Never verified. Verify…', 'True', 'Small', 'Intact', 'Loaded'];
const files = (rows: PlacedRow[]) => labels(rows.filter(({ file }) => file));
const withSteps = (...steps: string[]) => ({
  [ACTIVE]: lines('# Active', '## Current Focus', 'Whistling.', '## Next Steps', ...steps),
});

describe("the sidebar's rows", () => {
  it('are the next step, the four figures, the six files in their order and then the rest', async () => {
    const rows = await sidebarOn(trueProject({ 'memory-bank/api/auth.md': '# Auth\n' }).root);
    assert.deepEqual(labels(rows), [...TOP, ...CORE_FILES, 'api/auth.md']);
    const [layout] = named(rows, 'techContext.md').children;
    assert.deepEqual([layout.label, labels(layout.children)], ['Layout', ['Details']]);
    assert.deepEqual(layout.children[0].action, { open: TECH, line: 8 });
  });

  it('fold many pages into their folders', async () => {
    const pages = ['notes.md', ...[1, 2, 3, 4, 5].map((task) => `tasks/${task}.md`)];
    const rows = await sidebarOn(
      trueProject(Object.fromEntries(pages.map((page) => [`memory-bank/${page}`, '# Page\n']))).root,
    );
    assert.deepEqual(files(rows), CORE_FILES);
    const inside = named(rows, 'Other pages').children;
    assert.deepEqual(labels(inside), ['tasks', 'notes.md']);
    assert.deepEqual(labels(inside[0].children), ['1.md', '2.md', '3.md', '4.md', '5.md']);
  });

  it('show the focus and the next steps, and give the room of a long list to what is open', async () => {
    const steps = Array.from({ length: 9 }, (_, at) => `- [${at < 2 ? 'x' : ' '}] Step ${at}`);
    const rows = await sidebarOn(trueProject(withSteps(...steps)).root);
    assert.deepEqual(labels(named(rows, 'Current focus').children), ['Whistling.']);
    assert.deepEqual(
      named(rows, 'Next steps').children.map(({ label, description }) => label || description),
      ['Step 2', 'Step 3', 'Step 4', 'Step 5', 'Step 6', 'Step 7', 'and 1 more'],
    );
  });

  it('show problems, the age from git and tokens', async () => {
    const project = new Repository();
    const threeWeeksAgo = new Date(Date.now() - 24 * 86_400_000).toISOString().slice(0, 10);
    project.commit({ ...CODE, ...bankIn('memory-bank') }, 'Start', threeWeeksAgo);
    project.commit(RENAME);
    const { description, tooltip, badge } = named(await sidebarOn(project.root), 'techContext.md');
    assert.match(String(description), /^3w · \d+ tok$/);
    assert.match(
      String(tooltip),
      /1 problem · 0 of 3 verified · \d+ tokens\nLast reviewed on .*\n• src\/guard\.ts/,
    );
    assert.equal(badge, 'warning/1');
  });

  it('list what is not yet recorded', async () => {
    const project = trueProject();
    const manifest = JSON.stringify({ name: 'kettle', scripts: { test: 'node --test', brew: 'node brew' } });
    project.commit({ 'package.json': manifest, 'src/tea/pot.ts': source('pot') }, 'Brew the tea');
    project.write({ 'src/tea/cup.ts': source('cup') });
    const { description, children } = named(under(await sidebarOn(project.root), 'True'), 'Not yet recorded');
    assert.equal(description, '1 commit · 1 uncommitted');
    assert.equal(children[0].label, 'src/tea/');
    assert.deepEqual(labels(children[0].children), ['cup.ts', 'Brew the tea']);
    assert.match(labels(children).join('\n'), /script.*brew|brew.*script/i);
    const tech = named(named(children, 'By bank file').children, 'techContext.md');
    assert.match(String(tech.description), /^1 commit · \d change/);
  });

  it('show the budget, its largest parts and the growth', async () => {
    const project = new Repository();
    const rules = { 'AGENTS.md': 'Read memory-bank/ first.\n', '.memorybank.json': '{ "budget": 1000 }' };
    project.commit({ ...CODE, ...bankIn('memory-bank'), ...rules }, 'Start', '2020-01-01');
    project.write({ 'memory-bank/progress.md': `# Progress\n\n${'The kettle boils. '.repeat(400)}\n` });
    const budget = named(await sidebarOn(project.root), 'Small');
    assert.match(String(budget.description), /^[\d.]+K of 1K tokens per task$/);
    const [step, growth, largest, ...others] = labels(budget.children);
    assert.equal(step, 'Each task loads too much. Compact…');
    assert.match(growth, /^\+[\d.]+K tok in 30 days$/);
    assert.equal(largest, 'progress.md');
    assert.ok(others.includes('AGENTS.md'));
  });

  it('still list the files when the overview fails', async () => {
    const state = await windowOn(trueProject().root);
    const fault = new Error('git went away');
    void state.folders[0].facts!.once('overview of memory-bank', () => Promise.reject(fault)).catch(() => {});
    const faults: unknown[] = [];
    const rows = await rowsOf(state, (error) => faults.push(error));
    assert.deepEqual(labels(rows), [...TOP, ...CORE_FILES]);
    assert.deepEqual(
      [named(rows, 'Small').description, named(rows, 'Small').tone],
      ['not measured', undefined],
    );
    assert.deepEqual(faults, [fault]);
  });

  it('tell the banks of packages and of other folders apart', async () => {
    const monorepo = trueProject({
      'packages/api/package.json': '{}',
      ...bankIn('packages/api/memory-bank'),
    });
    const roots = [monorepo.root, trueProject().root];
    const [first, second] = roots.map((root) => path.basename(root));
    assert.deepEqual(labels(await sidebarOn(...roots)).slice(2), [first, `${first}/packages/api`, second]);
    assert.deepEqual(labels(await sidebarOn(monorepo.root)).slice(1), [first, 'packages/api']);
  });

  it('show a bank and its findings once when two nested folders hold it', async () => {
    const inner = (some: object) => Object.fromEntries(Object.entries(some).map(([k, v]) => [`app/${k}`, v]));
    const project = new Repository(inner({ ...CODE, ...bankIn('memory-bank') }), inner(RENAME));
    const state = await windowOn(project.root, project.path('app'));
    const rows = (await rowsIn(state)).filter(({ icon }) => icon !== 'info');
    assert.deepEqual(labels(rows), ['1 line is wrong. Fix…', 'app']);
    assert.deepEqual(
      state.folders.map(({ findings }) => findings.filter(({ rule }) => rule === 'stale-path').length),
      [0, 1],
    );
  });

  it('each have an id of their own, also where their labels are alike', async () => {
    const twins = {
      ...withSteps('- [ ] Rinse', '- [ ] Rinse'),
      [TECH]: lines('## A', '### B', '## A', '## A/1"B"'),
    };
    const ids = (rows: PlacedRow[]): string[] => rows.flatMap(({ id, children }) => [id, ...ids(children)]);
    const all = ids(await sidebarOn(trueProject(twins).root, trueProject(twins).root));
    assert.equal(new Set(all).size, all.length);
  });
});

describe('a redraw of the sidebar', () => {
  async function redrawnBy(change: object) {
    const project = trueProject(withSteps('- [ ] Add a lid', '- [ ] Descale it'));
    const before = await sidebarOn(project.root);
    const changed = changedRows(before, await sidebarOn(project.write({ ...change }).root));
    return changed && labels(changed);
  }

  it('touches no row when nothing has changed', async () => {
    assert.deepEqual(await redrawnBy({}), []);
  });

  it('leaves the other steps alone after a tick', async () => {
    const redrawn = await redrawnBy(withSteps('- [x] Add a lid', '- [ ] Descale it'));
    assert.deepEqual(
      redrawn?.filter((label) => /lid|Descale|Next steps/.test(label)),
      ['Add a lid'],
    );
  });

  it('takes in the row above a list that has changed', async () => {
    const redrawn = await redrawnBy(withSteps('- [ ] Add a lid', '- [ ] Rinse it'));
    assert.ok(redrawn?.includes('Next steps') && !redrawn.includes('Add a lid'));
  });

  it('is whole only when a row at the top comes or goes', async () => {
    assert.equal(await redrawnBy(withSteps()), undefined);
    assert.ok((await redrawnBy({ [TECH]: null }))?.includes('techContext.md'));
  });
});
