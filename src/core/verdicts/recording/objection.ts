import texts from '../../../../templates/objections.json';
import { asRow } from '../../base/quoting/fencing';
import { fillTemplate } from '../../base/template';

/** Why one verdict is refused, in words that let the agent correct it. */
export class Objection extends Error {
  constructor(name: keyof typeof texts, values: Record<string, string> = {}) {
    const shown = Object.entries(values).map(([key, value]) => [key, asRow(value)] as const);
    super(fillTemplate(texts[name], Object.fromEntries(shown)));
  }
}
