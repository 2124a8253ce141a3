// One finding: its lines and what they could become, the evidence beside them, and the keys.
import { applyEdits } from '../../core/base/edits';
import type { Decision } from '../../core/upkeep/review/decisions';
import type { Evidence, Exhibit } from '../../core/upkeep/review/evidence';
import { differencesOf, excerptOf, type Piece } from '../../core/upkeep/review/excerpts';
import { isHint, type Item } from '../../core/upkeep/review/items';
import { asking, dismissing, fixing, type FindingsReview } from '../../core/upkeep/review/review';
import { html, type Content, type Markup } from '../overview/html';
import { l10n, translate } from '../ui/wording';
import {
  caution,
  describeDecision,
  heading,
  listing,
  placeOf,
  ReviewPage,
  unusedKey,
  words,
  type Deed,
  type Drawing,
} from './page';

export interface ShownFinding {
  review: FindingsReview;
  item: Item;
  /** Absent while it is being gathered. */
  evidence?: Evidence;
  /** Its line has changed in the file since the review began. */
  isOvertaken?: boolean;
  notice?: string;
}

const MOST_FIXES = 9;

const deciding = (review: FindingsReview, ...decisions: Decision[]): Deed => ({
  step: () => review.decide(...decisions),
});

function difference({ document }: Item, earlier: string, later: string): Markup {
  const side = (kind: string, sign: string, name: string, pieces: Piece[]): Content =>
    pieces.length > 0 &&
    html`<div class="line ${kind}">
      <span class="gutter" role="img" aria-label="${name}">${sign}</span>${words(pieces)}
    </div>`;
  return html`<div class="listing">
    ${differencesOf(document, earlier, later).map(({ before, after }) => [
      side('removed', '−', l10n.t('Before'), before),
      side('added', '+', l10n.t('After'), after),
    ])}
  </div>`;
}

/** A fix that clashes with another decision is left out, and the others keep their digits. */
function fixes(page: ReviewPage, { review, item }: ShownFinding, earlier: string): Content {
  const chosen = review.decisionOn(item);
  return item.fixes.slice(0, MOST_FIXES).map((fix, at) => {
    const decision = fixing(item, fix);
    const later = review.textWith(decision);
    if (later === undefined || chosen?.fix === fix) return undefined;
    // Enter never takes the place of a decision.
    const isDefault = fix === item.preferred && !chosen;
    const keys = [...(isDefault ? ['Enter'] : []), String(at + 1)];
    return html`<div class="offer">
      ${page.keyed(`fix:${at}`, keys, deciding(review, decision), translate(fix.title), isDefault ? 'primary' : 'secondary')}
      ${difference(item, earlier, later)}
    </div>`;
  });
}

function cause(page: ReviewPage, { review, item }: ShownFinding): Content {
  const all = review.decisionOn(item) ? [] : review.fixesOfCause(item);
  return (
    all.length > 1 &&
    all[0]?.item === item &&
    html`<p class="offer">
      ${page.keyed('cause', ['C'], deciding(review, ...all), l10n.t('Fix all {0} with this cause', all.length))}
    </p>`
  );
}

function decided(page: ReviewPage, { review, item }: ShownFinding, earlier: string): Content {
  const decision = review.decisionOn(item);
  const later = applyEdits(item.document.text, review.editsIn(item));
  return (
    decision &&
    html`<div class="offer decided">
      <p>
        <strong>✓ ${describeDecision(decision)}</strong>
        ${page.keyed('takeBack', ['X'], { step: () => review.takeBack(item) }, l10n.t('Take back'))}
      </p>
      ${later !== earlier && difference(item, earlier, later)}
    </div>`
  );
}

/** The script fills the box, since `html` would mask what the user has typed. */
const box = (isAnswer: boolean): Markup =>
  html`<div class="offer">
    <textarea
      aria-label="${l10n.t('Your own wording')}"
      aria-describedby="typing"
      spellcheck="false"
    ></textarea>
    <p id="typing" class="quiet">
      ${isAnswer ? l10n.t('Your answer takes the place of the question. Shift+Enter starts a new line.') : l10n.t('Shift+Enter starts a new line. An empty box removes the line.')}
    </p>
  </div>`;

function typingKeys(page: ReviewPage, { review }: ShownFinding): Content {
  return [
    page.keyed(
      'keep',
      ['Enter'],
      { step: () => review.stopTyping(true) },
      l10n.t('Keep this wording'),
      'primary',
    ),
    page.keyed('cancel', ['Escape'], { step: () => review.stopTyping(false) }, l10n.t('Cancel')),
  ];
}

function keys(page: ReviewPage, { review, item, isOvertaken }: ShownFinding): Content {
  const dismissal = dismissing(item);
  const count = review.decisions.length;
  const dismiss =
    dismissal?.kind === 'confirmed' ? l10n.t('This is right as it stands') : l10n.t('Ignore here');
  const skip = review.decisionOn(item) ? l10n.t('Next') : l10n.t('Skip');
  return [
    !isOvertaken && [
      review.canEdit(item) &&
        page.keyed('edit', ['E'], { step: () => review.startTyping(item) }, l10n.t('Edit')),
      dismissal &&
        review.textWith(dismissal) !== undefined &&
        page.keyed('dismiss', ['D'], deciding(review, dismissal), dismiss),
      page.keyed('ask', ['A'], deciding(review, asking(item)), l10n.t('Ask your agent')),
    ],
    page.keyed('skip', ['S', 'ArrowRight'], { step: () => review.move(1) }, skip),
    review.at > 0 && page.keyed('back', ['B', 'ArrowLeft'], { step: () => review.move(-1) }, l10n.t('Back')),
    count > 0 &&
      page.keyed('write', ['W'], 'write', l10n.t('Write decisions ({0})', count), 'secondary last'),
  ];
}

function exhibit(page: ReviewPage, key: string, { text, at, rows }: Exhibit, keys: string[]): Markup {
  const place =
    at &&
    (keys.length > 0
      ? page.keyed(key, keys, { show: at }, placeOf(at), 'link')
      : page.link(key, { show: at }, placeOf(at)));
  return html`<div class="exhibit">
    ${text && html`<p>${translate(text)}</p>`} ${place} ${rows.length > 0 && listing(rows)}
  </div>`;
}

function reasons(page: ReviewPage, { item: { finding }, evidence, review }: ShownFinding): Markup {
  const { exhibits = [], elsewhere = [] } = evidence ?? {};
  const first = review.typing ? undefined : exhibits.find(({ at }) => at);
  return html`<section class="why" aria-labelledby="why">
    <h2 id="why">${l10n.t('Why')}</h2>
    <p id="about" class="reason">${translate(finding.message)}</p>
    ${exhibits.map((each, at) => exhibit(page, `exhibit:${at}`, each, each === first ? ['V'] : []))}
    ${elsewhere.length > 0 && html`<h2>${l10n.t('Also at')}</h2>`}
    ${elsewhere.map((each, at) => exhibit(page, `elsewhere:${at}`, each, []))}
  </section>`;
}

function progress(review: FindingsReview): Markup {
  const stateOf = (item: Item): string =>
    item === review.current ? 'current' : review.decisionOn(item) || review.isMoot(item) ? 'done' : '';
  return html`<div class="progress" aria-hidden="true">
    ${review.items.map((item) => html`<span class="${stateOf(item)}"></span>`)}
  </div>`;
}

function offers(page: ReviewPage, shown: ShownFinding): Content {
  const { review, item, isOvertaken } = shown;
  if (review.typing) return box(review.typing.initial === '');
  const earlier = applyEdits(item.document.text, review.editsAround(item));
  if (isOvertaken)
    return caution(l10n.t('This line has changed since the review began, so it is left for the next one.'));
  return [
    decided(page, shown, earlier),
    fixes(page, shown, earlier),
    cause(page, shown),
    !review.canEdit(item) &&
      html`<p class="offer quiet">
        ${l10n.t('It holds a secret or invisible characters. Open the file to edit it.')}
      </p>`,
  ];
}

export function drawFinding(shown: ShownFinding): Drawing {
  const { review, item, notice } = shown;
  const { finding } = item;
  const page = new ReviewPage();
  const at = { path: finding.file, line: finding.line };
  const severity = isHint(finding)
    ? l10n.t('Hint')
    : finding.severity === 'error'
      ? l10n.t('Error')
      : l10n.t('Warning');
  const body = html`<header>
      ${heading([l10n.t('{0} of {1}', review.at + 1, review.items.length), ' ', html`<span class="severity ${finding.severity}">${severity}</span>`])}
      <span class="quiet">${finding.rule}</span>
    </header>
    ${progress(review)}
    <nav>${review.typing ? typingKeys(page, shown) : keys(page, shown)}</nav>
    ${unusedKey()} ${notice && caution(notice)}
    <div class="sides">
      <section aria-labelledby="line">
        <h2 id="line">
          ${review.typing ? placeOf(at) : page.keyed('open', ['O'], { show: at }, placeOf(at), 'link')}
        </h2>
        ${listing(excerptOf(item, review.editsAround(item)))}
      </section>
      ${reasons(page, shown)}
      <div>${offers(page, shown)}</div>
    </div>`;
  return { body, actions: page.actions };
}
