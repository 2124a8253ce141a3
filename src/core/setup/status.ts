// The signals of `mb status`, which are five in a project from personal-memory-bank, and what needs attention.
import { contractState } from '../agents/contract/contracts';
import { writtenFilesOf } from '../agents/pages/pages';
import { STUB } from '../agents/stub';
import { bankOutOfReach, INITIALIZING } from '../bank/absence';
import { daysOf, reviewedOn } from '../bank/authority';
import { corePagesOf, type Bank } from '../bank/bank';
import { HANDOFF_FILE } from '../bank/layouts';
import { daysBetween } from '../base/dates';
import { message, remedy, withRemedy, type Message } from '../base/message';
import { baseName } from '../base/paths';
import type { Report } from '../check/check';
import { lossesOf } from '../losses/losses';
import { frontMatterText } from '../markdown/frontMatter';
import { adviseUndo, describeInterruption, interruptionOf } from '../project/interruption';
import type { Project } from '../project/project';
import { missingStandards } from './doctor/ruleTexts';
import { CONTRACT_REMEDIES, WAITING_HANDOFF } from './doctor/workingCopy';
import { isToolCalled } from './packs/packs';
import { comesFromPmb } from './switching';

/** For a personal-memory-bank page that sets no threshold. */
const USUAL_DAYS = 7;

export interface Signal {
  /** `unused` is for an optional part that the project does without. */
  state: 'good' | 'bad' | 'unused';
  summary: Message;
  remedy?: Message;
}

export interface Status {
  signals: Signal[];
  attention: Message[];
}

const good = (summary: Message): Signal => ({ state: 'good', summary });
const bad = (summary: Message, remedy: Message): Signal => ({ state: 'bad', summary, remedy });

function filesSignal({ missing }: Bank): Signal {
  return missing.length === 0
    ? good(message('It has all its core files.'))
    : bad(
        message('It lacks {0}.', missing.map(({ path }) => baseName(path)).join(', ')),
        remedy({ job: 'initialize', advice: '"mb init" creates what is missing.' }),
      );
}

function freshnessSignal(project: Project, report: Report, bank: Bank): Signal {
  const page = corePagesOf(bank).find(({ role }) => role === 'active');
  const reviewed = page && reviewedOn(page.document, report.reviews[page.path]?.date);
  const updating = remedy({ job: 'update', advice: '"mb update" brings it up to date.' });
  if (!reviewed) {
    const summary = message('The age of the active context is not known.');
    return bank.layout === 'pmb' ? bad(summary, updating) : { state: 'unused', summary };
  }
  const age = Math.max(0, daysBetween(reviewed, project.workspace.today));
  const limit = daysOf(
    frontMatterText(page.document.frontMatter, 'staleness-threshold') ??
      (bank.layout === 'pmb' ? String(USUAL_DAYS) : 'never'),
  );
  if (age > limit)
    return bad(message('The active context is {0} days old, and may be {1}.', age, limit), updating);
  return report.findings.some(({ rule, file }) => rule === 'behind-code' && file === page.path)
    ? bad(message('The code has moved on since the active context was reviewed on {0}.', reviewed), updating)
    : good(message('The active context was reviewed on {0}.', reviewed));
}

async function bankSignals(project: Project, report: Report): Promise<Signal[]> {
  const [[bank], interruption] = [report.banks, await interruptionOf(project)];
  if (interruption) return [bad(describeInterruption(interruption), adviseUndo())];
  const { length } = writtenFilesOf(report.instructions);
  if (!bank) {
    const outOfReach = await bankOutOfReach(project);
    if (outOfReach) return [bad(message('There is no memory bank here.'), outOfReach)];
    const summary = message('There is no memory bank here.');
    const creating = remedy(INITIALIZING);
    if (length === 0 || (await lossesOf(project)).length > 0) return [bad(summary, creating)];
    return [
      good(message('Instruction files: {0}.', length)),
      { state: 'unused', summary: message('{0} {1}', summary, creating) },
    ];
  }
  return [
    good(message('The memory bank is in {0}.', bank.dir || '.')),
    filesSignal(bank),
    freshnessSignal(project, report, bank),
  ];
}

async function standardsSignal(project: Project): Promise<Signal> {
  const missing = await missingStandards(project);
  if (!missing) return { state: 'unused', summary: message('The project uses no standards.') };
  return missing.length === 0
    ? good(message('The standards are there.'))
    : bad(
        message('It lacks {0}.', missing.join(', ')),
        remedy({ job: 'addPack', advice: '"mb add standards" writes it.', pack: 'standards' }),
      );
}

async function contractSignal(project: Project): Promise<Signal> {
  const { state, summary } = await contractState(project.workspace.files, Date.now());
  const remedy = CONTRACT_REMEDIES[state];
  if (remedy) return bad(summary, remedy);
  return { state: state === 'active' ? 'good' : 'unused', summary };
}

/** The signals are those of the main bank; the findings are of all. */
export async function statusOf(project: Project, report: Report, hookFailures: number): Promise<Status> {
  const isSwitcher = await comesFromPmb(project.workspace.files, report.banks);
  const theirs = [await standardsSignal(project), await contractSignal(project)];
  const signals = [
    ...(await bankSignals(project, report)),
    ...theirs.filter(({ state }) => isSwitcher || state !== 'unused'),
  ];
  const serious = report.findings.filter(({ severity }) => severity !== 'info');
  const rules = [...new Set(serious.map(({ rule }) => rule))].join(', ');
  const attention = signals.flatMap(({ summary, remedy }) =>
    remedy ? [message('{0} {1}', summary, remedy)] : [],
  );
  if (serious.length > 0)
    attention.push(
      withRemedy(message('Errors and warnings: {0} ({1}).', serious.length, rules), {
        job: 'check',
        advice: '"mb check" lists them.',
      }),
    );
  if (await project.workspace.files.kindOf(HANDOFF_FILE))
    attention.push(message('{0} {1}', WAITING_HANDOFF.message, WAITING_HANDOFF.remedy));
  // A merge drops it where one branch removed the last pack. No hook can then record its failure.
  if (!(await project.workspace.files.kindOf(STUB)) && (await isToolCalled(project.workspace.files)))
    attention.push(
      withRemedy(message('The hooks and servers of the add-ons do nothing, since {0} is missing.', STUB), {
        job: 'upgrade',
        advice: 'Run "mb upgrade".',
      }),
    );
  if (hookFailures > 0)
    attention.push(
      withRemedy(message('Hook failures this week: {0}.', hookFailures), {
        job: 'doctor',
        advice: '"mb doctor" shows them.',
      }),
    );
  return { signals, attention };
}
