// The front matter of personal-memory-bank, which any bank may use.
import { readDay } from '../base/dates';
import type { Document } from '../markdown/document';
import { frontMatterText } from '../markdown/frontMatter';
import type { CoreRole, Role } from './bank';
import { isCoreRole } from './layouts';

/** The highest first. */
export const AUTHORITIES = ['immutable', 'stable', 'volatile', 'accumulating'];

export const USUAL_FRONT_MATTER: Record<
  CoreRole,
  { authority: string; cycle: string; stale: string; tags: string[] }
> = {
  brief: {
    authority: 'immutable',
    cycle: 'never',
    stale: '365d',
    tags: ['requirements/core', 'constraints/non-negotiable'],
  },
  product: { authority: 'stable', cycle: '90d', stale: '180d', tags: ['product/users', 'product/goals'] },
  patterns: {
    authority: 'stable',
    cycle: '90d',
    stale: '180d',
    tags: ['architecture/decisions', 'patterns/code'],
  },
  tech: { authority: 'stable', cycle: '30d', stale: '90d', tags: ['stack/languages', 'env/tools'] },
  active: { authority: 'volatile', cycle: '7d', stale: '14d', tags: ['session/focus', 'session/next-steps'] },
  progress: {
    authority: 'accumulating',
    cycle: '30d',
    stale: '90d',
    tags: ['work/completed', 'work/in-progress'],
  },
};

export const usualAuthorityOf = (role: Role): string | undefined =>
  isCoreRole(role) ? USUAL_FRONT_MATTER[role].authority : undefined;

export const authorityOf = (document: Document): string | undefined =>
  frontMatterText(document.frontMatter, 'authority')?.toLowerCase();

/** Lower wins a conflict. What a page declares outweighs its role. */
export function standingOf({ role, document }: { role: Role; document: Document }): number {
  const rank = [authorityOf(document), usualAuthorityOf(role)]
    .map((name = '') => AUTHORITIES.indexOf(name))
    .find((at) => at >= 0);
  return rank ?? AUTHORITIES.length;
}

/** The later of the day that the page states and the one that git knows. */
export function reviewedOn({ frontMatter }: Document, byGit?: string): string | undefined {
  return [readDay(frontMatterText(frontMatter, 'last-reviewed') ?? ''), byGit].filter(Boolean).sort().at(-1);
}

const UNIT_DAYS: Record<string, number> = { '': 1, d: 1, w: 7, m: 30, y: 365 };

/** Infinity for `never`, and for what is no limit. */
export function daysOf(limit = ''): number {
  const [, count, unit = ''] = /^(\d+) ?([dwmy]?)/i.exec(limit) ?? [];
  return count ? Number(count) * (UNIT_DAYS[unit.toLowerCase()] ?? 1) : Infinity;
}

/** What the page itself says against relying on it, in a few words for an agent. */
export function doubtAbout({ frontMatter }: Document): string | undefined {
  const said = (key: string, values: string[]): string | undefined =>
    values.find((value) => value === frontMatterText(frontMatter, key));
  const confidence = said('confidence', ['low', 'medium']);
  return (
    [confidence && `${confidence} confidence`, said('source_type', ['compacted', 'derived', 'synthesized'])]
      .filter(Boolean)
      .join(' and ') || undefined
  );
}
