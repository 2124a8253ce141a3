import type { Bank } from '../../core/bank/bank';
import type { Report } from '../../core/check/check';
import type { Period } from '../../core/upkeep/trends';
import type { Overview } from '../state/overview';
import type { FolderState } from '../state/state';
import type { Action, Subject } from '../ui/action';
import type { Scope } from '../ui/standing';
import { l10n } from '../ui/wording';
import { html, type Content, type Markup } from './html';

/** What one drawing of the overview shows. */
interface Shown extends Overview {
  scope: Scope;
  folder: FolderState;
  report: Report;
  bank: Bank;
  periods: Period[];
}

/** The page only ever sends back the key of a button. What that does is kept here. */
export class Buttons<Deed> {
  readonly actions = new Map<string, Deed>();

  /** `key` is the same from one drawing to the next, which keeps the keyboard's focus in place. */
  button(
    key: string,
    action: Deed,
    content: Content,
    { kind = 'row', label }: { kind?: string; label?: string } = {},
  ): Markup {
    this.actions.set(key, action);
    return html`<button
      type="button"
      class="${kind}"
      data-key="${key}"
      ${label !== undefined && html`aria-label="${label}" title="${label}"`}
    >
      ${content}
    </button>`;
  }

  link(key: string, action: Deed, text: string): Markup {
    return this.button(key, action, text, { kind: 'link' });
  }
}

export class Page extends Buttons<Action> {
  constructor(readonly shown: Shown) {
    super();
  }

  /** Plain text where there is nowhere to go. */
  row(key: string, action: Action | undefined, content: Content): Markup {
    return action ? this.button(key, action, content) : html`<div class="row">${content}</div>`;
  }

  /** One of our commands, for this bank. */
  command(name: string, more: Subject = {}): Action {
    return { command: `memoryBank.${name}`, on: { bank: this.shown.bank.dir, ...more } };
  }
}

export function section(id: string, title: Content, aside: Content, body: Content): Markup {
  return html`<section class="${id}" aria-labelledby="${id}">
    <header>
      <h2 id="${id}">${title}</h2>
      ${aside}
    </header>
    ${body}
  </section>`;
}

export const quiet = (text: string): Markup => html`<p class="quiet">${text}</p>`;

/** The first rows, and a line that unfolds the rest in place. */
export function rowList(key: string, rows: Markup[], most: number): Markup {
  const rest = rows.slice(most);
  const more = html`<details>
    <summary data-key="more:${key}" class="quiet">${l10n.t('and {0} more', rest.length)}</summary>
    <div class="rows">${rest}</div>
  </details>`;
  return html`<div class="rows">${rows.slice(0, most)}</div>
    ${rest.length > 0 && more}`;
}
