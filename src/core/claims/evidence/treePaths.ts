import { baseName, folderOf, isInside, joinPath } from '../../base/paths';
import type { PathClaim } from '../reading/pathWords';
import { isPlaceholder, lookalikeOf } from './lookalikes';
import type { PathFacts, Whereabouts } from './whereabouts';

const BASES_TRIED = 60;

/** By the entry's offset in its block. */
type Found = [offset: number, Whereabouts | undefined];

export class DrawnTree {
  private readonly children = new Map<PathClaim | undefined, PathClaim[]>();
  private readonly exact = new Map<PathClaim[], boolean>();

  constructor(
    private readonly entries: PathClaim[],
    private readonly facts: PathFacts,
  ) {
    for (const entry of entries) {
      const above = entries[entry.above ?? -1];
      if (!this.children.has(above)) this.children.set(above, []);
      this.under(above).push(entry);
    }
  }

  /** A tree does not say where it starts, so it is laid where most of it fits. */
  find(): Found[] {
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
    return score === 0 ? [] : entries.flatMap((entry) => this.findAll(entry, base));
  }

  private under(entry: PathClaim | undefined): PathClaim[] {
    return this.children.get(entry) ?? [];
  }

  private score(entries: PathClaim[], base: string, worthOfFormer = 0.6): number {
    const { tree, former } = this.facts;
    return entries.reduce((sum, entry) => {
      const path = joinPath(base, entry.path);
      const own = tree.has(path) ? 1 : former.has(path) ? worthOfFormer : 0;
      return own === 0 ? sum : sum + own + this.score(this.under(entry), path, worthOfFormer);
    }, 0);
  }

  private bestFit(entries: PathClaim[]): { base: string; score: number } {
    const { tree, former, home } = this.facts;
    const found = entries.flatMap(({ path }) =>
      [...tree.endingIn(path), ...former.endingIn(path)].map((whole) =>
        whole.slice(0, -path.length).replace(/\/$/, ''),
      ),
    );
    // A tree that once fitted at the top was drawn there, also if its folders have since moved as one.
    return [...new Set([home, '', ...found])]
      .slice(0, BASES_TRIED)
      .map((base) => ({ base, score: this.score(entries, base, [home, ''].includes(base) ? 1 : undefined) }))
      .reduce((best, fit) => (fit.score > best.score ? fit : best));
  }

  /** A dead folder stands for all that is drawn under it. */
  private findAll(entry: PathClaim, folder: string): Found[] {
    const found = this.findEntry(entry, folder);
    const below =
      found?.kind === 'exists' ? this.under(entry).flatMap((child) => this.findAll(child, found.path)) : [];
    return [[entry.range.start - entry.block.range.start, found], ...below];
  }

  /** Most of these entries lie directly in the folder. */
  private skipsNoLevel(siblings: PathClaim[], folder: string): boolean {
    const isReal = ({ path }: PathClaim): boolean => this.facts.tree.has(joinPath(folder, path));
    const known =
      this.exact.get(siblings) ?? siblings.filter(isReal).length > Math.max(2, siblings.length * 0.6);
    this.exact.set(siblings, known);
    return known;
  }

  private findEntry(claim: PathClaim, folder: string): Whereabouts | undefined {
    const { tree, former } = this.facts;
    const path = joinPath(folder, claim.path);
    if (tree.has(path)) return { kind: 'exists', path };
    if (tree.isIgnored(path) || tree.isOutOfSight(path)) return undefined;
    if (former.has(path)) return { kind: 'gone', paths: [path] };

    const name = baseName(path);
    const neighbours = tree.childrenOf(folderOf(path));
    const inOtherCase = neighbours.find((actual) => actual.toLowerCase() === path.toLowerCase());
    if (inOtherCase) return { kind: 'case', path, actual: inOtherCase };
    const namesakes = tree.endingIn(claim.path);
    const above = this.entries[claim.above ?? -1];
    // Several trees may be drawn in one block, and one may skip levels, unless its other entries show that it does not.
    const deeper = namesakes.filter(
      (actual) => (!above || isInside(folder, actual)) && !this.skipsNoLevel(this.under(above), folder),
    );
    if (deeper.length > 0) {
      const children = this.under(claim);
      return {
        kind: 'exists',
        path: deeper.reduce((a, b) => (this.score(children, b) > this.score(children, a) ? b : a)),
      };
    }
    if (claim.shape === 'unsure' && tree.withStem(name).length > 0) return undefined;
    const similar = lookalikeOf(name, neighbours);
    if (similar) return { kind: 'similar', path, actual: similar };
    if (claim.shape === 'unsure' || isPlaceholder(path)) return undefined;
    if (namesakes.length === 1 && namesakes[0]) return { kind: 'elsewhere', path, actual: namesakes[0] };
    return { kind: 'absent', path, folder: tree.hasFolder(folderOf(path)) ? folderOf(path) : undefined };
  }
}
