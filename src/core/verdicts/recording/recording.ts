import { findPages, hasPages, pageSetsOf } from '../../agents/pages/pages';
import { noBankError } from '../../bank/absence';
import { message, UserError } from '../../base/message';
import { asRow } from '../../base/quoting/fencing';
import type { ChangePlan } from '../../changes/plan';
import { isTable } from '../../project/manifests/formats/data';
import type { Project } from '../../project/project';
import { absenceOf, holdersOf } from '../evidence/absence';
import { admissibleIn } from '../evidence/admissible';
import { ledgerChanges } from '../ledger/addition';
import { ledgerOf } from '../ledger/ledger';
import { isListedAsBuilt } from '../statements/current';
import { statementsOf } from '../statements/statements';
import type { Citation, StatementVerdict } from '../verdict';
import { verdictsOfAnswer } from './answer';
import { checkedCitation, type Citing } from './citing';
import { Objection } from './objection';
import { idOf, readVerdict } from './reading';

export interface Refusal {
  id: string;
  /** For the agent, so in English. */
  reason: string;
}

export interface Recording {
  plan: ChangePlan;
  accepted: StatementVerdict[];
  refused: Refusal[];
  /** How many of those accepted stay on this machine. */
  local: number;
}

const absentNamesOf = ({ evidence = [] }: StatementVerdict): string[] =>
  evidence.flatMap((citation) => ('absent' in citation ? [citation.absent] : []));

/** One search serves all the verdicts. */
async function objectionsToAbsence(
  { project, isAdmissible }: Pick<Citing, 'project' | 'isAdmissible'>,
  verdicts: StatementVerdict[],
): Promise<(verdict: StatementVerdict) => Objection | undefined> {
  const absences = await absenceOf(project, verdicts.flatMap(absentNamesOf), isAdmissible);
  const present = [...absences].flatMap(([name, { is }]) => (is === 'present' ? [name] : []));
  const holders = await holdersOf(project, present);
  return (verdict) => {
    const name = absentNamesOf(verdict).find((each) => absences.get(each)?.is !== 'absent');
    const absence = name === undefined ? undefined : absences.get(name);
    if (name === undefined || !absence) return undefined;
    if (absence.is !== 'present') return new Objection('unsearchable', { name });
    return new Objection('present', { name, path: absence.bearer ?? holders(name).slice(0, 3).join(', ') });
  };
}

/** Keeps the verdicts of an agent's answer that stand up, and says why each other does not. A broken answer is thrown out whole. */
export async function planRecording(
  project: Project,
  answer: string,
  { now, pathOf }: { now: Date; pathOf: Citing['pathOf'] },
): Promise<Recording> {
  const given = verdictsOfAnswer(answer);
  const [pages, ledger] = await Promise.all([findPages(project), ledgerOf(project)]);
  if (!hasPages(pages)) throw await noBankError(project);
  const isAdmissible = await admissibleIn(project, pages.banks);
  const known = new Map(
    pageSetsOf(pages)
      .flatMap(statementsOf)
      .map((statement) => [statement.id, statement]),
  );

  async function checked(each: unknown): Promise<StatementVerdict> {
    const statement = known.get(idOf(each));
    if (!isTable(each) || !statement) throw new Objection('unknownId');
    if (ledger.verdicts.get(statement.id)?.verdict === 'confirmed') throw new Objection('confirmed');
    const verdict = readVerdict(each);
    if (['done', 'open'].includes(verdict.verdict) && isListedAsBuilt(statement.block))
      throw new Objection('notOpen', { verdict: verdict.verdict });
    const evidence: Citation[] = [];
    for (const citation of verdict.evidence ?? [])
      evidence.push(await checkedCitation(citation, { project, isAdmissible, pathOf, statement }));
    return evidence.length > 0 ? { ...verdict, evidence } : verdict;
  }

  const refused: Refusal[] = [];
  const sound = new Map<string, StatementVerdict>();
  for (const [at, each] of given.entries()) {
    try {
      sound.set(idOf(each), await checked(each));
    } catch (error) {
      if (!(error instanceof Objection)) throw error;
      refused.push({ id: asRow(idOf(each)).slice(0, 40) || `#${at + 1}`, reason: error.message });
    }
  }
  const objectionTo = await objectionsToAbsence({ project, isAdmissible }, [...sound.values()]);
  const accepted: StatementVerdict[] = [];
  for (const verdict of sound.values()) {
    const objection = objectionTo(verdict);
    if (objection) refused.push({ id: verdict.id, reason: objection.message });
    else accepted.push(verdict);
  }
  const { changes, notes, local } = await ledgerChanges(project, pages, accepted, now);
  return { plan: { title: message('Record verdicts'), changes, notes }, accepted, refused, local };
}

/** The user's "This is right". It lasts until the statement is reworded. */
export async function planConfirmation(project: Project, ids: string[], now: Date): Promise<ChangePlan> {
  const pages = await findPages(project);
  const known = new Set(
    pageSetsOf(pages)
      .flatMap(statementsOf)
      .map(({ id }) => id),
  );
  if (!ids.every((id) => known.has(id)))
    throw new UserError(message('That statement is no longer in the bank, so nothing was recorded.'));
  const verdicts = [...new Set(ids)].map((id): StatementVerdict => ({ id, verdict: 'confirmed' }));
  const { changes, notes } = await ledgerChanges(project, pages, verdicts, now);
  return { title: message('This is right'), changes, notes };
}
