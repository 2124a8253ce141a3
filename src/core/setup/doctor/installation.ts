// What this tool and those that it replaces have installed, against what is there now.
import { AUTO_COMPACT, planShimRetirement, PMB_VERSION_FILE, pmbVersionOf, SHIM } from '../../agents/pmb';
import { indexBy } from '../../base/grouping';
import { message, remedy, UserError, withRemedy } from '../../base/message';
import { joinPath, plainPath } from '../../base/paths';
import type { Remedy } from '../../base/remedy';
import { textIn } from '../../base/textIn';
import type { Skipped } from '../../changes/draft';
import { valueAt } from '../../changes/jsonEdits';
import { isInventoryFile } from '../packs/inventory';
import { driverOf, MERGE_PACK } from '../packs/merge';
import { installedPacks, isToolCalled, type PackTarget } from '../packs/packs';
import { planUpgrade } from '../upgrade';
import { ailment, type Ailment, type Examination, type Machine } from './examination';

async function* driftOf(
  target: PackTarget,
  upgrading: Remedy,
  spell: (path: string) => string,
): AsyncIterable<Ailment> {
  try {
    const { plan, skipped } = await planUpgrade(target);
    const receipts = (await installedPacks(target.files)).flatMap(({ parts }) =>
      parts.map(({ path }) => path),
    );
    // A file of the user's that was there before ours is no fault.
    const wasOurs = ({ path, cause }: Skipped): boolean =>
      cause !== 'foreign' || receipts.includes(path) || path.includes('/memory-bank-');
    const renewing = withRemedy(
      message('If that is not meant, delete it, and an upgrade writes it anew.'),
      upgrading,
    );
    for (const { kind, path } of plan.changes.filter(({ path }) => !isInventoryFile(path))) {
      const reason =
        kind === 'create'
          ? message('This installed file is missing.')
          : message('This is not what the present version writes.');
      yield ailment('warning', reason, remedy(upgrading), spell(path));
    }
    for (const [path, [first]] of indexBy(skipped.filter(wasOurs), ({ path }) => path))
      if (first)
        yield ailment(first.cause === 'edited' ? 'info' : 'warning', first.note, renewing, spell(path));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    yield ailment('error', error.reason, withRemedy(message('Mend that, and then upgrade.'), upgrading));
  }
}

export const installed: Examination = {
  name: 'installed',
  async *run({ project, target, machine }) {
    const packs = await installedPacks(target.files).catch(() => []);
    yield* driftOf(target, { job: 'upgrade', advice: 'Run "mb upgrade".' }, (path) => path);
    if (packs.some(({ pack }) => pack === MERGE_PACK) && (await project.git()) && !(await driverOf(project)))
      yield ailment(
        'warning',
        message('Git merges bank pages by line here, since this clone has no merge driver.'),
        remedy({ job: 'addPack', advice: 'Run "mb add merge".', pack: MERGE_PACK }),
      );
    if (!machine.isReachable && (await isToolCalled(target.files)))
      yield ailment(
        'warning',
        message('The hooks and servers of the add-ons do nothing, since they cannot find this tool.'),
        remedy({ job: 'addLauncher', advice: 'Run "mb add launcher".' }),
      );
  },
};

export const pmb: Examination = {
  name: 'pmb',
  async *run({ project, machine }) {
    const { files } = project.workspace;
    const version = await pmbVersionOf(files);
    const [own, users] = await Promise.all([
      textIn(files, 'CLAUDE.md'),
      machine.sites[0] && textIn(machine.sites[0].files, '.claude/CLAUDE.md'),
    ]);
    if (version && !version.isKnown)
      yield ailment(
        'warning',
        version.summary,
        message('Update this tool, or check its results by hand.'),
        PMB_VERSION_FILE,
      );
    if (await planShimRetirement(files))
      yield ailment(
        'info',
        message('An early personal-memory-bank left this hook.'),
        remedy({ job: 'upgrade', advice: '"mb upgrade" offers to retire it.' }),
        SHIM,
      );
    if (version && own?.includes(AUTO_COMPACT) === false && users?.includes(AUTO_COMPACT))
      yield ailment(
        'info',
        message('Your own CLAUDE.md speaks of {0}, and this one does not.', AUTO_COMPACT),
        message('Copy that passage here if teammates should have it.'),
        'CLAUDE.md',
      );
  },
};

/** memory-bank-skill lists its files with their hashes, and never checks them. */
async function* examineSkill(
  { root, files }: Machine['sites'][number],
  home: string,
): AsyncIterable<Ailment> {
  const listed = valueAt((await textIn(files, `${home}/skills/memory-bank/.manifest.json`)) ?? '', ['files']);
  for (const entry of (Array.isArray(listed) ? listed : []) as ({
    path?: unknown;
    sha256?: unknown;
  } | null)[]) {
    const [path, prefix] = [plainPath(String(entry?.path)), `${plainPath(root)}/`];
    if (path.startsWith(prefix) && files.sha256?.(path.slice(prefix.length)) !== entry?.sha256)
      yield ailment(
        'warning',
        message('{0} is missing, or not what memory-bank-skill installed.', String(entry?.path)),
        message('Install that again, or switch with "mb rules --global --agent opencode".'),
      );
  }
}

async function* examineOpenCode(
  { root, files }: Machine['sites'][number],
  home: string,
  hasOurPlugin: boolean,
): AsyncIterable<Ailment> {
  for (const path of [joinPath(home, 'opencode.json'), joinPath(home, 'opencode.jsonc')]) {
    const text = (await textIn(files, path)) ?? '';
    const hasTheirs = JSON.stringify(valueAt(text, ['plugin']) ?? '').includes('memory-bank-skill');
    const hasSkills =
      hasTheirs || (await files.list(`${home}/skills`)).some(({ name }) => name.startsWith('memory-bank'));
    if (hasSkills && valueAt(text, ['permission', 'skill']) === 'deny')
      yield ailment(
        'warning',
        message("OpenCode may use no skill, so it cannot use the bank's."),
        message('Set "permission.skill" to "allow" or "ask".'),
        `${root}/${path}`,
      );
    if (hasTheirs && hasOurPlugin)
      yield ailment(
        'warning',
        message("memory-bank-skill's plugin and ours both put the bank into each request."),
        message('Remove it from "plugin".'),
        `${root}/${path}`,
      );
  }
}

export const global: Examination = {
  name: 'global',
  async *run({ project, machine }) {
    for (const site of machine.sites) {
      const upgrading: Remedy = { job: 'upgradeGlobal', advice: 'Run "mb upgrade --global".' };
      yield* driftOf(site, upgrading, (path) => `${site.root}/${path}`);
      if (site.user?.config === undefined) continue;
      const home = joinPath(site.user.config, 'opencode');
      const plugins = await Promise.all([
        site.files.kindOf(`${home}/plugins/memory-bank.js`),
        project.workspace.files.kindOf('.opencode/plugins/memory-bank.js'),
      ]);
      yield* examineSkill(site, home);
      yield* examineOpenCode(site, home, plugins.includes('file'));
    }
  },
};
