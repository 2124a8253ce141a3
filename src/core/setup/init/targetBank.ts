import type { Bank } from '../../bank/bank';
import { configOf } from '../../bank/config';
import { findBanks } from '../../bank/discovery';
import { CORE_ROLES, defaultFileName, INDEXED_PAGES } from '../../bank/layouts';
import { message, refusal, withRemedy } from '../../base/message';
import { joinPath } from '../../base/paths';
import type { Project } from '../../project/project';

export const NEW_LAYOUTS = ['cline', 'indexed'] as const;

export type NewLayout = (typeof NEW_LAYOUTS)[number];

const DEFAULT_FOLDER = 'memory-bank';

/**
 * The bank of the project as a whole; where there is none, one whose files are all missing.
 * A project's only bank counts wherever it is, since a second one would split the agent's updates.
 */
export async function targetBank(project: Project, layout?: NewLayout): Promise<Bank> {
  const { folder: configured } = await configOf(project);
  const banks = await findBanks(project);
  const existing =
    configured === undefined
      ? banks.find(({ home }) => home === '' || banks.length === 1)
      : banks.find(({ dir }) => [configured, project.workspace.files.realPath?.(configured)].includes(dir));
  if (existing && layout && (layout === 'indexed') !== (existing.layout === 'indexed'))
    throw refusal(
      withRemedy(message('The bank in {0} has another layout.', existing.dir), {
        job: 'migrate',
        advice: `"mb migrate --to ${layout}" converts it.`,
      }),
    );
  if (existing) return existing;

  const dir = configured ?? DEFAULT_FOLDER;
  // Details without their index are an indexed bank that has lost it.
  const isIndexed = layout
    ? layout === 'indexed'
    : (await project.workspace.files.kindOf(joinPath(dir, 'details'))) === 'folder';
  const roles = CORE_ROLES.filter((role) => !isIndexed || (role !== 'brief' && role !== 'product'));
  const missing = roles.map((role) => ({
    role,
    path: joinPath(dir, isIndexed ? INDEXED_PAGES[role] : defaultFileName(role)),
  }));
  return { dir, home: '', layout: isIndexed ? 'indexed' : 'cline', files: [], missing, tokens: 0 };
}
