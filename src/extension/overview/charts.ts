// The content security policy allows no inline style, so sizes are attributes of SVG shapes.
import { baseName } from '../../core/base/paths';
import type { Period } from '../../core/upkeep/trends';
import { dayOf, numberOf, shortTokensOf, tokensOf } from '../ui/figures';
import { l10n } from '../ui/wording';
import { html, type Content, type Markup } from './html';
import { quiet, rowList, section, type Page } from './page';

const LARGEST_SHOWN = 4;

const percent = (part: number, whole: number): string =>
  `${whole > 0 ? Math.min(100, (100 * part) / whole).toFixed(1) : 0}%`;

export function meter(part: number, whole: number, kind: string): Markup {
  return html`<svg class="meter ${kind}" aria-hidden="true">
    <rect class="track" width="100%" height="100%" rx="3" />
    <rect width="${percent(part, whole)}" height="100%" rx="3" />
  </svg>`;
}

/** A bar that is not nothing stays visible. */
function bar(value: number, most: number, kind: string): Markup {
  return html`<svg class="bar ${kind}" aria-hidden="true">
    <rect width="100%" height="${percent(value > 0 ? Math.max(value, most / 20) : 0, most)}" />
  </svg>`;
}

const spanOf = ({ from, to }: Period): string => (from === to ? dayOf(to) : `${dayOf(from)} – ${dayOf(to)}`);

/** It is only read, by its tooltip or aloud. */
const column = (label: string, bars: Content): Markup =>
  html`<div class="column" role="img" title="${label}" aria-label="${label}">${bars}</div>`;

function chart(label: string, periods: Period[], columns: Content[]): Markup {
  const [first, last] = [periods[0], periods.at(-1)];
  return html`<div class="chart" role="group" aria-label="${label}">${columns}</div>
    <div class="axis quiet">
      <span>${first && dayOf(first.from)}</span><span>${last && last !== first && dayOf(last.to)}</span>
    </div>`;
}

function growthChart(page: Page): Markup {
  const { periods: all, budget } = page.shown;
  const periods = all.filter(({ tokens }) => tokens !== undefined);
  const [first, last] = [periods[0]?.tokens ?? 0, periods.at(-1)?.tokens ?? 0];
  if (periods.length < 2) return quiet(l10n.t('Its growth shows here once git has a few days of it.'));
  const most = Math.max(...periods.map(({ tokens = 0 }) => tokens));
  const columns = periods.map(({ to, tokens = 0 }) =>
    column(`${dayOf(to)}: ${tokensOf(tokens)}`, bar(tokens, most, tokens > budget.limit ? 'over' : 'tokens')),
  );
  return html`<h3>${l10n.t('Growth')} <span class="quiet">${numberOf(first)} → ${numberOf(last)}</span></h3>
    ${chart(l10n.t('Growth'), periods, columns)}`;
}

export function budgetSection(page: Page): Markup {
  const { parts } = page.shown.budget;
  const rows = parts.map(({ path, tokens, kind }) =>
    page.button(
      `part:${path}`,
      { open: path },
      html`<span class="name">${kind === 'rules' ? path : baseName(path)}</span
        >${meter(tokens, parts[0]?.tokens ?? 0, 'part')}<span class="figure quiet"
          >${shortTokensOf(tokens)}</span
        >`,
    ),
  );
  return section('budget', l10n.t('What each task loads'), '', [
    rowList('parts', rows, LARGEST_SHOWN),
    growthChart(page),
  ]);
}

export function timelineSection(page: Page): Markup {
  const { periods } = page.shown;
  const title = l10n.t('Timeline');
  if (periods.length === 0)
    return section('timeline', title, '', quiet(l10n.t('There is no git history to show.')));
  const most = Math.max(...periods.flatMap(({ codeCommits, bankCommits }) => [codeCommits, bankCommits]));
  const columns = periods.map((period) => {
    const { codeCommits: code, bankCommits: bank } = period;
    const bars = [bar(code, most, 'code'), bar(bank, most, 'bank')];
    const label = l10n.t('{0}. Code commits: {1}. Bank updates: {2}.', spanOf(period), code, bank);
    return column(label, bars);
  });
  const sum = (key: 'codeCommits' | 'bankCommits'): number =>
    periods.reduce((total, period) => total + period[key], 0);
  const legend = html`<span class="legend"
    ><span class="code">${l10n.t('↑ Code commits: {0}', sum('codeCommits'))}</span
    ><span class="bank">${l10n.t('↓ Bank updates: {0}', sum('bankCommits'))}</span></span
  >`;
  return section('timeline', title, legend, chart(title, periods, columns));
}
