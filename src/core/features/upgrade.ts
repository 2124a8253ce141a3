import { AGENTS, agentsForUser } from '../agents/agents';
import { refreshSkills } from '../agents/skills';
import { Draft, textIn, type Skipped } from '../changes/draft';
import type { ChangePlan, FileChange } from '../changes/plan';
import { isLaterVersion } from '../changes/stamp';
import { message, type Message } from '../message';
import type { Files } from '../ports';
import { refreshRules } from './agentRules';
import { targetBank } from './init/targetBank';
import { refreshPacks, type PackTarget } from './packs';

export const PMB_VERSION_FILE = '.pmb-version';

/** The last release of personal-memory-bank whose formats we have read. */
const KNOWN_PMB = '1.2.1';

const SHIM = '.git/hooks/pre-push';

export interface Upgrade {
  plan: ChangePlan;
  /** How each file that the user has edited differs from a fresh one. It is only shown. */
  withheld: FileChange[];
  skipped: Skipped[];
}

/** Undefined for a project that personal-memory-bank did not set up. */
export async function pmbVersionOf(
  files: Files,
): Promise<{ isKnown: boolean; summary: Message } | undefined> {
  const text = await textIn(files, PMB_VERSION_FILE);
  if (text === undefined) return undefined;
  const version = /^v?(\d+(?:\.\d+){0,2})\S{0,20}$/.exec(text.trim())?.[1];
  if (!version) return { isKnown: false, summary: message('{0} holds no version.', PMB_VERSION_FILE) };
  return isLaterVersion(version, KNOWN_PMB)
    ? {
        isKnown: false,
        summary: message(
          'personal-memory-bank {0} set this project up. That is newer than {1}, whose formats this tool knows.',
          version,
          KNOWN_PMB,
        ),
      }
    : {
        isKnown: true,
        summary: message('personal-memory-bank {0} set this project up. Its files are left alone.', version),
      };
}

/** Refreshes all that we generated and nobody has edited, and restores what a pack lacks. It installs nothing new. */
export async function planUpgrade(target: PackTarget): Promise<Upgrade> {
  const { files, project, user } = target;
  const draft = new Draft(files);
  await refreshPacks(draft, target);
  const bank = project && (await targetBank(project));
  if (bank) await refreshRules(draft, project, bank);
  await refreshSkills(draft, user ? agentsForUser(user) : AGENTS, bank?.dir);
  const withheld = [...new Map(draft.withheld.map((change) => [change.path, change])).values()];
  return {
    plan: { title: message('Upgrade the generated files'), ...draft.changes() },
    withheld,
    skipped: draft.skipped,
  };
}

/** An early personal-memory-bank put this hook into git's own folder. It is renamed, since someone may have added to it. */
export async function planShimRetirement(files: Files): Promise<ChangePlan | undefined> {
  const [text, retired] = [await textIn(files, SHIM), `${SHIM}.retired`];
  if (!text?.includes('pre-push-check') || (await files.kindOf(retired))) return undefined;
  return {
    title: message("Retire personal-memory-bank's old pre-push hook"),
    changes: [
      { kind: 'create', path: retired, text },
      { kind: 'delete', path: SHIM, expected: text },
    ],
    notes: [message('The git-hooks pack checks a push in its place.')],
  };
}
