// What the review's pages have in common.
import type { Destination } from '../../core/claims/claim';
import type { Decision } from '../../core/upkeep/review/decisions';
import type { Piece, Row } from '../../core/upkeep/review/excerpts';
import { html, type Content, type Markup } from '../overview/html';
import { Buttons } from '../overview/page';
import type { Action } from '../ui/action';
import { l10n, translate } from '../ui/wording';

/** A `step` changes only the review. */
export type Deed =
  | { step: () => void }
  | { show: Destination }
  | { run: Action }
  | 'write'
  | 'send'
  | 'discard'
  | 'reviewRest'
  | 'close';

export interface Drawing {
  body: Markup;
  actions: ReadonlyMap<string, Deed>;
}

const KEY_NAMES: Record<string, string> = { Escape: 'Esc' };

export class ReviewPage extends Buttons<Deed> {
  /** A button that single keys press. It shows the first. */
  keyed(key: string, keys: string[], deed: Deed, content: Content, kind = 'secondary'): Markup {
    const [shown = ''] = keys;
    this.actions.set(key, deed);
    return html`<button type="button" class="${kind}" data-key="${key}" aria-keyshortcuts="${keys.join(' ')}">
      <kbd aria-hidden="true">${KEY_NAMES[shown] ?? shown}</kbd> ${content}
    </button>`;
  }
}

/** The script takes the focus here, so that a screen reader says where a key has led. */
export const heading = (content: Content): Markup =>
  html`<h1 tabindex="-1" data-key="heading" aria-describedby="about">${content}</h1>`;

export const caution = (content: Content): Markup => html`<p class="caution" role="status">${content}</p>`;

/** The script shows it after a key that no button has. */
export const unusedKey = (): Markup =>
  html`<p id="unused" class="caution" role="alert" hidden>
    ${l10n.t('That key does nothing here. Each button shows its key.')}
  </p>`;

export const placeOf = ({ path, line }: Destination): string =>
  line === undefined ? path : `${path}:${line}`;

export const words = (pieces: Piece[]): Markup =>
  html`<code>${pieces.map(({ text, isMarked }) => (isMarked ? html`<mark>${text}</mark>` : text))}</code>`;

export const listing = (rows: Row[]): Markup =>
  html`<div class="listing">
    ${rows.map(
      ({ line, pieces, isContext }) =>
        html`<div class="line ${isContext ? 'context' : 'own'}">
          <span class="gutter" aria-hidden="true">${line}</span>${words(pieces)}
        </div>`,
    )}
  </div>`;

export function describeDecision({ kind, fix, item }: Decision): string {
  if (fix) return translate(fix.title);
  if (kind === 'edited') return l10n.t('Your own wording');
  if (kind === 'ignored') return l10n.t('Ignore {0} here', item.finding.rule);
  return kind === 'confirmed' ? l10n.t('This is right as it stands') : l10n.t('Ask your agent');
}
