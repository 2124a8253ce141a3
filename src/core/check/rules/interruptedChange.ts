import { explainInterruption, interruptionOf } from '../../project/interruption';
import { titleOf, type Rule } from '../rule';

export const interruptedChange: Rule = {
  name: 'interrupted-change',
  async check({ project, bank, pages: [first] }) {
    const interruption = await interruptionOf(project);
    if (!interruption) return [];
    // No one file is at fault, so the bank's first page carries the finding.
    const places = first
      ? [titleOf(first)]
      : bank.files.slice(0, 1).map((file) => ({ file, range: { start: 0, end: 0 } }));
    return places.map((place) => ({ ...place, level: 'error', message: explainInterruption(interruption) }));
  },
};
