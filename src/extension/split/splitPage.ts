// One page on which a split of many sections can be judged: the figures and the answers first, then each core page.
import { sumOf } from '../../core/agents/budget/loadedRules';
import { folderOf, relativePath } from '../../core/base/paths';
import type { FileChange } from '../../core/changes/plan';
import type { Cleaning } from '../../core/upkeep/clean/clean';
import type { PageOutline, SplitOutline, TopicOutline } from '../../core/upkeep/splitOutline';
import type { SplitChoice } from '../../workflows/compact';
import { meter } from '../overview/charts';
import { html, type Content, type Markup } from '../overview/html';
import { Buttons, quiet, section } from '../overview/page';
import { numberOf, shortTokensOf, tokensOf } from '../ui/figures';
import { l10n, translate } from '../ui/wording';
import { describeMoves } from './wording';

/** No answer declines. */
type SplitAction = { answer?: Cleaning } | { compare: FileChange[] };

class SplitPage extends Buttons<SplitAction> {
  constructor(readonly split: Cleaning) {
    super();
  }

  /** A file's name, which opens its diff if it changes. */
  file(path: string, name = path): Content {
    const compare = this.split.plan.changes.filter((change) => change.path === path);
    return compare.length > 0 ? this.link(`file:${path}`, { compare }, name) : name;
  }
}

function figures({ archiving, split }: SplitChoice): Markup {
  const { before, limit } = split;
  const row = (name: string, tokens: number, isOver?: boolean): Markup =>
    html`<tr>
      <th scope="row">${name}</th>
      <td class="figure">${numberOf(tokens)}</td>
      <td class="scale">
        ${meter(tokens, before, isOver === undefined ? 'code' : isOver ? 'over' : 'tokens')}
      </td>
      <td class="state ${isOver ? 'behind' : 'fresh'}">
        ${isOver !== undefined && (isOver ? `▲ ${l10n.t('Over budget')}` : `✓ ${l10n.t('Fits')}`)}
      </td>
    </tr>`;
  return html`<table class="figures">
    <caption class="quiet">
      ${l10n.t('Tokens that each task loads')}
    </caption>
    ${row(l10n.t('Now'), before, true)}
    ${archiving.plan.changes.length > 0 && row(l10n.t('After archiving alone'), archiving.after, true)}
    ${row(l10n.t('After the split'), split.after, !split.fits)} ${row(l10n.t('Budget'), limit)}
  </table>`;
}

function answers(page: SplitPage, { archiving, split }: SplitChoice): Markup {
  const secondary = { kind: 'secondary' };
  return html`<nav class="answers">
    ${page.button('split', { answer: split }, l10n.t('Split the Bank'), { kind: 'primary' })}
    ${archiving.plan.changes.length > 0 && page.button('archive', { answer: archiving }, l10n.t('Only Archive'), secondary)}
    ${page.button('leave', {}, l10n.t('Cancel'), secondary)}
    ${page.link('diff', { compare: split.plan.changes }, l10n.t('Show the full diff'))}
  </nav>`;
}

const sectionList = (sections: TopicOutline['sections']): Markup =>
  html`<ul class="headings">
    ${sections.map(
      ({ heading, tokens }) =>
        html`<li>${heading || l10n.t('(untitled)')} <span class="quiet">${shortTokensOf(tokens)}</span></li>`,
    )}
  </ul>`;

const place = (name: Content, note: Content, content: Content): Markup =>
  html`<div class="place">
    <div>
      <h3>${name}</h3>
      <span class="quiet">${note}</span>
    </div>
    <div>${content}</div>
  </div>`;

/** The link's target only repeats the topic's name, so it steps back. */
function indexLine(entry: string): Markup {
  const [, opening = entry, target, covers] = /^(.*?\])(\([^)]*\))(.*)$/.exec(entry) ?? [];
  return html`<p class="entry">
    <code>${opening}<span class="quiet">${target}</span>${covers}</code>
  </p>`;
}

function topicPlace(page: SplitPage, dir: string, { path, isNew, sections, entry }: TopicOutline): Markup {
  const tokens = tokensOf(sumOf(sections));
  return place(
    page.file(path, relativePath(dir, path)),
    isNew ? l10n.t('new, {0}', tokens) : l10n.t('gains {0}', tokens),
    [sectionList(sections), indexLine(entry)],
  );
}

function pageSection(page: SplitPage, outline: PageOutline, at: number): Markup {
  const { path, before, after, staying, topics, archived } = outline;
  const dir = folderOf(path);
  return section(
    `page-${at}`,
    page.file(path),
    html`<span class="figure">${numberOf(before)} → ${tokensOf(after)}</span>`,
    [
      place(
        l10n.t('Stays'),
        '',
        staying.length > 0
          ? sectionList(staying)
          : quiet(l10n.t('The title, any text under no heading, and the index.')),
      ),
      topics.length > 0 &&
        html`<div class="place columns quiet">
          <span>${l10n.t('Moves to')}</span
          ><span>${l10n.t('Its sections, and the index line that the agent will see')}</span>
        </div>`,
      topics.map((topic) => topicPlace(page, dir, topic)),
      archived.map(({ archive, entries }) =>
        place(page.file(archive, relativePath(dir, archive)), '', l10n.t('Old entries: {0}', entries)),
      ),
    ],
  );
}

function ruleSection(page: SplitPage, { rules }: SplitOutline): Content {
  return (
    rules.length > 0 &&
    section('rules', l10n.t('Rule files that change'), '', [
      rules.map(({ path, why, added }) =>
        place(page.file(path), '', [
          translate(why),
          added.map((line) => html`<p class="added"><code>+ ${line}</code></p>`),
        ]),
      ),
    ])
  );
}

const losesText = ({ topics, archived }: PageOutline): boolean => topics.length + archived.length > 0;

function restSection(page: SplitPage, { pages, relinked }: SplitOutline): Content {
  const whole = pages.filter((each) => !losesText(each));
  return (
    whole.length + relinked.length > 0 &&
    section('rest', l10n.t('Other pages'), '', [
      whole.map(({ path, after }) => place(page.file(path), tokensOf(after), l10n.t('Stays whole.'))),
      relinked.map((path) => place(page.file(path), '', l10n.t('Its links follow the text that moves.'))),
    ])
  );
}

function shortfall({ split, outline }: SplitChoice): string[] {
  if (split.fits) return [];
  return [
    l10n.t(
      'Nothing more can be moved. The purpose, current focus, next steps, constraints, user blocks and text under no heading always stay.',
    ),
    ...(outline.ruleTokens > split.after / 4
      ? [l10n.t('Rule files take {0}.', tokensOf(outline.ruleTokens))]
      : []),
  ];
}

export function drawSplit(
  folder: string,
  choice: SplitChoice,
): { body: Markup; actions: ReadonlyMap<string, SplitAction> } {
  const { split, outline } = choice;
  const page = new SplitPage(split);
  const cautions = [...shortfall(choice), ...split.cautions.map(translate)];
  const body = html`<h1>
      ${l10n.t('Split the memory bank into topics?')} <span class="quiet">${folder}</span>
    </h1>
    <p>
      ${l10n.t('Whole sections move word for word to topics, which the agent opens only when a task needs them. An index takes their place.')}
    </p>
    ${figures(choice)}
    <p>${describeMoves(split).join(' ')}</p>
    ${cautions.length > 0 && html`<p class="caution">${cautions.join(' ')}</p>`}
    ${quiet(l10n.t('Nothing is written until you choose, and Undo Last Change takes it all back.'))}
    ${answers(page, choice)}
    <div class="grid">
      ${ruleSection(page, outline)}
      ${outline.pages.filter(losesText).map((each, at) => pageSection(page, each, at))}
      ${restSection(page, outline)}
    </div>`;
  return { body, actions: page.actions };
}
