// Two pointers to the archive become one, and so do two indexes of topics.
import { markerPattern } from '../markdown/markers';
import type { Entry, Version } from './entries';
import { bySide, SIDES, type Sides, type Versions } from './pieces';

const LINK = /(\[[^\]]*\])\(<?([^()<>]*)>?\)/g;
/** One link, or several with one label, as a merge leaves them. */
const LINKS = /(\[[^\]]*\])\([^()]*\)(?:, \1\([^()]*\))*/g;

/**
 * Each side's archive file leads only to the ancestor's, so the line keeps a link to both. The next cleaning
 * replaces the newest, and passes over those in angle brackets.
 */
function joinPointers(sides: Sides<Entry>, base?: Entry): string | undefined {
  if (sides.ours.wording === sides.theirs.wording) return sides.ours.text;
  const targetsOf = (entry?: Entry): string[] =>
    [...(entry?.text ?? '').matchAll(LINK)].map(([, , target = '']) => target);
  const frameOf = ({ wording }: Entry): string =>
    wording.replace(LINKS, '$1').replace(markerPattern('archive'), '');
  if (frameOf(sides.ours) !== frameOf(sides.theirs)) return undefined;
  const { ours, theirs } = bySide((side) => targetsOf(sides[side]));
  const targets = [...new Set([...ours, ...theirs])].filter(
    (target) => !targetsOf(base).includes(target) || (ours.includes(target) && theirs.includes(target)),
  );
  // A link of the user's own is not ours to rearrange.
  if (sides.ours.text.match(LINKS)?.length !== 1 || !targets.every((target) => target.includes('archive/')))
    return undefined;
  const newestFirst = targets.sort().reverse();
  return sides.ours.text.replace(LINKS, (_, label: string) =>
    newestFirst.map((target, at) => (at === 0 ? `${label}(${target})` : `${label}(<${target}>)`)).join(', '),
  );
}

/** An entry of the index is a link, and the list of what the topic covers. */
function joinTopics(sides: Sides<Entry>, base?: Entry): string | undefined {
  const partsOf = (entry?: Entry): { link: string; covers: string[] } => {
    const [, link = '', rest = ''] = /^(.*?\]\([^()]*\)):?([^]*)$/.exec(entry?.wording ?? '') ?? [];
    return { link, covers: rest.split(',').flatMap((term) => term.trim() || []) };
  };
  const [{ ours, theirs }, old] = [bySide((side) => partsOf(sides[side])), partsOf(base)];
  const covers = [...new Set([...ours.covers, ...theirs.covers])];
  const onlyGrew = old.covers.every((term) => ours.covers.includes(term) && theirs.covers.includes(term));
  if (ours.link !== theirs.link || !onlyGrew) return undefined;
  return `${ours.link}${covers.length > 0 ? `: ${covers.join(', ')}` : ''}\n`;
}

/** Undefined where the two cannot be one. */
export function joinSignposts(sides: Sides<Entry>, base?: Entry): string | undefined {
  const { signpost, key } = sides.ours;
  if (key !== sides.theirs.key) return undefined;
  if (signpost === 'pointer') return joinPointers(sides, base);
  return signpost === 'topic' ? joinTopics(sides, base) : undefined;
}

const textOf = ({ entries, tail }: Version): string =>
  entries.map(({ lead, text }) => lead + text).join('') + tail;

/** Where both sides started an index, each in its own place: their texts, with the whole index on our side. */
export function withOneIndex(sides: Sides<Version>): Sides<string> | undefined {
  const { ours, theirs } = bySide((side) => {
    const marked = (kind: Entry['signpost']): Entry[] =>
      sides[side].entries.filter(({ signpost }) => signpost === kind);
    const [head, topics] = [marked('index'), marked('topic')];
    const all = [...head, ...topics];
    const isPlain = sides[side].entries.every((entry) => all.includes(entry) || entry.parent !== head[0]);
    return { wording: head.map(({ wording }) => wording).join(''), topics, all, isPlain };
  });
  if (!ours.wording || ours.wording !== theirs.wording || !theirs.isPlain) return undefined;
  const texts = new Map<Entry, string>();
  const added: Entry[] = [];
  for (const topic of theirs.topics) {
    const twin = ours.topics.find(({ key }) => key === topic.key);
    const joined = twin && joinTopics({ ours: twin, theirs: topic });
    if (twin && joined) texts.set(twin, joined);
    else added.push({ ...topic, lead: '' });
  }
  const joined = sides.ours.entries.flatMap((entry) => [
    { ...entry, text: texts.get(entry) ?? entry.text },
    ...(entry === ours.all.at(-1) ? added : []),
  ]);
  const rest = sides.theirs.entries.filter((entry) => !theirs.all.includes(entry));
  return {
    ours: textOf({ ...sides.ours, entries: joined }),
    theirs: textOf({ ...sides.theirs, entries: rest }),
  };
}

/** Git merges without a conflict two indexes in different places, and the move of an entry that the other side archived. */
export function undoesCleaning(texts: Versions<string>, merged: string): boolean {
  const countsIn = (text: string): number[] =>
    (['archive', 'topics'] as const).map((kind) => text.match(markerPattern(kind))?.length ?? 0);
  if (countsIn(merged).some((count) => count > 1)) return true;
  const linesIn = (text: string): Set<string> => new Set(text.split('\n').map((line) => line.trim()));
  const [base, result] = [linesIn(texts.base), linesIn(merged)];
  return SIDES.filter((side) => countsIn(texts[side]).some(Boolean)).some((side) => {
    const kept = linesIn(texts[side]);
    return [...base].some((line) => !kept.has(line) && result.has(line));
  });
}
