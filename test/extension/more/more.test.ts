import assert from 'node:assert/strict';
import manifest from '../../../package.json';
import { CONTRACT_FILE } from '../../../src/core/agents/contract/contract';
import { groupsOf } from '../../../src/extension/more/items';
import { situationOf } from '../../../src/extension/more/situation';
import { contextsOf } from '../../../src/extension/state/contexts';
import type { WindowState } from '../../../src/extension/state/state';
import { CODE, PROGRESS, RENAME, trueProject } from '../../editor/projects';
import { mb } from '../../support/cli';
import { pmbProject } from '../../support/otherTools';
import { RELEASED_COMMANDS } from '../../support/releasedCommands';
import { Repository } from '../../support/repository';
import { windowOn } from '../window';

const { commands, menus } = manifest.contributes;
const ids = commands.map(({ command }) => command);
const nameOf = (id: string) => id.replace('memoryBank.', '');
const FOR_SWITCHERS = ['showStatus', 'commit', 'verifyIntegrity', 'contract'];

async function offeredIn(
  state: WindowState,
  needsTrust: (name: string) => boolean = () => true,
  hasGlobalRules = false,
) {
  const groups = groupsOf(
    manifest,
    await situationOf(state, { hasOpenFile: true, hasLauncher: false, hasGlobalRules }),
    needsTrust,
  );
  return groups.flatMap(({ items }) => items.map(({ command }) => nameOf(command)));
}

const offeredOn = async (...projects: Repository[]) =>
  offeredIn(await windowOn(...projects.map(({ root }) => root)));

describe('the commands in sight', () => {
  it('are a dozen in the palette, and six and three icons in the view', () => {
    const hidden = menus.commandPalette.filter(({ when }) => when === 'false');
    const icons = menus['view/title'].filter(({ group }) => group.startsWith('navigation'));
    assert.ok(ids.length - hidden.length <= 12);
    assert.ok(icons.length <= 3);
    assert.ok(menus['view/title'].length - icons.length <= 6);
  });

  it('leave every released one in the manifest, for key bindings', () => {
    assert.deepEqual(
      RELEASED_COMMANDS.filter((id) => !ids.includes(id)),
      [],
    );
  });

  it('follow the state of the window', async () => {
    const contextsOn = async ({ root }: Repository) => contextsOf(await windowOn(root));
    assert.deepEqual(await contextsOn(new Repository(CODE)), {
      state: 'none',
      hasFindings: false,
      lacksBank: true,
      canUndo: false,
    });
    assert.deepEqual(
      await contextsOn(trueProject({ '.clinerules/bank.md': 'Read memory-bank/ before each task.\n' })),
      { state: 'found', hasFindings: false, lacksBank: false, canUndo: false },
    );
    assert.ok((await contextsOn(trueProject(RENAME))).hasFindings);
    assert.ok((await contextsOn(trueProject({ [PROGRESS]: null }))).lacksBank);
  });
});

describe('More…', () => {
  it('leads to each command that is not the button of a row', async () => {
    const project = pmbProject();
    project.write({ 'memory-bank/techContext.md': '# Tech\n\nSee [the lid](lid.md).\n' });
    await mb(project.root, 'add', 'standards');
    const offered = await offeredIn(await windowOn(project.root), undefined, true);
    const ofRows = menus['view/item/context'].map(({ command }) => command);
    assert.deepEqual(
      ids.filter((id) => !offered.includes(nameOf(id)) && !ofRows.includes(id)),
      ['memoryBank.more'],
    );
    assert.deepEqual(
      offered.filter((name) => !ids.includes(`memoryBank.${name}`)),
      [],
    );
  });

  it('offers a project without notes only what starts them', async () => {
    assert.deepEqual(await offeredOn(new Repository(CODE)), [
      'initialize',
      'initializeWithOptions',
      'copyInstructions',
      'refresh',
      'showLog',
    ]);
  });

  it('offers Undo only while there is a change to take back', async () => {
    const project = trueProject(RENAME);
    const offersUndo = async () => (await offeredOn(project)).includes('undo');
    assert.equal(await offersUndo(), false);
    await mb(project.root, 'check', '--fix');
    assert.equal(await offersUndo(), true);
    await mb(project.root, 'undo');
    assert.equal(await offersUndo(), false);
  });

  it('offers instruction files their checks, and nothing that needs a bank', async () => {
    const offered = await offeredOn(new Repository({ ...CODE, 'AGENTS.md': 'Run `npm test` first.\n' }));
    assert.deepEqual(
      ['initialize', 'verify', 'addPack', 'update', 'compact', 'search'].filter((name) =>
        offered.includes(name),
      ),
      ['initialize', 'verify', 'addPack'],
    );
  });

  it("keeps personal-memory-bank's commands to its projects, and to where they are in use", async () => {
    const theirsOn = async (...projects: Repository[]) =>
      (await offeredOn(...projects)).filter((name) => FOR_SWITCHERS.includes(name));
    assert.deepEqual(await theirsOn(trueProject()), []);
    assert.deepEqual(await theirsOn(pmbProject()), FOR_SWITCHERS);
    const unmarked = pmbProject();
    unmarked.write({ '.pmb-version': null });
    assert.deepEqual(await theirsOn(trueProject(), unmarked), FOR_SWITCHERS);
    assert.deepEqual(await theirsOn(trueProject({ '.pmb-checksums': '' })), ['verifyIntegrity']);
    assert.deepEqual(await theirsOn(trueProject({ [CONTRACT_FILE]: '{}' })), ['contract']);
  });

  it('leaves out what Restricted Mode would refuse', async () => {
    const state = { ...(await windowOn(trueProject().root)), isTrusted: false };
    assert.deepEqual(await offeredIn(state, (name) => name !== 'search'), ['search']);
  });

  it('takes the titles that the editor has translated', async () => {
    const title = { value: 'ログを表示', original: 'Show Log' };
    const translated = { contributes: { commands: [{ command: 'memoryBank.showLog', title }] } };
    const [{ items }] = groupsOf(
      translated,
      await situationOf(await windowOn(), { hasOpenFile: false, hasLauncher: false }),
      () => false,
    );
    assert.deepEqual(
      items.map(({ label }) => label),
      [title.value],
    );
  });
});
