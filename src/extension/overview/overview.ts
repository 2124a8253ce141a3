import { isInside, joinPath } from '../../core/base/paths';
import { describeVerification } from '../../core/check/verification';
import { periodsOf } from '../../core/upkeep/trends';
import { assessmentsOn, isDue } from '../../core/verdicts/assessment';
import { overviewOf } from '../state/overview';
import type { WindowState } from '../state/state';
import type { Action } from '../ui/action';
import { problemsOf } from '../ui/figures';
import { explain, l10n, translate } from '../ui/wording';
import { budgetSection, timelineSection } from './charts';
import { filesSection } from './files';
import { html, type Markup } from './html';
import { agentsSection, unrecordedSection, workSection } from './lists';
import { Page, quiet } from './page';

const SECTIONS = [
  filesSection,
  budgetSection,
  timelineSection,
  workSection,
  unrecordedSection,
  agentsSection,
];

export interface Drawing {
  body: Markup;
  /** By the key of their button. */
  actions?: ReadonlyMap<string, Action>;
}

/** The overview of the bank in `dir` of the project at `root`. */
export async function drawOverview(
  { folders, isTrusted }: WindowState,
  root: string,
  dir: string,
): Promise<Drawing> {
  const folder = folders.find((each) => each.root === root);
  if (folder?.failure) return { body: quiet(explain(folder.failure)) };
  const { report, facts } = folder ?? {};
  const bank = report?.banks.find((each) => each.dir === dir);
  const overview = folder && bank && (await overviewOf(folder, bank));
  if (!report || !facts || !overview)
    return { body: quiet(l10n.t('This memory bank is no longer in the workspace.')) };

  const periods = await facts.once(`periods of ${dir}`, () => periodsOf(facts, bank, overview.budget));
  const page = new Page({ ...overview, folder, report, bank, periods });
  const problems = problemsOf(
    report.findings.filter(
      ({ file }) => isInside(dir, file) || !report.banks.some((other) => isInside(other.dir, file)),
    ),
  );
  const assessments = assessmentsOn(bank, report.assessments);
  const body = html`<header class="top">
      <h1>${joinPath(folder.name, bank.home)} <span class="quiet">${dir}</span></h1>
      ${page.link('problems', { command: 'workbench.actions.view.problems' }, problems ?? l10n.t('No problems found'))}
      ${page.link('search', page.command('search'), l10n.t('Search'))}
    </header>
    <p class="verification">
      ${translate(describeVerification(assessments))}
      ${assessments.some(isDue) && page.button('verify', page.command('verify'), l10n.t('Verify'), { kind: 'primary' })}
    </p>
    ${!isTrusted && quiet(l10n.t('Memory Bank writes nothing and runs no git in Restricted Mode.'))}
    <div class="grid">${SECTIONS.map((draw) => draw(page))}</div>`;
  return { body, actions: page.actions };
}
