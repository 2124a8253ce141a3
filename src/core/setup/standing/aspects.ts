/** The four things that notes have to be before an agent can trust them. */
export const ASPECTS = ['true', 'small', 'intact', 'loaded'] as const;

export type Aspect = (typeof ASPECTS)[number];

const RULES_OF: Partial<Record<Aspect, string[]>> = {
  small: ['oversized', 'duplicate-content'],
  intact: [
    'content-lost',
    'interrupted-change',
    'missing-file',
    'front-matter',
    'secret',
    'hidden-text',
    'conflict-marker',
    'garbled',
    'unreadable',
  ],
  loaded: ['not-loaded', 'never-loads', 'loaded-twice'],
};

/** All other rules ask whether the notes are true. */
export const aspectOf = (rule: string): Aspect =>
  ASPECTS.find((aspect) => RULES_OF[aspect]?.includes(rule)) ?? 'true';
