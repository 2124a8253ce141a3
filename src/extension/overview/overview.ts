import { joinPath } from '../../core/base/paths';
import { periodsOf } from '../../core/upkeep/trends';
import { overviewOf } from '../state/overview';
import type { WindowState } from '../state/state';
import type { Action } from '../ui/action';
import { scopesIn } from '../ui/standing';
import { noticesOf } from '../ui/summaries';
import { explain, l10n } from '../ui/wording';
import { budgetSection, timelineSection } from './charts';
import { filesSection } from './files';
import { html, type Markup } from './html';
import { agentsSection, unrecordedSection, workSection } from './lists';
import { Page, quiet } from './page';
import { headline, tiles } from './standing';

const SECTIONS = [
  filesSection,
  budgetSection,
  workSection,
  unrecordedSection,
  agentsSection,
  timelineSection,
];

export interface Drawing {
  body: Markup;
  /** By the key of their button. */
  actions?: ReadonlyMap<string, Action>;
}

/** The overview of the bank in `dir` of the project at `root`. */
export async function drawOverview(state: WindowState, root: string, dir: string): Promise<Drawing> {
  const folder = state.folders.find((each) => each.root === root);
  if (folder?.failure) return { body: quiet(explain(folder.failure)) };
  const { report, facts } = folder ?? {};
  const scope = folder && scopesIn(folder, state).find(({ bank }) => bank?.dir === dir);
  const bank = scope?.bank;
  const overview = folder && bank && (await overviewOf(folder, bank));
  if (!report || !facts || !overview)
    return { body: quiet(l10n.t('This memory bank is no longer in the workspace.')) };

  const periods = await facts.once(`periods of ${dir}`, () => periodsOf(facts, bank, overview.budget));
  const page = new Page({ ...overview, scope, folder, report, bank, periods });
  const notice = noticesOf({ ...state, folders: [folder] }).join(' ');
  const body = html`<header class="place-name">
      <span class="quiet">${joinPath(folder.name, dir)}</span>
      ${page.link('search', page.command('search'), l10n.t('Search'))}
    </header>
    ${headline(page)} ${notice && quiet(notice)} ${tiles(page)}
    <div class="grid">${SECTIONS.map((draw) => draw(page))}</div>`;
  return { body, actions: page.actions };
}
