import type { MissingFile } from '../../bank/bank';
import type { Templates } from '../../bank/templates/templates';
import { fillTemplate } from '../../base/template';
import { estimateTokens } from '../../base/tokens';
import { textOf, type Fact, type Facts } from './fact';

/** With the rule files of two agents, a new bank then stays under 2,500 tokens. */
const BANK_TOKENS = 1250;

/** How much of the budget a slot deserves, where that is not 1. */
const WEIGHTS: Record<string, number> = { stack: 3, purpose: 1.5, entries: 1.2, commands: 1.2, recent: 0.8 };

export interface Page {
  path: string;
  text: string;
}

export function pagesOf(missing: MissingFile[], templates: Templates, facts: Facts): Page[] {
  return missing.map(({ path, role }) => ({ path, text: render(templates.pages[role], facts) }));
}

/** Shortens whichever list is furthest over its share until all six pages fit. */
export function withinBudget(templates: Templates, facts: Facts): Facts {
  const kept = structuredClone(facts);
  const total = (): number =>
    Object.values(templates.pages).reduce((sum, page) => sum + estimateTokens(render(page, kept)), 0);
  const load = ([slot, lines]: [string, Fact[]]): number =>
    estimateTokens(textOf(lines)) / (WEIGHTS[slot] ?? 1);
  while (total() > BANK_TOKENS) {
    const [heaviest] = Object.entries(kept).sort((a, b) => load(b) - load(a));
    const lines = heaviest?.[1] ?? [];
    if (lines.length === 0) break;
    // Without another line, -1 takes the link.
    lines.splice(
      lines.findLastIndex(({ isLink }) => !isLink),
      1,
    );
  }
  return kept;
}

/** A section with nothing to say and nothing to ask is left out. */
function render(template: string, facts: Facts): string {
  const values = Object.fromEntries(Object.entries(facts).map(([slot, lines]) => [slot, textOf(lines)]));
  const page = template
    .replace(/\r\n/g, '\n')
    .replace(/^## .*\n\n\{\{(\w+)\}\}\n\n/gm, (section, slot: string) => (values[slot] ? section : ''))
    .replace(/[:：] ?\{\{name\}\}/, (suffix) => (values.name ? suffix : ''));
  return fillTemplate(page, values);
}
