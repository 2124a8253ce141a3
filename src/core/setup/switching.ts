// What exists for people who come from personal-memory-bank. It always works, and is listed only where it belongs.
import { CONTRACT_FILE } from '../agents/contract/contract';
import { CHECKSUM_FILE, PMB_VERSION_FILE } from '../agents/pmb';
import type { Bank } from '../bank/bank';
import { coreRoleOf, layoutOf } from '../bank/layouts';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { isInstalled } from './packs/inventory';

/** By the name of the command, pack or flag, with the file or packs that show it to be in use in any other project. */
const SIGNS_OF_USE: Record<string, { file?: string; packs?: string[] }> = {
  commit: {},
  contract: { file: CONTRACT_FILE, packs: ['guard', 'commands', 'standards'] },
  'verify-integrity': { file: CHECKSUM_FILE },
  commands: { packs: ['commands'] },
  standards: { packs: ['standards'] },
  '--front-matter': {},
};

/** The only place in which personal-memory-bank keeps a bank. */
const PMB_FOLDER = 'memory-bank';

const DECLARES_AUTHORITY = /^\uFEFF?---\r?\n(?:(?!---).*\r?\n)*?authority:/;

/** For `mb --help`, which has no time to find and parse the banks. */
export async function glanceAtBank(files: Files): Promise<Pick<Bank, 'layout'>> {
  const names = (await files.list(PMB_FOLDER)).map(({ name }) => name);
  const texts = await Promise.all(
    names.filter(coreRoleOf).map((name) => textIn(files, `${PMB_FOLDER}/${name}`)),
  );
  return {
    layout: layoutOf(
      names,
      texts.some((text = '') => DECLARES_AUTHORITY.test(text)),
    ),
  };
}

export const comesFromPmb = async (files: Files, banks: Pick<Bank, 'layout'>[]): Promise<boolean> =>
  banks.some(({ layout }) => layout === 'pmb') || (await files.kindOf(PMB_VERSION_FILE)) !== undefined;

/** The names of the commands, packs and flags that this project's lists leave out. */
export async function unlistedIn(files: Files, banks: Pick<Bank, 'layout'>[]): Promise<string[]> {
  if (await comesFromPmb(files, banks)) return [];
  const unlisted: string[] = [];
  for (const [name, { file, packs = [] }] of Object.entries(SIGNS_OF_USE)) {
    const signs = await Promise.all([
      file && files.kindOf(file),
      ...packs.map((pack) => isInstalled(files, pack)),
    ]);
    if (!signs.some(Boolean)) unlisted.push(name);
  }
  return unlisted;
}
