import { sumOf } from '../../core/agents/budget/loadedRules';
import type { BankFile, CoreRole } from '../../core/bank/bank';
import { baseName } from '../../core/base/paths';
import { freshnessOf, type Freshness } from '../../core/upkeep/trends';
import { ageOf, joined, problemsOf, shortTokensOf } from '../ui/figures';
import { verifiedOf } from '../ui/verification';
import { l10n } from '../ui/wording';
import { html, type Content, type Markup } from './html';
import { section, type Page } from './page';

/** Each builds on the tier above it. */
const TIERS: CoreRole[][] = [['brief'], ['product', 'patterns', 'tech'], ['active'], ['progress']];

/** A sign and a word beside the colour, for those who cannot tell colours apart. */
const marks = (): Record<Freshness, { sign: string; word: string }> => ({
  fresh: { sign: '✓', word: l10n.t('nothing found') },
  due: { sign: '○', word: l10n.t('review due') },
  behind: { sign: '▲', word: l10n.t('needs attention') },
  unverified: { sign: '?', word: l10n.t('not verified') },
  unknown: { sign: '–', word: l10n.t('age unknown') },
});

const WORST_FIRST: Freshness[] = ['behind', 'due', 'unverified', 'unknown', 'fresh'];

/** A core page answers for its topics too: with only its index left, it would always be green. */
function card(page: Page, { path, tokens }: BankFile): Markup {
  const { report, bank } = page.shown;
  const paths = [path, ...bank.files.flatMap((file) => (file.topicOf === path ? file.path : []))];
  const states = paths.map((each) => freshnessOf(report, each));
  const freshness = WORST_FIRST.find((state) => states.includes(state)) ?? 'unknown';
  const { sign, word } = marks()[freshness];
  const findings = report.findings.filter(({ file }) => paths.includes(file));
  const verified = verifiedOf(
    report.assessments.filter(({ statement }) => paths.includes(statement.page.path)),
  );
  const showsFindings = freshness === 'behind' || freshness === 'due';
  const figure = showsFindings ? problemsOf(findings) : verified;
  const worst = showsFindings
    ? (findings.find(({ severity }) => severity !== 'info') ?? findings[0])
    : undefined;
  return page.button(
    `file:${path}`,
    { open: worst?.file ?? path, line: worst?.line },
    html`<strong title="${path}">${baseName(path)}</strong>
      <span class="state"><span aria-hidden="true">${sign}</span> ${figure ?? word}</span>
      <span class="quiet">${joined(ageOf(report.reviews[path]), shortTokensOf(tokens))}</span>`,
    { kind: `card ${freshness}` },
  );
}

/** Folded away, since there can be dozens. Their problems show on the fold. */
function fold(page: Page, key: string, title: string, files: BankFile[], content: Content): Content {
  if (files.length === 0) return false;
  const findings = page.shown.report.findings.filter(({ file }) => files.some(({ path }) => path === file));
  const figures = joined(String(files.length), shortTokensOf(sumOf(files)), problemsOf(findings));
  return html`<details>
    <summary data-key="${key}">${title} <span class="quiet">${figures}</span></summary>
    ${content}
  </details>`;
}

const cards = (page: Page, files: BankFile[]): Markup =>
  html`<div class="cards">${files.map((file) => card(page, file))}</div>`;

function topicList(page: Page): Content {
  const { files } = page.shown.bank;
  const topics = files.filter(({ topicOf }) => topicOf);
  const byPage = files.map(({ path }) => {
    const own = topics.filter(({ topicOf }) => topicOf === path);
    return (
      own.length > 0 &&
      html`<h3>${l10n.t('From {0}', baseName(path))}</h3>
        ${cards(page, own)}`
    );
  });
  return fold(page, 'topics', l10n.t('Topics'), topics, byPage);
}

export function filesSection(page: Page): Markup {
  const { bank } = page.shown;
  const cardFor = (role: CoreRole): Markup[] => {
    const file = bank.files.find((each) => each.core && each.role === role);
    const missing = bank.missing.find((each) => each.role === role);
    if (file || !missing) return file ? [card(page, file)] : [];
    const content = html`<strong>${baseName(missing.path)}</strong
      ><span class="state">${l10n.t('missing · create')}</span>`;
    const create = page.command('createFile', { file: missing.path });
    return [page.button(`file:${missing.path}`, create, content, { kind: 'card missing' })];
  };
  const tiers = TIERS.map((roles) => roles.flatMap(cardFor)).filter(({ length }) => length > 0);
  const others = bank.files.filter(({ core, topicOf }) => !core && !topicOf);
  return section(
    'files',
    l10n.t('Files'),
    '',
    html`<ol class="tiers">
        ${tiers.map(
          (cards) =>
            html`<li>
              <ul class="tier">
                ${cards.map((each) => html`<li>${each}</li>`)}
              </ul>
            </li>`,
        )}
      </ol>
      ${topicList(page)} ${fold(page, 'others', l10n.t('Other pages'), others, cards(page, others))}`,
  );
}
