// The top of the overview: one sentence with its step, and the four figures.
import { aspectsOf, type AspectState } from '../ui/aspects';
import { headlineFor, headlineOf, wordsOf, type Headline } from '../ui/standing';
import { meter } from './charts';
import { html, type Markup } from './html';
import type { Page } from './page';

/** A sign beside the colour, for those who cannot tell colours apart. */
const MARKS: Record<Headline['level'], { kind: string; sign: string }> = {
  error: { kind: 'broken', sign: '✕' },
  warning: { kind: 'behind', sign: '▲' },
  open: { kind: 'unknown', sign: '○' },
  sound: { kind: 'fresh', sign: '✓' },
};

const signOf = (level: Headline['level']): Markup =>
  html`<span class="state ${MARKS[level].kind}" aria-hidden="true">${MARKS[level].sign}</span>`;

export function headline(page: Page): Markup {
  const { level, sentence, next } = headlineOf(page.shown.scope);
  return html`<div class="standing">
    <h1>${signOf(level)} ${sentence}</h1>
    ${next && page.button('next', next.action, next.title, { kind: 'primary' })}
  </div>`;
}

function tile(page: Page, { aspect, label, meaning, figure, level, share, concerns }: AspectState): Markup {
  const steps = concerns.map((concern) => {
    const said = headlineFor(page.shown.scope, concern);
    const { sentence, next } = said;
    const look = { kind: 'link', label: wordsOf(said) };
    return html`<li>
      ${sentence} ${next && page.button(`concern:${concern.rank}`, next.action, next.title, look)}
    </li>`;
  });
  return html`<section class="tile ${MARKS[level].kind}" aria-labelledby="${aspect}">
    <h2 id="${aspect}" title="${meaning}">${signOf(level)} ${label}</h2>
    <p class="amount">${figure}</p>
    ${share && meter(...share, share[0] > share[1] ? 'over' : 'tokens')}
    ${
      steps.length > 0 &&
      html`<ul>
        ${steps}
      </ul>`
    }
  </section>`;
}

export function tiles(page: Page): Markup {
  return html`<div class="tiles">
    ${aspectsOf(page.shown.scope, page.shown).map((state) => tile(page, state))}
  </div>`;
}
