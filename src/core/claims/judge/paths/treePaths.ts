import { indexBy } from '../../../base/grouping';
import { baseName, folderOf, isInside, joinPath } from '../../../base/paths';
import type { PathMention } from '../../claim';
import { isPlaceholder, lookalikeOf } from './lookalikes';
import { UNKNOWN, type Judged, type PathClaim, type PathFacts, type Verdict } from './verdict';

const BASES_TRIED = 60;

class TreeJudge {
  private readonly children = new Map<PathMention | undefined, PathClaim[]>();
  private readonly exact = new Map<PathClaim[], boolean>();

  constructor(
    entries: PathClaim[],
    private readonly facts: PathFacts,
  ) {
    for (const entry of entries) {
      if (!this.children.has(entry.above)) this.children.set(entry.above, []);
      this.under(entry.above).push(entry);
    }
  }

  /** A tree does not say where it starts, so it is laid where most of it fits. */
  judge(): Judged[] {
    const tops = this.under(undefined);
    const [first] = tops;
    const asDrawn = this.bestFit(tops);
    const roots = tops.filter(
      (top) => top.block.text.search(/[├└]/) > top.range.start - top.block.range.start,
    );
    // The first line is often the project's name, or any name at all.
    const inner =
      first && (tops.length === 1 || roots.length === 1) ? [...this.under(first), ...tops.slice(1)] : [];
    const unrooted = this.bestFit(inner);
    // One namesake in some other folder is too little to move a tree there.
    const fitsUnrooted =
      unrooted.score > asDrawn.score &&
      (unrooted.score >= 2 || [this.facts.home, ''].includes(unrooted.base));
    const [entries, { base, score }] = fitsUnrooted ? [inner, unrooted] : [tops, asDrawn];
    return score === 0 ? [] : entries.flatMap((entry) => this.judgeEntry(entry, base));
  }

  private under(entry: PathMention | undefined): PathClaim[] {
    return this.children.get(entry) ?? [];
  }

  private allUnder(entry: PathClaim): PathClaim[] {
    return this.under(entry).flatMap((child) => [child, ...this.allUnder(child)]);
  }

  private score(entries: PathClaim[], base: string): number {
    const { tree, former } = this.facts;
    return entries.reduce((sum, entry) => {
      const path = joinPath(base, entry.path);
      const own = tree.has(path) ? 1 : former.has(path) ? 0.6 : 0;
      return own === 0 ? sum : sum + own + this.score(this.under(entry), path);
    }, 0);
  }

  private bestFit(entries: PathClaim[]): { base: string; score: number } {
    const { tree, former, home } = this.facts;
    const found = entries.flatMap(({ path }) =>
      [...tree.endingIn(path), ...former.endingIn(path)].map((whole) =>
        whole.slice(0, -path.length).replace(/\/$/, ''),
      ),
    );
    return [...new Set([home, '', ...found])]
      .slice(0, BASES_TRIED)
      .map((base) => ({ base, score: this.score(entries, base) }))
      .reduce((best, fit) => (fit.score > best.score ? fit : best));
  }

  private judgeEntry(claim: PathClaim, folder: string): Judged[] {
    const verdict = this.verdictOf(claim, folder);
    if (verdict.kind === 'unknown') return [];
    if (verdict.kind !== 'exists') return [{ claim, verdict, below: this.allUnder(claim) }];
    return [
      { claim, verdict },
      ...this.under(claim).flatMap((child) => this.judgeEntry(child, verdict.path)),
    ];
  }

  /** Most of these entries lie directly in the folder. */
  private skipsNoLevel(siblings: PathClaim[], folder: string): boolean {
    const isReal = ({ path }: PathClaim): boolean => this.facts.tree.has(joinPath(folder, path));
    const known =
      this.exact.get(siblings) ?? siblings.filter(isReal).length > Math.max(2, siblings.length * 0.6);
    this.exact.set(siblings, known);
    return known;
  }

  private verdictOf(claim: PathClaim, folder: string): Verdict {
    const { tree, former } = this.facts;
    const path = joinPath(folder, claim.path);
    if (tree.has(path)) return { kind: 'exists', path };
    if (tree.isIgnored(path) || tree.isOutOfSight(path)) return UNKNOWN;
    if (former.has(path)) return { kind: 'gone', paths: [path] };

    const name = baseName(path);
    const neighbours = tree.childrenOf(folderOf(path));
    const inOtherCase = neighbours.find((actual) => actual.toLowerCase() === path.toLowerCase());
    if (inOtherCase) return { kind: 'case', path, actual: inOtherCase };
    const namesakes = tree.endingIn(claim.path);
    // Several trees may be drawn in one block, and one may skip levels, unless its other entries show that it does not.
    const deeper = namesakes.filter(
      (actual) =>
        !claim.above || (isInside(folder, actual) && !this.skipsNoLevel(this.under(claim.above), folder)),
    );
    if (deeper.length > 0) {
      const children = this.under(claim);
      return {
        kind: 'exists',
        path: deeper.reduce((a, b) => (this.score(children, b) > this.score(children, a) ? b : a)),
      };
    }
    if (claim.shape === 'unsure' && tree.withStem(name).length > 0) return UNKNOWN;
    const similar = lookalikeOf(name, neighbours);
    if (similar) return { kind: 'similar', path, actual: similar };
    if (claim.shape === 'unsure' || isPlaceholder(path)) return UNKNOWN;
    if (namesakes.length === 1 && namesakes[0]) return { kind: 'elsewhere', path, actual: namesakes[0] };
    return { kind: 'absent', path, folder: tree.hasFolder(folderOf(path)) ? folderOf(path) : undefined };
  }
}

/** A dead folder is judged once, for all that is drawn under it. */
export function judgeTrees(claims: PathClaim[], facts: PathFacts): Judged[] {
  const trees = indexBy(claims, ({ block }) => String(block.line));
  return [...trees.values()].flatMap((entries) => new TreeJudge(entries, facts).judge());
}
