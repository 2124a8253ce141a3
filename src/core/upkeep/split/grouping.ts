// Puts related sections of one page together, as topics of a size that is worth opening.
import type { PageLayout, Piece } from '../clean/pageLayout';
import { dateOf, namesLog } from '../clean/wording';
import { headingOf, outermostOf, type Section } from './sections';
import { subjectOf } from './subjects';
import { likeness, profileOf, termsOf, type Profile, type Usage } from './terms';

/** A topic that is there already, and can take more. */
export interface OpenTopic {
  path: string;
  layout: PageLayout;
  /** Its outermost sections. */
  sections: Section[];
  accepts: (piece: Piece) => boolean;
}

export interface Group {
  sections: Section[];
  /** Of the sections, and of the topic that they join. */
  tokens: number;
  topic?: OpenTopic;
}

export interface Sizes {
  /** A group below this joins a related one, and a scrap of half that joins the nearest of any. */
  small: number;
  large: number;
}

/** Sections this close belong together whatever their size. */
const CLOSE = 0.6;
const RELATED = 0.17;
const BONUS = { sameHeading: 2, sameParent: 0.6, sameSubject: 0.6, headingWord: 0.15, neighbours: 0.12 };
/** Pairs are compared, so a page of thousands of sections is grouped in stretches. */
const MOST_COMPARED = 300;

interface Member {
  section: Section;
  heading: string;
  /** The outermost heading above it, or its own. */
  family: string;
  subject?: string;
  profile: Profile;
}

function memberOf(section: Section, { lines }: PageLayout, usage: Usage): Member {
  const { piece } = section;
  const [heading, outermost] = [headingOf(piece), outermostOf(piece)];
  const isLog = [piece, outermost].some((each) => namesLog(each) || dateOf(each, true));
  return {
    section,
    heading: heading.toLowerCase(),
    family: headingOf(outermost).toLowerCase(),
    subject: isLog ? 'log' : subjectOf(heading),
    profile: profileOf(lines.slice(piece.line, piece.lastLine + 1).join(''), usage),
  };
}

function affinityOf(one: Member, other: Member, areNeighbours: boolean): number {
  const words = new Set(termsOf(one.heading));
  return (
    likeness(one.profile, other.profile) +
    BONUS.sameHeading * Number(one.heading === other.heading && one.family === other.family) +
    BONUS.sameParent * Number(one.family === other.family) +
    BONUS.sameSubject * Number(one.subject !== undefined && one.subject === other.subject) +
    BONUS.headingWord * Number(termsOf(other.heading).some((word) => words.has(word))) +
    BONUS.neighbours * Number(areNeighbours) -
    Math.abs(one.section.ease - other.section.ease) / 4
  );
}

interface Cluster extends Group {
  /** How close each other cluster is: the mean of their sections' affinities, by size. */
  closeness: Map<Cluster, number>;
}

function clustersOf(sections: Section[], layout: PageLayout, topics: OpenTopic[], usage: Usage): Cluster[] {
  const fresh = sections.map((section) => ({
    member: memberOf(section, layout, usage),
    cluster: { sections: [section], tokens: section.tokens, closeness: new Map<Cluster, number>() },
  }));
  const held = topics.map((topic) => ({
    members: topic.sections.map((section) => memberOf(section, topic.layout, usage)),
    cluster: { sections: [], tokens: tokensOf(topic.sections), topic, closeness: new Map<Cluster, number>() },
  }));
  const link = (one: Cluster, other: Cluster, closeness: number): void => {
    one.closeness.set(other, closeness);
    other.closeness.set(one, closeness);
  };
  fresh.forEach(({ member, cluster }, at) => {
    fresh
      .slice(at + 1)
      .forEach((later, gap) => link(cluster, later.cluster, affinityOf(member, later.member, gap === 0)));
    for (const { members, cluster: topic } of held)
      link(cluster, topic, Math.max(0, ...members.map((each) => affinityOf(member, each, false))));
  });
  return [...held, ...fresh].map(({ cluster }) => cluster);
}

export const tokensOf = (sections: Section[]): number =>
  sections.reduce((sum, { tokens }) => sum + tokens, 0);

function mayJoin(one: Cluster, other: Cluster, closeness: number, { small, large }: Sizes): boolean {
  const topic = one.topic ?? other.topic;
  if (one.topic && other.topic) return false;
  const sections = [...one.sections, ...other.sections];
  if (topic && !sections.every(({ piece }) => topic.accepts(piece))) return false;
  const lesser = Math.min(...[one, other].map((each) => (each.topic ? Infinity : each.tokens)));
  if (lesser < small / 2) return true;
  // A topic that has a section of this very name takes the new one, however large it gets.
  if (topic && closeness >= BONUS.sameHeading) return true;
  return one.tokens + other.tokens <= large && closeness >= (lesser < small ? RELATED : CLOSE);
}

function join(into: Cluster, from: Cluster): void {
  const [mine, theirs] = [into.tokens || 1, from.tokens || 1];
  into.closeness.delete(from);
  for (const [third, closeness] of from.closeness) {
    third.closeness.delete(from);
    if (third === into) continue;
    const mean = (mine * (into.closeness.get(third) ?? 0) + theirs * closeness) / (mine + theirs);
    into.closeness.set(third, mean);
    third.closeness.set(into, mean);
  }
  into.sections = [...into.sections, ...from.sections].sort((a, b) => a.piece.line - b.piece.line);
  into.tokens += from.tokens;
  into.topic ??= from.topic;
}

/** The closest pair that may join does, until none may. Of two equally close, the smaller pair goes first. */
function merged(all: Cluster[], sizes: Sizes): Cluster[] {
  const clusters = new Set(all);
  for (;;) {
    let best: { into: Cluster; from: Cluster; score: number } | undefined;
    for (const into of clusters)
      for (const [from, closeness] of into.closeness) {
        const score = closeness - (into.tokens + from.tokens) / sizes.large / 8;
        if (score > (best?.score ?? -Infinity) && mayJoin(into, from, closeness, sizes))
          best = { into, from, score };
      }
    if (!best) return [...clusters];
    join(best.into, best.from);
    clusters.delete(best.from);
  }
}

export function groupsOf(
  sections: Section[],
  layout: PageLayout,
  topics: OpenTopic[],
  sizes: Sizes,
  usage: Usage,
): Group[] {
  const groups: Group[] = [];
  for (let from = 0; from < sections.length; from += MOST_COMPARED) {
    const free = topics.filter((topic) => !groups.some((group) => group.topic === topic));
    const clusters = clustersOf(sections.slice(from, from + MOST_COMPARED), layout, free, usage);
    groups.push(...merged(clusters, sizes).filter((cluster) => cluster.sections.length > 0));
  }
  return groups;
}
