// Copies drift apart by a word or two, so passages are compared by the runs of words that they share.
import type { Agent } from '../../agents/agent';
import { readablePagesOf, type Bank } from '../../bank/bank';
import { indexBy } from '../../base/grouping';
import { rememberingFor } from '../../base/remembering';
import { estimateTokens } from '../../base/tokens';
import { wordsIn } from '../../base/words';
import type { Block, Document } from '../../markdown/document';
import { managedRangesIn } from '../../markdown/markers';
import type { StandingRule } from './standingRules';

/** Words in a run. */
const RUN = 4;
/** How much of a block one earlier block must hold. */
const LEAST_SHARE = 0.8;
/** A shorter passage costs less to repeat than to look up. */
const LEAST_TOKENS = 40;
/** A run that many blocks have is a stock phrase, and following it up would take quadratic time. */
const MOST_HOLDERS = 20;
/** The lines that may lie between two parts of one original. */
const NEARBY = 20;

export interface Lines {
  path: string;
  line: number;
  lastLine: number;
}

/** A passage of a rule that says what `original` does. */
export interface Repeat extends Lines {
  original: Lines;
  tokens: number;
  isVerbatim: boolean;
  /** Those that load the rule and, where the original is a rule too, that one as well. */
  agents: Agent[];
}

interface Unit {
  path: string;
  block: Block;
  words: string[];
  runs: string[];
}

interface Source {
  path: string;
  document: Document;
}

/** Headings are left out, so that several repeated sections make one passage. So is our block, which is not the user's to trim. */
const unitsOf = rememberingFor(({ path, document }: Source): Unit[] => {
  const ours = managedRangesIn(document.text);
  return document.blocks
    .filter(({ kind }) => kind !== 'heading' && kind !== 'html')
    .filter(({ range }) => !ours.some(({ start, end }) => start <= range.start && range.start < end))
    .flatMap((block) => {
      const words = wordsIn(block.text);
      const starts = Array.from({ length: Math.max(1, words.length - RUN + 1) }, (_, at) => at);
      const runs = [...new Set(starts.map((at) => words.slice(at, at + RUN).join(' ')))];
      return words.length > 0 ? [{ path, block, words, runs }] : [];
    });
});

/** Finds a copy even where all its runs are stock phrases. */
const wordingOf = ({ words }: Unit): string => words.join();

const isNear = (a: Unit, b: Unit): boolean =>
  a.path === b.path && Math.abs(b.block.line - a.block.lastLine) <= NEARBY;

/** The block that holds most of the unit. One near the last original wins, so that a passage stays whole. */
function originalOf(unit: Unit, byRun: Map<string, Unit[]>, last?: Unit): Unit | undefined {
  const shared = new Map(
    byRun
      .get(wordingOf(unit))
      ?.slice(0, MOST_HOLDERS)
      .map((same) => [same, unit.runs.length]),
  );
  for (const run of unit.runs)
    for (const holder of byRun.get(run)?.slice(0, MOST_HOLDERS) ?? [])
      shared.set(holder, (shared.get(holder) ?? 0) + 1);
  const holders = [...shared]
    .filter(([, count]) => count >= LEAST_SHARE * unit.runs.length)
    .sort((a, b) => b[1] - a[1])
    .map(([holder]) => holder);
  return holders.find((holder) => last && isNear(last, holder)) ?? holders[0];
}

const linesOf = (path: string, units: Unit[]): Lines => ({
  path,
  line: units.reduce((first, { block }) => Math.min(first, block.line), Infinity),
  lastLine: units.reduce((last, { block }) => Math.max(last, block.lastLine), 0),
});

function repeatsIn(rule: StandingRule, sources: Source[]): Omit<Repeat, 'agents'>[] {
  const byRun = indexBy(sources.flatMap(unitsOf), (unit) => [wordingOf(unit), ...unit.runs]);
  const passages: { copy: Unit; original: Unit }[][] = [];
  let last: Unit | undefined;
  for (const copy of unitsOf(rule)) {
    const original = originalOf(copy, byRun, last);
    if (original && last && isNear(last, original)) passages.at(-1)?.push({ copy, original });
    else if (original) passages.push([{ copy, original }]);
    last = original;
  }
  return passages.flatMap((pairs) => {
    const [copies, originals] = [pairs.map(({ copy }) => copy), pairs.map(({ original }) => original)];
    // Bars, rules and the lines of a diagram take many tokens and say nothing.
    if (estimateTokens(copies.flatMap(({ words }) => words).join(' ')) < LEAST_TOKENS) return [];
    return {
      ...linesOf(rule.path, copies),
      original: linesOf(originals[0]?.path ?? '', originals),
      tokens: estimateTokens(copies.map(({ block }) => block.text).join('\n')),
      isVerbatim: pairs.every(({ copy, original }) => wordingOf(copy) === wordingOf(original)),
    };
  });
}

/** Largest first. Of two rules, the one that more agents load holds the original. */
export function findRepeats(rules: StandingRule[], banks: Bank[]): Repeat[] {
  const pages = banks.flatMap(readablePagesOf).filter(({ role }) => role !== 'record');
  const ranked = rules.toSorted((a, b) => b.agents.length - a.agents.length);
  return ranked
    .flatMap((rule, at) => {
      // Two files that serve different agents cost nobody twice.
      const shared = (other: StandingRule): Agent[] =>
        rule.inUse.filter((agent) => other.inUse.includes(agent));
      const earlier = ranked.slice(0, at).filter((other) => shared(other).length > 0);
      return repeatsIn(rule, [...pages, ...earlier]).map((repeat) => {
        const other = earlier.find(({ path }) => path === repeat.original.path);
        return { ...repeat, agents: other ? shared(other) : rule.agents };
      });
    })
    .sort((a, b) => b.tokens - a.tokens);
}
