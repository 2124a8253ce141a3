// One pass through the findings. It gathers decisions and writes nothing.
import { authorityOf } from '../../bank/authority';
import { QUESTION_MARK } from '../../bank/questions';
import { applyEdits } from '../../base/edits';
import { findHiddenCharacters } from '../../base/hiddenText';
import { contains, overlaps, type Range } from '../../base/range';
import { holdsSecret } from '../../base/secrets/mask';
import { causeIdOf } from '../../check/causes';
import type { Finding, Fix } from '../../check/finding';
import type { Report } from '../../check/report';
import {
  editableLines,
  sumOf,
  typedDecision,
  withDecision,
  type Decision,
  type PlacedEdit,
  type Sum,
} from './decisions';
import { showsSecret } from './excerpts';
import { itemsOf, type Item } from './items';

/** Text in the box that is not kept yet. */
export interface Typing {
  item: Item;
  lines: Range;
  /** What the box began with. */
  initial: string;
  text: string;
}

export interface TypedText {
  file: string;
  line: number;
  text: string;
}

const typedAt = ({ finding: { file, line } }: Item, text: string): TypedText[] =>
  text.trim() === '' ? [] : [{ file, line, text }];

export const typedTextOf = (decisions: Decision[]): TypedText[] =>
  decisions.flatMap(({ item, typed }) => typedAt(item, typed?.text ?? ''));

export class FindingsReview {
  readonly items: Item[];
  /** The number of items stands for the summary after the last. */
  at = 0;
  typing: Typing | undefined;
  /** In the order in which they were made. An item has at most one. */
  private made: Decision[] = [];
  private readonly sums = new Map<string, Sum>();
  /** Comes back when the same lines are edited again, so that a slip of a key loses nothing. */
  private readonly lastTyped = new Map<Item, Typing>();

  constructor(
    readonly report: Report,
    findings: Finding[],
  ) {
    this.items = itemsOf(report, findings);
  }

  get current(): Item | undefined {
    return this.items[this.at];
  }

  /** Those that count, in the order in which they were made. */
  get decisions(): Decision[] {
    return this.made.filter((decision) => this.sumFor(decision.item).decisions.includes(decision));
  }

  get hasUnwrittenWork(): boolean {
    return this.made.length > 0 || this.typing?.text !== this.typing?.initial;
  }

  /** With what is still in the box. */
  get typedTexts(): TypedText[] {
    const { typing } = this;
    return [
      ...typedTextOf(this.made),
      ...(typing && typing.text !== typing.initial ? typedAt(typing.item, typing.text) : []),
    ];
  }

  decisionOn(item: Item): Decision | undefined {
    return this.sumFor(item).decisions.find((decision) => decision.item === item);
  }

  /** What all decisions do to the item's file. */
  editsIn(item: Item): PlacedEdit[] {
    return this.sumFor(item).edits;
  }

  /** The same, without the item's own. */
  editsAround(item: Item): PlacedEdit[] {
    return sumOf(this.madeIn(item).filter((decision) => decision.item !== item)).edits;
  }

  /** Another decision has taken its words away. A name is gone once it is touched; a statement can still be wrong. */
  isMoot(item: Item): boolean {
    const isName = item.finding.rule.startsWith('stale-');
    const takes = (edit: Range): boolean =>
      overlaps(edit, item.range) && (isName || contains(edit, item.range));
    return !this.decisionOn(item) && this.editsIn(item).some(takes);
  }

  /** The file as it would be with that decision. Undefined where it clashes with another. */
  textWith(decision: Decision): string | undefined {
    const edits = withDecision(this.editsAround(decision.item), decision);
    return edits && applyEdits(decision.item.document.text, edits);
  }

  /** The undecided findings with the item's cause that have a fix which is no guess, starting with its own. */
  fixesOfCause(item: Item): Decision[] {
    const cause = causeIdOf(item.finding);
    const isOpen = (other: Item): boolean =>
      other !== item &&
      causeIdOf(other.finding) === cause &&
      !this.decisionOn(other) &&
      !this.isMoot(other) &&
      authorityOf(other.document) !== 'immutable';
    if (!cause || !item.preferred) return [];
    // The user has seen only this fix, so a new name does not stand for the removal of a line.
    const isAlike = ({ edits }: Fix): boolean =>
      (edits[0]?.text === '') === (item.preferred?.edits[0]?.text === '');
    return [item, ...this.items.filter(isOpen)]
      .flatMap((each) => (each.preferred && isAlike(each.preferred) ? [fixing(each, each.preferred)] : []))
      .filter((decision) => withDecision(this.editsAround(decision.item), decision));
  }

  /** Goes on to the next finding that has no decision. */
  decide(...decisions: Decision[]): void {
    for (const decision of decisions) {
      this.takeBack(decision.item);
      this.made.push(decision);
    }
    this.move(1, (item) => !this.decisionOn(item));
  }

  takeBack(item: Item): void {
    this.made = this.made.filter((decision) => decision.item !== item);
    this.sums.delete(item.finding.file);
  }

  /** Back from the first finding stays there. */
  move(step: 1 | -1, isWanted: (item: Item) => boolean = () => true): void {
    const isStop = (item: Item, at: number): boolean =>
      (at - this.at) * step > 0 && isWanted(item) && !this.isMoot(item);
    const next = step > 0 ? this.items.findIndex(isStop) : this.items.findLastIndex(isStop);
    if (next >= 0) this.at = next;
    else if (step > 0) this.at = this.items.length;
  }

  /** A box cannot show a secret or an invisible character as it is, and what it shows would be written back. */
  canEdit(item: Item): boolean {
    const edits = this.editsToTypeOn(item);
    const { lines, text } = editableLines(item, edits);
    return (
      !holdsSecret(text) &&
      !showsSecret(item.document, lines, edits) &&
      findHiddenCharacters(text).length === 0
    );
  }

  startTyping(item: Item): void {
    if (!this.canEdit(item)) return;
    const { lines, text } = editableLines(item, this.editsToTypeOn(item));
    // An answer takes the place of its question.
    const initial = text.startsWith(QUESTION_MARK) && !text.includes('\n') ? '' : text;
    const last = this.lastTyped.get(item);
    this.typing = { item, lines, initial, text: last?.initial === initial ? last.text : initial };
  }

  /** Text that is as it was decides nothing. */
  stopTyping(isKept: boolean): void {
    const { typing } = this;
    this.typing = undefined;
    if (!typing || typing.text === typing.initial) return;
    this.lastTyped.set(typing.item, typing);
    if (isKept) this.decide(typedDecision(typing.item, typing.lines, typing.text));
  }

  /** Typing goes on from the item's own decision, unless that has removed the line. */
  private editsToTypeOn(item: Item): PlacedEdit[] {
    const removes = (edit: PlacedEdit): boolean =>
      edit.by.item === item && edit.text === '' && contains(edit, item.range);
    return this.editsIn(item).some(removes) ? this.editsAround(item) : this.editsIn(item);
  }

  private madeIn({ finding: { file } }: Item): Decision[] {
    return this.made.filter(({ item }) => item.finding.file === file);
  }

  private sumFor(item: Item): Sum {
    const sum = this.sums.get(item.finding.file) ?? sumOf(this.madeIn(item));
    this.sums.set(item.finding.file, sum);
    return sum;
  }
}

export const fixing = (item: Item, fix: Fix): Decision => ({ item, kind: 'fixed', fix, edits: fix.edits });

export const asking = (item: Item): Decision => ({ item, kind: 'asked', edits: [] });

/** A verdict is overruled in the ledger, and a rule by a comment on the line. */
export function dismissing(item: Item): Decision | undefined {
  if (item.finding.statement) return { item, kind: 'confirmed', edits: [] };
  return item.ignoring && { item, kind: 'ignored', edits: item.ignoring.edits };
}
