// The sections that match a task, whole where they fit and else in their best pieces.
import type { Bank } from '../../bank/bank';
import type { Report } from '../../check/report';
import type { Section } from '../query/catalogue';
import type { Piece, Row } from '../query/pieces';
import type { Match } from '../query/ranking';
import { addressOf } from '../show/address';
import { labelOf, nameIn, tidied } from './excerpts';
import { marksOf } from './marks';
import type { Passage } from './passages';
import { isBlankOrRule, statesSomething } from './ranking';
import { varied } from './variety';

/** Below this part of the best score, a match is chance. */
const WEAKEST = 0.2;

/** The part of the room that a section may take whole, before the weaker matches have had their turn. */
const WHOLE_SHARE = { best: 0.5, other: 0.25 };

const MOST_MATCHES = 200;
const GAP = '[…]';
const MORE = 'More on this, with "mb show PAGE#HEADING": ';

export class TaskNotes {
  /** The best first. */
  readonly shown = new Map<Section, { pieces: Piece[]; text: string }>();
  private readonly matches: Match[];
  private readonly marksAt: (file: string, line: number) => string;

  constructor(
    private readonly bank: Bank,
    matches: Match[],
    report: Report,
    private readonly isWanted: (passage: Passage, piece: Piece) => boolean = () => true,
  ) {
    const stating = matches.filter(({ section: { passage, neighbours } }) =>
      statesSomething(passage, neighbours.find((it) => it.passage.line > passage.line)?.passage),
    );
    const weakest = WEAKEST * (stating[0]?.score ?? 0);
    this.matches = varied(stating.slice(0, MOST_MATCHES).filter(({ score }) => score >= weakest));
    this.marksAt = marksOf(report);
  }

  get text(): string {
    return [...this.shown.values()].map(({ text }) => text).join('');
  }

  has({ file, line }: Passage): boolean {
    return [...this.shown.keys()].some(({ passage }) => passage.file === file && passage.line === line);
  }

  /** Takes the matches that fit `room`. */
  fill(room: number): void {
    this.matches.forEach(({ section, piece }, at) => {
      const share = room * (at === 0 ? WHOLE_SHARE.best : WHOLE_SHARE.other);
      if (this.take(section, section.pieces, room, share) || !this.take(section, [piece], room)) return;
      // An entry that names a problem goes on to what was done about it.
      for (const next of section.pieces.slice(section.pieces.indexOf(piece) + 1))
        if (!next.isSequel || !this.take(section, [next], room, share)) break;
    });
  }

  /** Makes whole the sections that now fit `room`. */
  complete(room: number): void {
    for (const section of this.shown.keys()) this.take(section, section.pieces, room);
  }

  /** A line that names the best matches that are not shown, in at most `room` characters. */
  pointers(room: number): string {
    const sections = new Set(this.matches.map(({ section }) => section));
    const addresses: string[] = [];
    let left = room - MORE.length - 1;
    for (const { passage } of [...sections].filter((section) => !this.shown.has(section))) {
      const address = addressOf(passage.file, passage.line, nameIn(this.bank, passage.file.path));
      left -= address.length + 2;
      if (left < 0) break;
      addresses.push(address);
    }
    return addresses.length > 0 ? `${MORE}${addresses.join(', ')}\n` : '';
  }

  private take(section: Section, wanted: Piece[], room: number, share = Infinity): boolean {
    const before = this.shown.get(section);
    // A section can be very long, and is not printed only to learn that.
    if (wanted.length > MOST_MATCHES) return false;
    const added = wanted.filter((piece) => this.isWanted(section.passage, piece));
    const pieces = [...new Set([...(before?.pieces ?? []), ...added])];
    const text = this.printed(section, pieces);
    if (text.length > share || this.text.length - (before?.text.length ?? 0) + text.length > room)
      return false;
    this.shown.set(section, { pieces, text });
    return true;
  }

  private printed({ passage, pieces: all, archived }: Section, pieces: Piece[]): string {
    const { file, line, lines, headingLines } = passage;
    const chosen = new Set(pieces.flatMap(({ rows, frame }) => [...rows, ...frame]));
    const printed: Row[] = lines.slice(0, headingLines).map((text, at) => ({ line: line + at, text }));
    for (const row of all.flatMap(({ rows }) => rows)) {
      const last = printed.at(-1);
      if (!chosen.has(row)) {
        if (last?.text !== GAP && !isBlankOrRule(row.text)) printed.push({ line: 0, text: GAP });
      } else if (last?.line === row.line) last.text += row.text;
      else printed.push({ ...row });
    }
    const end = Math.max(headingLines, printed.findLastIndex(({ text }) => !isBlankOrRule(text)) + 1);
    const rows = printed
      .slice(0, end)
      .map((row) => (row.text.trim() === '' ? '' : row.text.trimEnd() + this.marksAt(file.path, row.line)));
    const remarks = [...(archived ? ['archived'] : []), ...(pieces.length < all.length ? ['in part'] : [])];
    return `${labelOf(nameIn(this.bank, file.path), line, passage, remarks)}${tidied(rows)}\n\n`;
  }
}
