import { detectAgents, type AgentName } from '../../agents/agents';
import { refuseIfOutOfReach } from '../../bank/absence';
import type { Bank, MissingFile } from '../../bank/bank';
import { findBanks } from '../../bank/discovery';
import { languageFor, LANGUAGES, type Language } from '../../bank/templates/languages';
import { message } from '../../base/message';
import { joinPath } from '../../base/paths';
import type { ChangePlan, FileChange } from '../../changes/plan';
import type { Project } from '../../project/project';
import { planRulesForBank } from '../agentRules';
import { factsOf } from './facts';
import { firstVerdicts, type NewPages } from './firstVerdicts';
import { addFrontMatter, frontMatterFor } from './frontMatter';
import { missingIndexes, newIndexPage } from './indexed';
import { pagesOf, withinBudget } from './pages';
import { withoutStaleLines } from './proofread';
import { targetBank, type NewLayout } from './targetBank';

export interface InitOptions {
  /** The detected agents by default. */
  agents?: AgentName[];
  /** Agents that the user has turned down. A note says so where a rule reaches them all the same. */
  unwanted?: AgentName[];
  language?: Language;
  layout?: NewLayout;
  /** Also gives it to the core files that are there and have none. */
  frontMatter?: boolean;
  /** The path of one missing file, of any bank. Nothing else is written. */
  only?: string;
}

/** Where a folder gets a bank of its own, the ledger is still that of the whole project. */
interface Surroundings {
  whole: Project;
  folder: string;
}

/** Creates what is missing of the bank and its rule files, and the verdicts on what was derived. It changes no text of the bank. */
export async function planInit(
  project: Project,
  options: InitOptions = {},
  { whole, folder }: Surroundings = { whole: project, folder: '' },
): Promise<ChangePlan> {
  const placed = (changes: FileChange[]): FileChange[] =>
    changes.map((change) => ({ ...change, path: joinPath(folder, change.path) }));
  if (options.only !== undefined) {
    const plan = await planOneFile(project, options.only, options.language);
    return { ...plan, changes: placed(plan.changes) };
  }

  const bank = await targetBank(project, options.layout);
  if (bank.files.length === 0) await refuseIfOutOfReach(project);
  const language = options.language ?? (await languageFor(project, bank));
  const written = await newPages(project, bank, bank.missing, language, options.frontMatter);
  const verdicts = await firstVerdicts(whole, written, folder);
  const pages = creationsOf(written);
  if (options.frontMatter) pages.push(...(await addFrontMatter(project, bank)));
  const rules = await planRulesForBank(
    project,
    bank,
    options.agents ?? (await detectAgents(project)),
    // Later commands go by the bank's own language, and would take another one out again.
    bank.files.length > 0 ? await languageFor(project, bank) : language,
    options.unwanted,
  );
  const notes =
    bank.missing.length === 0 ? [message('The memory bank in {0} has all its files.', bank.dir || '.')] : [];
  return {
    title: message('Initialize the memory bank'),
    changes: [...placed([...pages, ...rules.changes]), ...verdicts.changes],
    notes: [...notes, ...rules.notes, ...verdicts.notes],
  };
}

async function planOneFile(project: Project, path: string, language?: Language): Promise<ChangePlan> {
  const title = message('Create {0}', path);
  for (const bank of [...(await findBanks(project)), await targetBank(project)]) {
    const file = bank.missing.find((missing) => missing.path === path);
    if (!file) continue;
    const changes = await planPages(project, bank, [file], language ?? (await languageFor(project, bank)));
    return { title, changes, notes: [] };
  }
  return { title, changes: [], notes: [message('{0} is not missing from a memory bank.', path)] };
}

const creationsOf = ({ pages }: NewPages): FileChange[] => pages.map((page) => ({ kind: 'create', ...page }));

export const planPages = async (...wanted: Parameters<typeof newPages>): Promise<FileChange[]> =>
  creationsOf(await newPages(...wanted));

async function newPages(
  project: Project,
  bank: Bank,
  wanted: MissingFile[],
  language: Language,
  frontMatter = bank.layout === 'pmb',
): Promise<NewPages> {
  const kinds = await Promise.all(wanted.map(({ path }) => project.workspace.files.kindOf(path)));
  const missing = wanted.filter((_file, index) => kinds[index] === undefined);
  if (missing.length === 0) return { bank, pages: [], facts: [] };

  const templates = LANGUAGES[language];
  const found = await factsOf(project, bank, templates);
  const checked = await withoutStaleLines(project, bank, pagesOf(missing, templates, found), found);
  const facts = withinBudget(templates, checked);
  const headers = frontMatter
    ? await Promise.all(missing.map((file) => frontMatterFor(project, file, project.workspace.today)))
    : [];
  const pages = pagesOf(missing, templates, facts).map((page, at) => {
    const role = missing[at]?.role ?? 'active';
    const text = bank.layout === 'indexed' && role === 'active' ? newIndexPage(templates, facts) : page.text;
    return { path: page.path, text: (headers[at] ?? '') + text };
  });
  const isNewIndex = bank.layout === 'indexed' && missing.some(({ role }) => role === 'active');
  const indexes = isNewIndex ? await missingIndexes(project.workspace.files, bank.dir, templates) : [];
  return { bank, pages: [...pages, ...indexes], facts: Object.values(facts).flat() };
}
