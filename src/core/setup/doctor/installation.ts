// What this tool and those that it replaces have installed, against what is there now.
import { AUTO_COMPACT, planShimRetirement, PMB_VERSION_FILE, pmbVersionOf, SHIM } from '../../agents/pmb';
import { indexBy } from '../../base/grouping';
import { message, UserError } from '../../base/message';
import { joinPath, plainPath } from '../../base/paths';
import type { Files } from '../../base/ports';
import { textIn } from '../../base/textIn';
import type { Skipped } from '../../changes/draft';
import { valueAt } from '../../changes/jsonEdits';
import { LEDGER_FILE } from '../packs/ledger';
import { installedPacks, PACKS, type PackTarget } from '../packs/packs';
import { planUpgrade } from '../upgrade';
import { ailment, gathered, type Ailment, type Examination, type Machine } from './examination';

async function driftOf(
  target: PackTarget,
  command: string,
  spell: (path: string) => string,
): Promise<Ailment[]> {
  try {
    const { plan, skipped } = await planUpgrade(target);
    const receipts = (await installedPacks(target.files)).flatMap(({ parts }) =>
      parts.map(({ path }) => path),
    );
    // A file of the user's that was there before ours is no fault.
    const wasOurs = ({ path, cause }: Skipped): boolean =>
      cause !== 'foreign' || receipts.includes(path) || path.includes('/memory-bank-');
    const remedy = message('If that is not meant, delete it and run "{0}".', command);
    return [
      ...plan.changes
        .filter(({ path }) => path !== LEDGER_FILE)
        .map(({ kind, path }) =>
          ailment(
            'warning',
            kind === 'create'
              ? message('This installed file is missing.')
              : message('This is not what the present version writes.'),
            message('Run "{0}".', command),
            spell(path),
          ),
        ),
      ...[...indexBy(skipped.filter(wasOurs), ({ path }) => path).values()].flatMap((same) =>
        same
          .slice(0, 1)
          .map(({ path, cause, note }) =>
            ailment(cause === 'edited' ? 'info' : 'warning', note, remedy, spell(path)),
          ),
      ),
    ];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [ailment('error', error.reason, message('Run "{0}" afterwards.', command))];
  }
}

export const installed: Examination = {
  name: 'installed',
  async run({ target, machine }) {
    const packs = await installedPacks(target.files).catch(() => []);
    const callsTool = PACKS.some(
      ({ name, callsTool }) => callsTool && packs.some(({ pack }) => pack === name),
    );
    const unreachable = ailment(
      'warning',
      message('The hooks and servers of the packs do nothing, since they cannot find this tool.'),
      message('Run "mb add launcher".'),
    );
    return [
      ...(await driftOf(target, 'mb upgrade', (path) => path)),
      ...(callsTool && !machine.isReachable ? [unreachable] : []),
    ];
  },
};

export const pmb: Examination = {
  name: 'pmb',
  async run({ project, machine }) {
    const { files } = project.workspace;
    const version = await pmbVersionOf(files);
    const [own, users] = await Promise.all([
      textIn(files, 'CLAUDE.md'),
      machine.sites[0] && textIn(machine.sites[0].files, '.claude/CLAUDE.md'),
    ]);
    const ailments: Ailment[] = [];
    if (version && !version.isKnown)
      ailments.push(
        ailment(
          'warning',
          version.summary,
          message('Update this tool, or check its results by hand.'),
          PMB_VERSION_FILE,
        ),
      );
    if (await planShimRetirement(files))
      ailments.push(
        ailment(
          'info',
          message('An early personal-memory-bank left this hook.'),
          message('"mb upgrade" offers to retire it.'),
          SHIM,
        ),
      );
    if (version && own?.includes(AUTO_COMPACT) === false && users?.includes(AUTO_COMPACT))
      ailments.push(
        ailment(
          'info',
          message('Your own CLAUDE.md speaks of {0}, and this one does not.', AUTO_COMPACT),
          message('Copy that passage here if teammates should have it.'),
          'CLAUDE.md',
        ),
      );
    return ailments;
  },
};

/** memory-bank-skill lists its files with their hashes, and never checks them. */
async function examineSkill({ root, files }: Machine['sites'][number], home: string): Promise<Ailment[]> {
  const listed = valueAt((await textIn(files, `${home}/skills/memory-bank/.manifest.json`)) ?? '', ['files']);
  const entries = (Array.isArray(listed) ? listed : []) as ({ path?: unknown; sha256?: unknown } | null)[];
  return entries.flatMap((entry) => {
    const [path, prefix] = [plainPath(String(entry?.path)), `${plainPath(root)}/`];
    return path.startsWith(prefix) && files.sha256?.(path.slice(prefix.length)) !== entry?.sha256
      ? [
          ailment(
            'warning',
            message('{0} is missing, or not what memory-bank-skill installed.', String(entry?.path)),
            message('Install that again, or switch with "mb rules --global --agent opencode".'),
          ),
        ]
      : [];
  });
}

async function examineOpenCode(
  files: Files,
  home: string,
  hasOurPlugin: boolean,
  spell: (path: string) => string,
): Promise<Ailment[]> {
  return gathered([joinPath(home, 'opencode.json'), joinPath(home, 'opencode.jsonc')], async (path) => {
    const text = (await textIn(files, path)) ?? '';
    const hasTheirs = JSON.stringify(valueAt(text, ['plugin']) ?? '').includes('memory-bank-skill');
    const hasSkills =
      hasTheirs || (await files.list(`${home}/skills`)).some(({ name }) => name.startsWith('memory-bank'));
    return [
      ...(hasSkills && valueAt(text, ['permission', 'skill']) === 'deny'
        ? [
            ailment(
              'warning',
              message("OpenCode may use no skill, so it cannot use the bank's."),
              message('Set "permission.skill" to "allow" or "ask".'),
              spell(path),
            ),
          ]
        : []),
      ...(hasTheirs && hasOurPlugin
        ? [
            ailment(
              'warning',
              message("memory-bank-skill's plugin and ours both put the bank into each request."),
              message('Remove it from "plugin".'),
              spell(path),
            ),
          ]
        : []),
    ];
  });
}

export const global: Examination = {
  name: 'global',
  run: ({ project, machine }) =>
    gathered(machine.sites, async (site) => {
      const spell = (path: string): string => `${site.root}/${path}`;
      const drift = await driftOf(site, 'mb upgrade --global', spell);
      if (site.user?.config === undefined) return drift;
      const home = joinPath(site.user.config, 'opencode');
      const plugins = await Promise.all([
        site.files.kindOf(`${home}/plugins/memory-bank.js`),
        project.workspace.files.kindOf('.opencode/plugins/memory-bank.js'),
      ]);
      return [
        ...drift,
        ...(await examineSkill(site, home)),
        ...(await examineOpenCode(site.files, home, plugins.includes('file'), spell)),
      ];
    }),
};
