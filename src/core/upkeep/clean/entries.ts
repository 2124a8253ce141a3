import { isReadable } from '../../claims/reading/readable';
import { hasCue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { markerPattern } from '../../markdown/markers';
import { linesFrom, opensWithDate, type PageLayout, type Piece } from './pageLayout';
import { isStamp, says } from './vocabulary';
import {
  dateOf,
  isLive,
  isLiveInFinishedWork,
  isMarkedDone,
  labelOf,
  namesFinishedWork,
  namesLog,
} from './wording';

/** One report of past work. */
export interface Entry {
  piece: Piece;
  date?: string;
  /** An entry moves whole or not at all, since a part of one makes no sense alone. */
  canMove: boolean;
}

export interface Reading {
  today: string;
  dayFirst?: boolean;
  /** Lines that must stay, whatever they say. */
  pinned: Set<number>;
  /** The indexed layout keeps its finished steps in the current focus. */
  takesTicks?: boolean;
}

/** Under a log's heading, under a list of what works, right below the title, or anywhere else. */
type Setting = 'log' | 'inventory' | 'title' | 'other';

const isContainer = ({ kind }: Piece): boolean => kind === 'section' || kind === 'group' || kind === 'table';

export function isTitle(piece: Piece): boolean {
  const { kind, parent, head } = piece;
  if (kind !== 'section' || parent?.kind !== 'page') return false;
  const sections = parent.children.filter((child) => child.kind === 'section');
  const label = labelOf(piece);
  // A topic's title names its page, whatever else it says.
  if (says('pageName', label) || markerPattern('topic').test(piece.children[0]?.head?.text ?? ''))
    return true;
  if (sections.length > 1 || !head?.isTitle) return false;
  // "Active" may head the current work alone, but over "Recent changes" it names the page.
  const isRecentLog = (child: Piece): boolean =>
    child.kind === 'section' && hasCue('recentHeading', labelOf(child));
  return !says('focus', label) || piece.children.some(isRecentLog);
}

class LogReader {
  /** The entries of each log, in the order of the page. */
  readonly logs = new Map<Piece, Entry[]>();
  private readonly live: Set<number>;
  private readonly liveInFinishedWork: Set<number>;
  /** Words that we cannot read may say that the work is open. */
  private readonly unread: Set<number>;
  private readonly dates = new Map<Piece, string | undefined>();

  constructor(
    private readonly layout: PageLayout,
    private readonly reading: Reading,
  ) {
    const linesWhere = (test: (block: Block) => boolean): Set<number> =>
      new Set(
        layout.document.blocks
          .filter((block) => test(block))
          .flatMap(({ line, lastLine }) => linesFrom(line, lastLine)),
      );
    this.unread = linesWhere((block) => !isReadable(layout.document, block));
    this.live = linesWhere(isLive);
    this.liveInFinishedWork = linesWhere(isLiveInFinishedWork);
  }

  read(container: Piece, setting: Setting, log: Piece): void {
    for (const piece of container.children) {
      if (!piece.head) continue;
      if (isTitle(piece)) this.read(piece, 'title', this.layout.page);
      else if (this.isEntry(piece, setting)) this.add(piece, log);
      else if (isContainer(piece) && !this.live.has(piece.line)) {
        // Months or sessions side by side are parts of one log.
        const isPart = setting === 'log' || this.dateOf(piece) !== undefined || piece.kind === 'table';
        this.read(piece, this.settingUnder(piece, setting), isPart ? log : piece);
      } else if (this.reading.takesTicks && says('focus', labelOf(piece))) this.readTicks(piece, piece);
    }
  }

  private readTicks(container: Piece, log: Piece): void {
    for (const piece of container.children) {
      if (isContainer(piece)) this.readTicks(piece, log);
      else if (piece.head?.task?.state === 'done') this.add(piece, log);
    }
  }

  private dateOf(piece: Piece): string | undefined {
    if (!this.dates.has(piece)) this.dates.set(piece, dateOf(piece, this.reading.dayFirst));
    return this.dates.get(piece);
  }

  private settingUnder(piece: Piece, outer: Setting): Setting {
    if (piece.kind === 'table' || outer === 'log' || outer === 'inventory') return outer;
    if (namesLog(piece) || opensWithDate(piece.head?.text ?? '')) return 'log';
    return says('inventory', labelOf(piece)) ? 'inventory' : 'other';
  }

  /** A heading over dated entries, and not itself one. */
  private holdsEntries({ children }: Piece): boolean {
    const dated = children.flatMap((child) => (child.kind === 'table' ? child.children : [child]));
    return (
      new Set(dated.filter((child) => this.isDatedEntry(child)).map((child) => this.dateOf(child))).size > 1
    );
  }

  private isEntry(piece: Piece, setting: Setting): boolean {
    const { kind, head } = piece;
    const text = head?.text ?? '';
    if (kind === 'table' || isStamp(text)) return false;
    const label = labelOf(piece);
    const isDated = this.dateOf(piece) !== undefined;
    if (isContainer(piece)) {
      if (!isDated && (namesLog(piece) || piece.children.some((child) => this.isDatedEntry(child))))
        return false;
      if (this.holdsEntries(piece) && (!isDated || !isMarkedDone(piece) || namesLog(piece))) return false;
      if (setting === 'log') return true;
      if (!isDated) return setting !== 'inventory' && namesFinishedWork(piece);
      const isReport =
        namesLog(piece) || says('work', label) || hasCue('pastHeading', label) || hasCue('done', label);
      return opensWithDate(text) || isMarkedDone(piece) || (isReport && setting !== 'inventory');
    }
    if (kind === 'paragraph' && !opensWithDate(text)) return false;
    if (setting === 'log') return kind !== 'row' || isDated || isMarkedDone(piece);
    if (!isDated) return setting !== 'inventory' && /^\[x\]/i.test(text);
    return isMarkedDone(piece) || hasCue('done', label) || (setting === 'title' && opensWithDate(text));
  }

  private isDatedEntry(piece: Piece): boolean {
    const text = piece.head?.text ?? '';
    return (
      this.dateOf(piece) !== undefined &&
      !isStamp(text) &&
      (piece.kind !== 'paragraph' || opensWithDate(text))
    );
  }

  private latestIn(piece: Piece): string | undefined {
    const inner = piece.children.flatMap((child) => this.latestIn(child) ?? []);
    return [...inner, this.dateOf(piece) ?? ''].sort().at(-1) || undefined;
  }

  private add(piece: Piece, log: Piece): void {
    const date = this.dateOf(piece) && this.latestIn(piece);
    const isAhead = date !== undefined && date > this.reading.today;
    // A date that is still to come marks a plan, which must not pass for the newest entry.
    if (isAhead || (isContainer(piece) && this.live.has(piece.line) && !date)) return;
    const entries = this.logs.get(log) ?? [];
    const isFinished =
      date !== undefined && isContainer(piece) && isMarkedDone(piece) && !this.live.has(piece.line);
    const live = isFinished ? this.liveInFinishedWork : this.live;
    const stays = (line: number): boolean =>
      live.has(line) || this.unread.has(line) || this.reading.pinned.has(line);
    entries.push({ piece, date, canMove: !linesFrom(piece.line, piece.lastLine).some(stays) });
    this.logs.set(log, entries);
  }
}

/** The logs of a page. Nothing under a heading about the present, the future or a decision is in one. */
export function logsOf(layout: PageLayout, reading: Reading): Entry[][] {
  const reader = new LogReader(layout, reading);
  reader.read(layout.page, 'title', layout.page);
  return [...reader.logs.values()];
}
