import { l10n } from 'vscode';
import { workOf, type WorkItem } from '../../core/recall/work';
import { loadsBank, type AgentOverview } from '../../core/setup/agentOverviews';
import { isAllRecorded } from '../../core/upkeep/update/unrecorded';
import { loadSummaryOf } from '../sidebar/agentRows';
import { isPassedOver } from '../sidebar/laterFolders';
import { commitsOf, joined, uncommittedOf } from '../ui/figures';
import { openAt } from '../ui/opening';
import { translate } from '../ui/wording';
import { html, type Markup } from './html';
import { quiet, section, type Page } from './page';

const MOST_ROWS = 5;

const named = (name: string, note?: string): Markup =>
  html`<span class="name">${name}</span><span class="figure quiet">${note}</span>`;

export function workSection(page: Page): Markup {
  const { project, bank } = page.subject;
  const { focus, next } = workOf(bank);
  const row =
    (mark: string) =>
    ({ file, line, text }: WorkItem): Markup =>
      page.button(
        `work:${file}:${line}`,
        openAt(project.uriOf(file), line),
        html`<span class="name">${mark}${text}</span>`,
      );
  const steps = next.filter(({ done }) => !done).slice(0, MOST_ROWS);
  return section(
    'work',
    l10n.t('Current focus'),
    page.button('add', page.command('addEntry'), l10n.t('Add an entry'), { kind: 'link' }),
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
  const { project, unrecorded, periods } = page.subject;
  const title = l10n.t('Not yet recorded');
  if (isAllRecorded(unrecorded))
    return section(
      'unrecorded',
      title,
      '',
      quiet(
        periods.length > 0
          ? l10n.t('The bank was reviewed after the last change to the code.')
          : l10n.t('There is no git history to show.'),
      ),
    );
  const { areas, shifts } = unrecorded;
  const update = page.command('update');
  const rows = [
    ...areas.slice(0, MOST_ROWS).map(({ folder, commits, uncommitted }) => {
      const reveal = { command: 'revealInExplorer', title: '', arguments: [project.uriOf(folder)] };
      return page.button(
        `area:${folder}`,
        reveal,
        named(
          folder ? `${folder}/` : l10n.t('Top folder'),
          joined(commitsOf(commits.length), uncommittedOf(uncommitted)),
        ),
      );
    }),
    ...shifts
      .slice(0, MOST_ROWS)
      .map(({ message, file }, at) =>
        page.button(
          `shift:${at}`,
          file && project.isSourceFile(file) ? openAt(project.uriOf(file)) : update,
          named(translate(message)),
        ),
      ),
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

function agentRow(page: Page, overview: AgentOverview): Markup {
  const {
    agent,
    state,
    through: [first],
    inUse,
    packs,
  } = overview;
  const repair = page.command('repairAgent', { agent: agent.name });
  const isUnread = isPassedOver(page.subject.project, overview);
  const summary = isUnread ? l10n.t('reads only the first folder') : loadSummaryOf(overview);
  const [kind, sign] =
    state === 'loaded' && !isUnread ? ['fresh', '✓'] : inUse ? ['behind', '▲'] : ['unknown', '–'];
  const content = html`<span class="state ${kind}" aria-hidden="true">${sign}</span
    ><span class="agent">${agent.title}</span><span class="name quiet">${joined(summary, ...packs)}</span>`;
  return html`<div class="pair">
    ${page.button(`agent:${agent.name}`, first ? openAt(page.subject.project.uriOf(first.path)) : page.command('writeRules'), content)}
    ${state !== 'loaded' && page.button(`repair:${agent.name}`, repair, inUse ? l10n.t('Repair') : l10n.t('Add rule'), { kind: 'link', label: l10n.t('Make {0} load the bank once', agent.title) })}
  </div>`;
}

export function agentsSection(page: Page): Markup {
  const { agents } = page.subject;
  const [inUse, others] = [true, false].map((wanted) =>
    agents.filter((overview) => overview.inUse === wanted),
  );
  const rowsOf = (some: AgentOverview[] = []): Markup =>
    html`<div class="rows">${some.map((overview) => agentRow(page, overview))}</div>`;
  const loading = l10n.t(
    '{0} of {1} load the bank',
    others?.filter((overview) => loadsBank(overview) && !isPassedOver(page.subject.project, overview))
      .length ?? 0,
    others?.length ?? 0,
  );
  return section(
    'agents',
    l10n.t('Agents'),
    page.button('rules', page.command('writeRules'), l10n.t('Write rules'), { kind: 'link' }),
    [
      inUse?.length ? rowsOf(inUse) : quiet(l10n.t('The project has no files of any agent.')),
      !!others?.length &&
        html`<details>
          <summary data-key="other-agents">
            ${l10n.t('Other agents')} <span class="quiet">${loading}</span>
          </summary>
          ${rowsOf(others)}
        </details>`,
    ],
  );
}
