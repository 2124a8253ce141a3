import { workOf, type WorkItem } from '../../core/recall/work';
import type { AgentOverview } from '../../core/setup/agentOverviews';
import { isAllRecorded } from '../../core/upkeep/update/unrecorded';
import { agentRow } from '../sidebar/agentRows';
import { areaRow } from '../sidebar/unrecordedRows';
import { isListed } from '../state/state';
import { countLoading, isPassedOver } from '../ui/laterFolders';
import { l10n, translate } from '../ui/wording';
import { html, type Markup } from './html';
import { quiet, section, type Page } from './page';

const MOST_ROWS = 5;

const named = (name: string, note?: string): Markup =>
  html`<span class="name">${name}</span><span class="figure quiet">${note}</span>`;

export function workSection(page: Page): Markup {
  const { focus, next } = workOf(page.shown.bank);
  const row =
    (mark: string) =>
    ({ file, line, text }: WorkItem): Markup =>
      page.button(
        `work:${file}:${line}`,
        { open: file, line },
        html`<span class="name">${mark}${text}</span>`,
      );
  const steps = next.filter(({ done }) => !done).slice(0, MOST_ROWS);
  return section(
    'work',
    l10n.t('Current focus'),
    page.link('add', page.command('addEntry'), l10n.t('Add an entry')),
    [
      focus.length > 0
        ? html`<div class="rows">${focus.slice(0, 3).map(row(''))}</div>`
        : quiet(l10n.t('The bank names no focus yet.')),
      steps.length > 0 &&
        html`<h3>${l10n.t('Next steps')}</h3>
          <div class="rows">${steps.map(row('☐ '))}</div>`,
    ],
  );
}

export function unrecordedSection(page: Page): Markup {
  const { folder, unrecorded, periods } = page.shown;
  const title = l10n.t('Not yet recorded');
  if (isAllRecorded(unrecorded)) {
    const reviewed = l10n.t('The bank was reviewed after the last change to the code.');
    const text = periods.length > 0 ? reviewed : l10n.t('There is no git history to show.');
    return section('unrecorded', title, '', quiet(text));
  }
  const { areas, shifts } = unrecorded;
  const update = page.command('update');
  const rows = [
    ...areas.slice(0, MOST_ROWS).map((area) => {
      const { label, description } = areaRow(area);
      return page.button(`area:${area.folder}`, { reveal: area.folder }, named(label, description));
    }),
    ...shifts.slice(0, MOST_ROWS).map(({ message, file }, at) => {
      const action = file && isListed(folder, file) ? { open: file } : update;
      return page.button(`shift:${at}`, action, named(translate(message)));
    }),
  ];
  const rest = areas.length + shifts.length - rows.length;
  const more = rest > 0 && page.button('more', update, named('', l10n.t('and {0} more', rest)));
  return section(
    'unrecorded',
    title,
    page.button('update', update, l10n.t('Update'), { kind: 'primary' }),
    html`<div class="rows">${rows}${more}</div>`,
  );
}

function agentLine(page: Page, overview: AgentOverview): Markup {
  const { folder, bank } = page.shown;
  const { agent, state, inUse } = overview;
  const { description, action = page.command('writeRules') } = agentRow(folder, bank, overview);
  const repair = page.command('repairAgent', { agent: agent.name });
  const isRead = state === 'loaded' && !isPassedOver(folder, overview);
  const [kind, sign] = isRead ? ['fresh', '✓'] : inUse ? ['behind', '▲'] : ['unknown', '–'];
  const content = html`<span class="state ${kind}" aria-hidden="true">${sign}</span
    ><span class="agent">${agent.title}</span><span class="name quiet">${description}</span>`;
  return html`<div class="pair">
    ${page.button(`agent:${agent.name}`, action, content)}
    ${state !== 'loaded' && page.button(`repair:${agent.name}`, repair, inUse ? l10n.t('Repair') : l10n.t('Add rule'), { kind: 'link', label: l10n.t('Make {0} load the bank once', agent.title) })}
  </div>`;
}

export function agentsSection(page: Page): Markup {
  const { folder, agents } = page.shown;
  const inUse = agents.filter((overview) => overview.inUse);
  const others = agents.filter((overview) => !overview.inUse);
  const rowsOf = (some: AgentOverview[]): Markup =>
    html`<div class="rows">${some.map((overview) => agentLine(page, overview))}</div>`;
  const loading = l10n.t('{0} of {1} load the bank', countLoading(folder, others), others.length);
  return section(
    'agents',
    l10n.t('Agents'),
    page.link('rules', page.command('writeRules'), l10n.t('Write rules')),
    [
      inUse.length > 0 ? rowsOf(inUse) : quiet(l10n.t('The project has no files of any agent.')),
      others.length > 0 &&
        html`<details>
          <summary data-key="other-agents">
            ${l10n.t('Other agents')} <span class="quiet">${loading}</span>
          </summary>
          ${rowsOf(others)}
        </details>`,
    ],
  );
}
