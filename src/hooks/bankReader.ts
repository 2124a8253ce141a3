// The part of the hooks that reads the bank. It is loaded on demand, since its parsers take time to load.
import { findPages, writtenFilesOf, type Pages } from '../core/agents/pages/pages';
import { bankFor, type Bank } from '../core/bank/bank';
import { configOf, CONFIG_FILE } from '../core/bank/config';
import { findBanks } from '../core/bank/discovery';
import { HANDOFF_FILE } from '../core/bank/layouts';
import { folderOf } from '../core/base/paths';
import { checkProject, type Report } from '../core/check/check';
import { bankMapOf, type BankMap } from '../core/guard/bankWrites';
import { bankFilesOf } from '../core/losses/guardedFiles';
import { lossesOf } from '../core/losses/losses';
import type { Project } from '../core/project/project';
import { contextFrom } from '../core/recall/context/context';
import type { Query } from '../core/recall/query/terms';
import { workOf } from '../core/recall/work';
import { committedFaults, faultsOf, feedbackOn } from '../core/session/feedback';
import { keysOf, PromptNotes } from '../core/session/promptNotes';
import { noticeOfTouched } from '../core/session/touchedNotice';
import { planReviewDates } from '../core/upkeep/update/reviewed';
import { touchedBy } from '../core/verdicts/touched';
import { recordVersions } from '../node/losses/keptVersions';
import { openProject, reopenProject } from '../node/project';
import { writeMarkOf, type BankView, type Outset, type Session } from '../node/session/state';
import { applyPlan } from '../node/writing/writer';

const FOCUS_LINES = 6;

const pagesOf = (banks: Bank[]): string[] => banks.flatMap(({ files }) => files.map(({ path }) => path));

async function viewOf(
  root: string,
  project: Project,
  { banks, instructions }: Pages,
  faults: string[],
): Promise<BankView> {
  const { writing, folder = 'memory-bank' } = await configOf(project);
  const pages = pagesOf(banks);
  const watched = new Set([...pages, ...pages.map(folderOf), folder, CONFIG_FILE]);
  const stampsOf = (files: string[]): Record<string, string> =>
    Object.fromEntries(files.map((file) => [file, writeMarkOf(root, file)]));
  return {
    folder: banks[0]?.dir,
    asks: writing === 'ask',
    stamps: stampsOf([...watched]),
    instructions: stampsOf(writtenFilesOf(instructions).map(({ path }) => path)),
    faults,
  };
}

const idsOf = ({ assessments }: Report): string[] => assessments.map(({ statement }) => statement.id);

async function outsetOf(project: Project, report: Report): Promise<Outset> {
  return { base: (await project.history())?.commits[0]?.id, known: idsOf(report) };
}

/** Finds the bank without checking it. */
export async function look(root: string): Promise<BankView> {
  const project = openProject(root);
  return { ...(await viewOf(root, project, await findPages(project), [])), isUnchecked: true };
}

/** The context for a session. It also takes the snapshot that the agent's first edit is compared with. */
export async function greet(
  root: string,
  folder: string,
  budget: number,
): Promise<{ text?: string; given: string[]; bank: BankView; outset: Outset; watch: string[] }> {
  const project = reopenProject(root);
  const report = await checkProject(project);
  const bank = await viewOf(root, project, report, [...faultsOf(report).keys()]);
  const watch = [...Object.keys(bank.stamps), HANDOFF_FILE];
  const outset = await outsetOf(project, report);
  if (report.banks.length === 0) return { given: [], bank, outset, watch };
  await recordVersions(root, await bankFilesOf(project, report.banks));
  const { text, passages } = await contextFrom(project, report, { budget, cwd: folder });
  return { text, given: keysOf(passages), bank, outset, watch };
}

/** The sections on a prompt that the session has not had. The bank is checked only if there are any. */
export async function recall(
  root: string,
  folder: string,
  query: Query,
  given: string[],
  budget: number,
): Promise<{ text?: string; keys: string[] }> {
  const project = reopenProject(root);
  const bank = bankFor((await findPages(project)).banks, folder);
  const notes = bank && new PromptNotes(bank, query, given);
  return notes?.matches().length ? notes.written(await checkProject(project), budget) : { keys: [] };
}

/** After the bank may have changed. Only a file that an editing tool wrote counts as reviewed: git changes files too. */
export async function review(
  root: string,
  written: string[],
  earlier?: BankView,
): Promise<{ bank: BankView; outset: Outset; feedback?: string }> {
  const pagesBefore = Object.keys(earlier?.stamps ?? {}).filter((file) => file.endsWith('.md'));
  const unrecorded = openProject(root);
  const files = await bankFilesOf(unrecorded, await findBanks(unrecorded));
  await recordVersions(root, [...new Set([...files, ...pagesBefore])]);
  const project = reopenProject(root);
  const report = await checkProject(project);
  const faults = faultsOf(report);
  const known = earlier && !earlier.isUnchecked ? earlier.faults : await committedFaults(project, report);
  const fresh = [...faults].flatMap(([key, finding]) => (known.includes(key) ? [] : [finding]));

  const isDamaged = (file: string): boolean =>
    [...faults.values()].some((fault) => fault.file === file && fault.rule === 'content-lost');
  const dates = await planReviewDates(
    project,
    report.banks,
    written.filter((file) => !isDamaged(file)),
  );
  // The agent may be writing the file again already. The date then waits for that edit's hook.
  await applyPlan(root, dates).catch(() => undefined);
  const losses = report.banks.length === 0 ? await lossesOf(project) : [];
  const lost = losses.map(({ path, reason }) => ({
    file: path,
    line: 1,
    rule: 'content-lost',
    message: reason,
  }));
  return {
    bank: await viewOf(root, project, report, [...faults.keys()]),
    outset: await outsetOf(project, report),
    feedback: feedbackOn([...fresh, ...lost]),
  };
}

/** The statements that the session's changes to these files touch, and that it has not been told of. */
export async function compare(
  root: string,
  paths: string[],
  { outset, told = [], bank }: Session,
): Promise<{ text?: string; told: string[]; outset: Outset }> {
  const project = reopenProject(root);
  const report = await checkProject(project);
  const now = await outsetOf(project, report);
  const { base = now.base, known } = outset ?? now;
  const earlier = new Set(known);
  const touched = await touchedBy(
    project,
    report.assessments.filter(({ statement }) => !told.includes(statement.id)),
    { base: base ?? 'HEAD', paths: paths.map((file) => file.normalize()) },
    (id) => !earlier.has(id),
  );
  return {
    text: noticeOfTouched(touched, { base, asks: bank?.asks }),
    told: [...told, ...touched.map(({ assessment }) => assessment.statement.id)],
    outset: { ...now, base },
  };
}

/** What the guard needs of the banks. */
export async function survey(root: string): Promise<{ map: BankMap; focus: string[] }> {
  const project = openProject(root);
  const [banks, tree] = await Promise.all([findBanks(project), project.tree()]);
  const unversioned = pagesOf(banks).filter((page) => !tree.listing.blobs.has(page));
  const pageFor = (wanted: string): string | undefined =>
    banks[0]?.files.find(({ core, role }) => core && role === wanted)?.path;
  return {
    map: {
      ...bankMapOf(banks),
      untracked: unversioned.filter((page) => tree.hasFile(page)),
      ignored: unversioned.filter((page) => !tree.hasFile(page)),
      active: pageFor('active'),
      patterns: pageFor('patterns'),
    },
    focus: banks[0]
      ? workOf(banks[0])
          .focus.slice(0, FOCUS_LINES)
          .map(({ text }) => text)
      : [],
  };
}
