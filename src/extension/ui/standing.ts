// The one sentence and the one next step, with which every view opens.
import { hasPages, writtenFilesOf } from '../../core/agents/pages/pages';
import type { Bank } from '../../core/bank/bank';
import { CONFIG_FILE } from '../../core/bank/config';
import { UserError } from '../../core/base/message';
import { joinPath } from '../../core/base/paths';
import { concernsOf, describeSoundness } from '../../core/setup/standing/concerns';
import type { Concern, Level, Notes, Step } from '../../core/setup/standing/concerns';
import type { FolderState, WindowState } from '../state/state';
import type { Action } from './action';
import { explain, l10n, translate } from './wording';

/** Notes that are judged together: a bank, or the instruction files that go with no single bank. */
export interface Scope extends Notes {
  folder: FolderState;
  /** Tells it from the window's others. */
  name: string;
  /** Absent where it has all the pages of its project. */
  pages?: string[];
  concerns: Concern[];
}

export interface Headline {
  level: Level | 'sound';
  sentence: string;
  next?: { title: string; action: Action };
}

export const ICONS: Record<Headline['level'], string> = {
  error: 'error',
  warning: 'warning',
  open: 'circle-large-outline',
  sound: 'pass',
};

/** A lone bank takes in the instruction files. Lost files that are in no bank any more go with those. */
export function scopesIn(folder: FolderState, { folders, isTrusted }: WindowState): Scope[] {
  const { banks, report } = folder;
  const owner = folders.length > 1 ? folder.name : '';
  const banksByPage = new Map(banks.flatMap((bank) => bank.files.map(({ path }) => [path, bank])));
  const bankOf = (file: string): Bank | undefined =>
    banks.length === 1
      ? banks[0]
      : (banksByPage.get(file) ?? banks.find(({ missing }) => missing.some(({ path }) => path === file)));
  const scopeOf = (bank: Bank | undefined): Scope => {
    const notes: Notes = {
      bank,
      findings: folder.findings.filter(({ file }) => bankOf(file) === bank),
      assessments: folder.assessments.filter(({ statement }) => bankOf(statement.page.path) === bank),
      lost: folder.losses.map(({ path }) => path).filter((file) => bankOf(file) === bank),
      isInterrupted: !!folder.interruption && bank === banks[0],
      isRestricted: !isTrusted,
      hasNotices: !!report && hasPages(report) && report.notices.length > 0,
    };
    const files = bank?.files ?? writtenFilesOf(folder.instructions);
    return {
      ...notes,
      folder,
      name:
        joinPath(owner, bank?.home ?? (banks.length > 0 ? l10n.t('Instruction files') : '')) || folder.name,
      pages: banks.length > 1 ? files.map(({ path }) => path) : undefined,
      concerns: concernsOf(notes),
    };
  };
  if (banks.length === 1) return banks.map(scopeOf);
  const rest = scopeOf(undefined);
  const isAnything = writtenFilesOf(folder.instructions).length + rest.findings.length + rest.lost.length > 0;
  return [...banks.map(scopeOf), ...(isAnything || rest.isInterrupted ? [rest] : [])];
}

export const scopesOf = (state: WindowState): Scope[] =>
  state.folders.flatMap((folder) => scopesIn(folder, state));

function nextOf({ bank, pages, lost }: Scope, { step, findings, file }: Concern): Headline['next'] {
  const ours = (name: string, on: object): Action => ({ command: `memoryBank.${name}`, on });
  const selection = {
    pages: [...new Set(findings.map((finding) => finding.file))],
    rules: [...new Set(findings.map(({ rule }) => rule))],
    severities: [...new Set(findings.map(({ severity }) => severity))],
  };
  const review = ours('review', selection);
  const onBank = bank ? { bank: bank.dir } : {};
  const steps: Record<Step, [string, Action]> = {
    undo: [l10n.t('Undo…'), ours('undo', {})],
    restore: [l10n.t('Restore…'), ours('settleLoss', { files: lost })],
    fix: [l10n.t('Fix…'), review],
    review: [l10n.t('Review…'), review],
    answer: [l10n.t('Answer…'), ours('answerQuestions', { ...onBank, ...selection })],
    create: [l10n.t('Create'), ours('createFile', { file })],
    writeRules: [l10n.t('Write Rules…'), ours('writeMissingRules', onBank)],
    compact: [l10n.t('Compact…'), ours('compact', onBank)],
    update: [l10n.t('Update…'), ours('update', onBank)],
    verify: [l10n.t('Verify…'), ours('verify', pages ? { pages } : {})],
    trust: [l10n.t('Trust…'), { command: 'workbench.trust.manage' }],
    explain: [l10n.t('Show Why'), { command: 'memoryBank.showLog' }],
  };
  const [title, action] = steps[step];
  return { title, action };
}

export const headlineFor = (scope: Scope, concern: Concern): Headline => ({
  level: concern.level,
  sentence: translate(concern.sentence),
  next: nextOf(scope, concern),
});

const soundHeadline = (scopes: Scope[]): Headline => ({
  level: 'sound',
  sentence: translate(describeSoundness(scopes.flatMap(({ assessments }) => assessments))),
});

const REQUESTS: Step[] = ['answer', 'update', 'verify'];

/** A second request does not help while the first is awaited. */
export function headlineOf(scope: Scope): Headline {
  const [first] = scope.concerns;
  if (!first) return soundHeadline([scope]);
  const { followUp } = scope.folder;
  const { level, sentence, next } = headlineFor(scope, first);
  return followUp && !followUp.outcome && REQUESTS.includes(first.step)
    ? { level, sentence: l10n.t('{0} Request under way.', sentence) }
    : { level, sentence, next };
}

export function failureHeadlineOf({ name, failure }: FolderState): Headline {
  const isConfiguration = failure instanceof UserError && explain(failure).includes(CONFIG_FILE);
  return {
    level: 'error',
    sentence: l10n.t('Cannot check {0}.', name),
    next: isConfiguration
      ? { title: l10n.t('Open Settings'), action: { open: CONFIG_FILE } }
      : { title: l10n.t('Show Why'), action: { command: 'memoryBank.showLog' } },
  };
}

/** That of the notes which need it most, by name where there are several. Undefined when there are no notes. */
export function windowHeadlineOf(
  { folders }: WindowState,
  scopes: Scope[],
): (Headline & { folder: FolderState }) | undefined {
  const failed = folders.find(({ failure }) => failure);
  if (failed) return { ...failureHeadlineOf(failed), folder: failed };
  const rankOf = ({ concerns }: Scope): number => concerns[0]?.rank ?? Number.MAX_SAFE_INTEGER;
  const sizeOf = ({ concerns }: Scope): number => concerns[0]?.findings.length ?? 0;
  const [worst] = scopes.toSorted((a, b) => rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a));
  if (!worst) return undefined;
  const { folder } = worst;
  if (worst.concerns.length === 0) {
    const isChecking = folders.some(({ report }) => !report);
    return isChecking
      ? { level: 'open', sentence: l10n.t('Checking…'), folder }
      : { ...soundHeadline(scopes), folder };
  }
  const headline = headlineOf(worst);
  const sentence = scopes.length > 1 ? l10n.t('{0}: {1}', worst.name, headline.sentence) : headline.sentence;
  return { ...headline, sentence, folder };
}

export const wordsOf = ({ sentence, next }: Headline): string =>
  next ? `${sentence} ${next.title}` : sentence;
