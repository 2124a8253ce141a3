import { budgetOf, type Budget } from '../../agents/budget/budget';
import { budgetedSetsOf, hasPages } from '../../agents/pages/pages';
import { bankOutOfReach, INITIALIZING } from '../../bank/absence';
import { isBank } from '../../bank/bank';
import type { Severity } from '../../bank/config';
import { message, remedy, UserError } from '../../base/message';
import { checkProject, type Report } from '../../check/check';
import { RULES } from '../../check/rules/rules';
import { lossesOf } from '../../losses/losses';
import { adviseUndo, describeInterruption, interruptionOf } from '../../project/interruption';
import type { PackTarget } from '../packs/packs';
import { decisions } from './decisions';
import { ailment, type Ailment, type Examination, type Machine, type Patient } from './examination';
import { gitHooks, hookLog, hooks } from './hooks';
import { global, installed, pmb } from './installation';
import { reviews } from './reviews';
import { ruleFiles, specs, standards } from './ruleTexts';
import { sizes } from './sizes';
import { steps } from './steps';
import { contract, git, handoff, integrity } from './workingCopy';

const bank: Examination = {
  name: 'bank',
  async *run({ project, report }) {
    if (report.banks.length > 0) return;
    const interruption = await interruptionOf(project);
    const noBank = message('There is no memory bank here.');
    const outOfReach = await bankOutOfReach(project);
    if (interruption) yield ailment('error', describeInterruption(interruption), adviseUndo());
    else if (outOfReach) yield ailment('error', noBank, outOfReach);
    else if ((await lossesOf(project)).length > 0)
      yield ailment(
        'error',
        noBank,
        remedy({ job: 'history', advice: '"mb history" shows what can be restored.' }),
      );
    else if (!hasPages(report)) yield ailment('error', noBank, remedy(INITIALIZING));
  },
};

const EXAMINATIONS = [
  bank,
  git,
  sizes,
  reviews,
  decisions,
  steps,
  integrity,
  handoff,
  contract,
  hooks,
  gitHooks,
  hookLog,
  installed,
  standards,
  ruleFiles,
  specs,
  pmb,
  global,
];

/** What each task starts with. */
export interface Startup extends Budget {
  /** Absent where there is no bank. */
  dir?: string;
  /** Those of its files that are past their staleness threshold. */
  stale: string[];
}

export interface Diagnosis {
  report: Report;
  checks: { name: string; ailments: Ailment[] }[];
  startup: Startup[];
}

export const severitiesOf = ({ report, checks }: Diagnosis): Severity[] =>
  [...report.findings, ...checks.flatMap(({ ailments }) => ailments)].map(({ severity }) => severity);

async function startupOf({ project, report }: Patient): Promise<Startup[]> {
  const isStale = (path: string): boolean =>
    report.findings.some(
      ({ file, rule, severity }) => file === path && rule === 'review-overdue' && severity !== 'info',
    );
  return Promise.all(
    budgetedSetsOf(report).map(async (each) => {
      const budget = await budgetOf(project, each);
      return {
        ...budget,
        dir: isBank(each) ? each.dir : undefined,
        stale: budget.parts.map(({ path }) => path).filter(isStale),
      };
    }),
  );
}

async function ailmentsOf(examination: Examination, patient: Patient): Promise<Ailment[]> {
  try {
    const ailments: Ailment[] = [];
    for await (const found of examination.run(patient)) ailments.push(found);
    return ailments;
  } catch (error) {
    const failure = message('This check failed: {0}', String(error));
    return [ailment('error', failure, message('Report it as a fault of this tool.'))];
  }
}

/** `only` names checks and rules. That there is something to check is always checked. It changes nothing. */
export async function diagnose(
  target: PackTarget & Pick<Patient, 'project'>,
  machine: Machine,
  only?: string[],
): Promise<Diagnosis> {
  const unknown = only?.find((wanted) => ![...EXAMINATIONS, ...RULES].some(({ name }) => name === wanted));
  if (unknown !== undefined)
    throw new UserError(
      message(
        '"{0}" is neither a rule nor one of {1}.',
        unknown,
        EXAMINATIONS.map(({ name }) => name).join(', '),
      ),
    );
  const isWanted = (name: string): boolean => only?.includes(name) ?? true;
  const patient = { project: target.project, target, machine, report: await checkProject(target.project) };
  const checks = EXAMINATIONS.filter((each) => each === bank || isWanted(each.name)).map(async (each) => ({
    name: each.name,
    ailments: await ailmentsOf(each, patient),
  }));
  return {
    report: { ...patient.report, findings: patient.report.findings.filter(({ rule }) => isWanted(rule)) },
    checks: await Promise.all(checks),
    startup: isWanted('sizes') ? await startupOf(patient) : [],
  };
}
