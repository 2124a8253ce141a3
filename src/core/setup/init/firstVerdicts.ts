import { findPages } from '../../agents/pages/pages';
import type { Bank, BankFile } from '../../bank/bank';
import { joinPath } from '../../base/paths';
import { mayHoldSecret } from '../../base/secrets/possibleSecrets';
import type { Changes } from '../../changes/plan';
import { parseDocument } from '../../markdown/parse';
import type { Project } from '../../project/project';
import { admissibleIn } from '../../verdicts/evidence/admissible';
import { ledgerChanges } from '../../verdicts/ledger/addition';
import type { Entry } from '../../verdicts/ledger/format';
import { ledgerOf } from '../../verdicts/ledger/ledger';
import { checkedCitation, type Citing } from '../../verdicts/recording/citing';
import { Objection } from '../../verdicts/recording/objection';
import { statementsOf } from '../../verdicts/statements/statements';
import { hasQuote, LIMITS, type Citation, type StatementVerdict } from '../../verdicts/verdict';
import type { Fact } from './fact';
import type { Page } from './pages';

export interface NewPages {
  /** As it was without them. */
  bank: Bank;
  pages: Page[];
  facts: Fact[];
}

/** `"jsonwebtoken": "^9.0.2"` sets no token. */
const ONLY_A_VERSION = /^"?[\w@/.-]+"?\s*[:=<>~]+\s*"?[\^~<>=]*\d{1,4}(?:\.\d{1,4}){0,3}"?,?$/;

const CHECKSUM = /[+@]sha\d+[.:][\da-f]+/;

const isSuspect = (quote: string): boolean =>
  !ONLY_A_VERSION.test(quote) && mayHoldSecret(quote.replace(CHECKSUM, ''));

/** As the project will find it. The id of a statement rests on its page's home, and on the pages beside it. */
function bankAfter({ bank, pages }: NewPages, folder: string): Bank {
  const home = joinPath(folder, bank.home);
  const added = pages.flatMap(({ path, text }): BankFile[] => {
    const role = bank.missing.find((file) => file.path === path)?.role;
    return role ? [{ path, role, home, document: parseDocument(text), tokens: 0, core: true }] : [];
  });
  const files = [...bank.files, ...added].map((file) => ({
    ...file,
    home,
    path: joinPath(folder, file.path),
  }));
  return { ...bank, dir: joinPath(folder, bank.dir), home, files, missing: [] };
}

/** Ours pass the checks that an agent's do, so a quote that is trivial or holds a secret leaves its line due. */
async function checked(
  evidence: Citation[],
  folder: string,
  citing: Citing,
): Promise<Citation[] | undefined> {
  // Nobody chose these quotes, so a mere suspicion keeps them out.
  if (evidence.filter(hasQuote).some(({ quote }) => isSuspect(quote))) return undefined;
  const citations: Citation[] = [];
  try {
    for (const each of evidence)
      citations.push(
        await checkedCitation('path' in each ? { ...each, path: joinPath(folder, each.path) } : each, citing),
      );
  } catch (error) {
    if (error instanceof Objection) return undefined;
    throw error;
  }
  return citations.length > 0 && citations.length <= LIMITS.citations ? citations : undefined;
}

/** Those made here are dated at the very start of their day. */
export const isFirstVerdict = ({ time }: Entry): boolean => time.endsWith('T00:00:00.000Z');

/** Records that the derived lines of new pages hold. Their paths start in `folder` of the project. */
export async function firstVerdicts(project: Project, written: NewPages, folder: string): Promise<Changes> {
  if (written.pages.length === 0) return { changes: [], notes: [] };
  const derived = new Map(written.facts.map(({ text, evidence }) => [text, evidence]));
  const bank = bankAfter(written, folder);
  const [found, ledger] = await Promise.all([findPages(project), ledgerOf(project)]);
  const banks = [...found.banks.filter(({ dir }) => dir !== bank.dir), bank];
  const isAdmissible = await admissibleIn(project, banks);
  const isNew = new Set(written.pages.map(({ path }) => joinPath(folder, path)));

  const verdicts = new Map<string, StatementVerdict>();
  for (const statement of statementsOf(bank)) {
    const { id, page, text } = statement;
    const given = isNew.has(page.path) ? derived.get(`- ${text}`) : undefined;
    // Whoever has judged these words before has seen more than a manifest.
    if (!given || (ledger.verdicts.get(id)?.verdict ?? 'holds') !== 'holds') continue;
    const evidence = await checked(given, folder, {
      project,
      isAdmissible,
      statement,
      pathOf: (path) => path,
    });
    if (evidence) verdicts.set(id, { id, verdict: 'holds', evidence });
  }
  // With the start of the day for its time, the plan is the same in a dry run and in the run after it.
  const now = new Date(project.workspace.today);
  const { changes, notes } = await ledgerChanges(project, { ...found, banks }, [...verdicts.values()], now);
  return { changes: changes.filter(({ kind }) => kind === 'create'), notes };
}
