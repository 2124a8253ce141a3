import { workOf, type WorkItem } from '../../core/recall/work';
import type { AgentOverview } from '../../core/setup/agentOverviews';
import { isAllRecorded } from '../../core/upkeep/update/unrecorded';
import { agentRow } from '../sidebar/agentRows';
import { areaRow } from '../sidebar/unrecordedRows';
import { isListed } from '../state/state';
import { countLoading, isPassedOver } from '../ui/laterFolders';
import { l10n, translate } from '../ui/wording';
import { html, type Markup } from './html';
import { quiet, rowList, section, type Page } from './page';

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
  const steps = next.filter(({ done }) => !done);
  return section(
    'work',
    l10n.t('Current focus'),
    page.link('add', page.command('addEntry'), l10n.t('Add a note…')),
    [
      focus.length > 0
        ? rowList('focus', focus.map(row('')), 3)
        : quiet(l10n.t('The bank names no focus yet.')),
      steps.length > 0 &&
        html`<h3>${l10n.t('Next steps')}</h3>
          ${rowList('steps', steps.map(row('☐ ')), MOST_ROWS)}`,
    ],
  );
}

export function unrecordedSection(page: Page): Markup {
  const { folder, unrecorded, periods } = page.shown;
  const title = l10n.t('Not yet recorded');
  if (isAllRecorded(unrecorded)) {
    const reviewed = unrecorded.isAgeKnown
      ? l10n.t('The bank was reviewed after the last change to the code.')
      : l10n.t('Git does not know when the bank was last reviewed.');
    const text = periods.length > 0 ? reviewed : l10n.t('There is no git history to show.');
    return section('unrecorded', title, '', quiet(text));
  }
  const { areas, shifts } = unrecorded;
  const areaRows = areas.map((area) => {
    const { label, description } = areaRow(area);
    const isThere = area.folder !== '' && folder.sourceFiles?.hasFolder(area.folder);
    return page.row(
      `area:${area.folder}`,
      isThere ? { reveal: area.folder } : undefined,
      named(label, description),
    );
  });
  const shiftRows = shifts.map(({ message, file }, at) =>
    page.row(
      `shift:${at}`,
      file && isListed(folder, file) ? { open: file } : undefined,
      named(translate(message)),
    ),
  );
  return section('unrecorded', title, page.link('update', page.command('update'), l10n.t('Update…')), [
    rowList('areas', areaRows, MOST_ROWS),
    rowList('shifts', shiftRows, MOST_ROWS),
  ]);
}

function agentLine(page: Page, overview: AgentOverview): Markup {
  const { folder, bank } = page.shown;
  const { agent, state, inUse } = overview;
  const { description, action } = agentRow(folder, bank, overview);
  const repair = page.command('repairAgent', { agent: agent.name });
  const isRead = state === 'loaded' && !isPassedOver(folder, overview);
  const [kind, sign] = isRead ? ['fresh', '✓'] : inUse ? ['behind', '▲'] : ['unknown', '–'];
  const content = html`<span class="state ${kind}" aria-hidden="true">${sign}</span
    ><span class="agent">${agent.title}</span><span class="name quiet">${description}</span>`;
  return html`<div class="pair">
    ${page.row(`agent:${agent.name}`, action, content)}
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
    page.link('rules', page.command('writeMissingRules'), l10n.t('Write Rules…')),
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
