import type { Cleaning } from '../../core/upkeep/clean/clean';
import { l10n } from '../ui/wording';

/** Counts what a split does, in words that hold before and after it. */
export function describeMoves({ topics, archived, rules }: Cleaning): string[] {
  const sections = topics.flatMap((topic) => topic.sections).length;
  const files = new Set(topics.map(({ path }) => path)).size;
  const entries = archived.flatMap((move) => move.entries).length;
  return [
    ...(sections > 0 ? [l10n.t('Sections moved: {0}. Topics: {1}.', sections, files)] : []),
    ...(entries > 0 ? [l10n.t('Old entries archived: {0}.', entries)] : []),
    ...(rules.length > 0 ? [l10n.t('Rule files changed: {0}.', new Set(rules).size)] : []),
  ];
}
