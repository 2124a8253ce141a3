// What a hook adds to a prompt. Nobody asked for it, so it needs a much closer match than `mb context --task` does.
import template from '../../../templates/task-context.md';
import type { Bank } from '../bank/bank';
import { sha256Of } from '../base/sha256';
import { fillTemplate } from '../base/template';
import type { Report } from '../check/report';
import { folderName } from '../recall/context/context';
import { CLOSING, OPENING } from '../recall/context/excerpts';
import { TaskNotes } from '../recall/context/forTask';
import type { Passage } from '../recall/context/passages';
import { Catalogue } from '../recall/query/catalogue';
import { piecesOf, type Piece } from '../recall/query/pieces';
import { Ranking, type Match } from '../recall/query/ranking';
import { subjectOf, type Query } from '../recall/query/terms';

const MOST_MATCHES = 3;
/** Of the best score. */
const WEAKEST = 0.7;

/** A match holds this share of the prompt's subject, or so many terms of a long one. */
const COVERAGE = { share: 0.5, terms: 4 };
/** The sum of how rare the terms that it holds are. A heading that names the subject needs less. */
const EVIDENCE = { text: 1.5, heading: 0.9 };

/** It rests on the words alone, so it outlasts a move and not an edit. */
function keyOf({ headings }: Passage, { rows }: Piece): string {
  const text = rows.map((row) => row.text).join(' ');
  return sha256Of(headings.at(-1)?.text ?? '', text.replace(/\s+/g, ' ').trim()).slice(0, 10);
}

export const keysOf = (passages: Passage[]): string[] =>
  passages.flatMap((passage) => piecesOf(passage).map((piece) => keyOf(passage, piece)));

function isClose({ held }: Match, query: Query): boolean {
  const subject = subjectOf(query);
  const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);
  const found = subject.flatMap(({ text, weight }) => {
    const holding = held.get(text);
    return holding ? [{ ...holding, weight }] : [];
  });
  const needed = Math.min(COVERAGE.terms, COVERAGE.share * sum(subject.map(({ weight }) => weight)));
  const evidence = sum(found.map(({ weight, rarity }) => weight * rarity));
  const isNamed = found.some(({ isInHeading }) => isInHeading);
  return (
    sum(found.map(({ weight }) => weight)) >= needed && evidence >= EVIDENCE[isNamed ? 'heading' : 'text']
  );
}

export class PromptNotes {
  private readonly catalogue: Catalogue;
  private readonly given: Set<string>;

  /** `given` holds the keys of what the session has had. */
  constructor(
    private readonly bank: Bank,
    private readonly query: Query,
    given: string[],
  ) {
    this.catalogue = new Catalogue([bank]);
    this.given = new Set(given);
  }

  /** The best are chosen before the given ones are dropped, or a repeated prompt would bring ever weaker ones. */
  matches(report?: Report): Match[] {
    const { matches } = new Ranking(this.catalogue, this.query, report);
    return matches
      .filter(({ score }) => score >= WEAKEST * (matches[0]?.score ?? 0))
      .filter((match) => !match.section.archived && isClose(match, this.query))
      .slice(0, MOST_MATCHES)
      .filter(({ section, piece }) => !this.given.has(keyOf(section.passage, piece)));
  }

  /** In at most `budget` characters, with the keys of what it holds. */
  written(report: Report, budget: number): { text?: string; keys: string[] } {
    const opening = `${OPENING}${fillTemplate(template, { folder: folderName(this.bank) }).trim()}\n\n`;
    const isNew = (passage: Passage, piece: Piece): boolean => !this.given.has(keyOf(passage, piece));
    const notes = new TaskNotes(this.bank, this.matches(report), report, isNew);
    notes.fill(budget - opening.length - CLOSING.length);
    const keys = [...notes.shown].flatMap(([{ passage }, { pieces }]) =>
      pieces.map((it) => keyOf(passage, it)),
    );
    return { text: keys.length > 0 ? opening + notes.text + CLOSING : undefined, keys };
  }
}
