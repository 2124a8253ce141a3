// True, small, intact and loaded, each with its figure. The sidebar and the overview show the same four.
import { writtenFilesOf } from '../../core/agents/pages/pages';
import type { AgentOverview } from '../../core/setup/agentOverviews';
import { ASPECTS, aspectOf, type Aspect } from '../../core/setup/standing/aspects';
import { wrongLinesIn, type Concern } from '../../core/setup/standing/concerns';
import { countsOf } from '../../core/verdicts/assessment';
import type { Overview } from '../state/overview';
import { compactNumberOf, joined, problemsOf } from './figures';
import { countLoading } from './laterFolders';
import type { Headline, Scope } from './standing';
import { verifiedOf } from './verification';
import { l10n } from './wording';

interface Figure {
  label: string;
  /** What the word means here. */
  meaning: string;
  figure: string;
  /** How it stands apart from its concerns. What was not checked is never `sound`. */
  level: Headline['level'];
  share?: [part: number, whole: number];
}

export interface AspectState extends Figure {
  aspect: Aspect;
  concerns: Concern[];
}

/** Those in use, or without any all of them. */
export function agentsThatCount(agents: AgentOverview[]): AgentOverview[] {
  const inUse = agents.filter((overview) => overview.inUse);
  return inUse.length > 0 ? inUse : agents;
}

function truth({ findings, assessments }: Scope): Figure {
  const [wrong, { verified, statements }] = [wrongLinesIn(findings), countsOf(assessments)];
  return {
    label: l10n.t('True'),
    meaning: l10n.t(
      'Do the notes agree with the code? Names are checked as you work. A line is verified once your agent has cited the code that shows it.',
    ),
    figure:
      joined(wrong > 0 ? l10n.t('{0} wrong', wrong) : undefined, verifiedOf(assessments)) ||
      l10n.t('nothing to check'),
    level: verified > 0 ? 'sound' : 'open',
    share: [verified, statements],
  };
}

function size(_scope: Scope, { budget }: Partial<Overview>): Figure {
  const words = {
    label: l10n.t('Small'),
    meaning: l10n.t(
      'How much your agent reads before each task, rule files included. "budget" in .memorybank.json sets the limit.',
    ),
  };
  if (!budget) return { ...words, figure: l10n.t('not measured'), level: 'open' };
  const { total, limit } = budget;
  return {
    ...words,
    figure: l10n.t('{0} of {1} tokens per task', compactNumberOf(total), compactNumberOf(limit)),
    level: total > limit ? 'warning' : 'sound',
    share: [total, limit],
  };
}

function intactness({ bank, lost, findings, folder, isRestricted }: Scope): Figure {
  const words = {
    label: l10n.t('Intact'),
    meaning: l10n.t(
      'Has anything been lost, damaged or slipped in? Earlier versions of the memory bank are kept, so that you can go back.',
    ),
  };
  const lostText =
    lost.length === 1 ? l10n.t('1 file lost text') : l10n.t('{0} files lost text', lost.length);
  const damage =
    lost.length > 0 ? lostText : problemsOf(findings.filter(({ rule }) => aspectOf(rule) === 'intact'));
  if (damage) return { ...words, figure: damage, level: 'open' };
  // Instruction files get no snapshots, so nothing is known of what they may have lost.
  if (!bank) return { ...words, figure: l10n.t('no damage found'), level: 'sound' };
  return isRestricted || folder.snapshotFailure
    ? { ...words, figure: l10n.t('not watched for losses'), level: 'open' }
    : { ...words, figure: l10n.t('no text lost'), level: 'sound' };
}

function loading({ bank, folder }: Scope, { agents }: Partial<Overview>): Figure {
  const words = {
    label: l10n.t('Loaded'),
    meaning: l10n.t(
      "Does a rule lead each agent to the notes? Judged from the project's rule files. A global rule may do it too.",
    ),
  };
  if (!bank) {
    const readers = new Set(writtenFilesOf(folder.instructions).flatMap((file) => file.agents)).size;
    const figure = readers === 1 ? l10n.t('meant for 1 agent') : l10n.t('meant for {0} agents', readers);
    return { ...words, figure, level: readers > 0 ? 'sound' : 'open' };
  }
  if (!agents) return { ...words, figure: l10n.t('not measured'), level: 'open' };
  const counted = agentsThatCount(agents);
  const count = countLoading(folder, counted);
  const all = counted.length === 1 ? l10n.t('by {0}', counted[0]?.agent.title ?? '') : undefined;
  return {
    ...words,
    figure:
      count === 0
        ? l10n.t("not by this project's rules")
        : (all ?? l10n.t('by {0} of {1} agents', count, counted.length)),
    level: count === counted.length ? 'sound' : 'open',
    share: [count, counted.length],
  };
}

const FIGURES = { true: truth, small: size, intact: intactness, loaded: loading };

const WORST_FIRST = ['error', 'warning', 'open'] as const;

export function aspectsOf(scope: Scope, overview: Partial<Overview> = {}): AspectState[] {
  return ASPECTS.map((aspect) => {
    const figure = FIGURES[aspect](scope, overview);
    const concerns = scope.concerns.filter((concern) => concern.aspect === aspect);
    const levels = [figure, ...concerns].map(({ level }) => level);
    return {
      ...figure,
      aspect,
      concerns,
      level: WORST_FIRST.find((each) => levels.includes(each)) ?? 'sound',
    };
  });
}
