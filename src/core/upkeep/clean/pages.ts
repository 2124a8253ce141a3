import { ruleFilesOf } from '../../agents/ruleFiles';
import { archiveFolderOf, type Bank } from '../../bank/bank';
import { applyEdits, type TextEdit } from '../../base/edits';
import {
  baseName,
  extensionOf,
  isInside,
  joinPath,
  percentDecoded,
  withoutExtension,
} from '../../base/paths';
import { contains, textOfLine } from '../../base/range';
import { escapeRegExp } from '../../base/patterns';
import { Draft } from '../../changes/draft';
import { changeBetween } from '../../changes/editsBetween';
import { textAfter, textBefore, withOrigins, type FileChange } from '../../changes/plan';
import type { Document } from '../../markdown/document';
import { definitionsOf, linksOf, matchesOutsideCode, type Link } from '../../markdown/links';
import { isForeignFolder } from '../../project/fileKinds';
import { Project } from '../../project/project';
import type { Journal } from './move';
import { fencedOffLines, referencesOf, unclosedLines } from './pins';
import type { Move } from './relocate';

const NAMES_TRIED = 100;
const MARKDOWN = ['md', 'mdc', 'mdx', 'markdown'];
/** As in `page.md#heading`, or a wiki's `[[page#Heading]]`. */
const NAMES_HEADING = /\.md#|\[\[[^[\]#\r\n]*#/i;
const ANCHOR = String.raw`([\p{L}\p{N}%_-]+)`;

/** Whether a link on this page may be pointed at where its anchor goes. */
export type MayEdit = (page: string, link: Link) => boolean;

/** The headings of the target that a page names as `[[target#Heading]]`, or as `[[#Heading]]` if it is the target. */
function wikiAnchorsIn(page: string, document: Document, target: string): string[] {
  const name = withoutExtension(baseName(target)).toLowerCase();
  return matchesOutsideCode(document, /\[\[([^[\]#\r\n]*)#([^[\]|\r\n]+)/g).flatMap(
    ({ 1: written = '', 2: headings = '' }) =>
      withoutExtension(baseName(written || page)).toLowerCase() === name ? headings.split('#') : [],
  );
}

/** What each label stands for, in a form that is the same from any folder. */
function meaningsOf(path: string, document: Document): Map<string, string> {
  const links = linksOf(path, document);
  return new Map(
    definitionsOf(document).map(({ label, line }) => {
      const link = links.find((candidate) => candidate.line === line && candidate.form === 'definition');
      return [label, link ? link.path + link.tail : textOfLine(document, line)];
    }),
  );
}

/** Whether a label that one page uses would mean something else, were the two pages one. */
function labelsClash(one: [string, Document], other: [string, Document]): boolean {
  const clashes = (user: [string, Document], definer: [string, Document]): boolean => {
    const [own, foreign] = [meaningsOf(...user), meaningsOf(...definer)];
    return referencesOf(user[1]).some(
      ({ label }) => foreign.has(label) && foreign.get(label) !== own.get(label),
    );
  };
  return clashes(one, other) || clashes(other, one);
}

/** The Markdown pages that a cleaning reads, with its changes to them so far. */
export class Pages {
  private readonly original = new Map<string, string>();
  private changed = new Map<string, string>();
  private readonly banksRead = new Set<string>();
  private moves: [page: string, archive: string][] = [];

  constructor(private readonly project: Project) {}

  /** Reads the bank, and every other page that may link to a heading in it. */
  async read(bank: Bank): Promise<void> {
    if (this.banksRead.has(bank.dir)) return;
    this.banksRead.add(bank.dir);
    const { files } = this.project.workspace;
    const archive = archiveFolderOf(bank);
    const archived = (await files.list(archive)).map(({ name }) => joinPath(archive, name));
    const pages = [...(await this.project.tree()).files, ...archived].filter(
      (path) => MARKDOWN.includes(extensionOf(path)) && !path.split('/').some(isForeignFolder),
    );
    const others = [...pages, ...(await ruleFilesOf(this.project))];
    for (const { path, document } of bank.files)
      if (document && this.textOf(path) === undefined) this.original.set(path, document.text);
    for (const path of others.filter((other) => this.textOf(other) === undefined)) {
      const content = await files.read(path);
      if (content.kind === 'text' && (isInside(archive, path) || NAMES_HEADING.test(content.text)))
        this.original.set(path, content.text);
    }
  }

  textOf(path: string): string | undefined {
    return this.changed.get(path) ?? this.original.get(path);
  }

  documentOf(path: string): Document {
    return this.project.parsed(path, this.textOf(path) ?? '').document;
  }

  pathsIn(folder: string): string[] {
    return [...new Set([...this.original.keys(), ...this.changed.keys()])].filter((path) =>
      isInside(folder, path),
    );
  }

  /** The links to a page's anchors that can be pointed elsewhere. */
  private editableLinksTo(target: string, mayEdit: MayEdit): { page: string; link: Link }[] {
    return this.pagesNaming(target).flatMap((page) => {
      const document = this.documentOf(page);
      const fencedOff = fencedOffLines(document);
      return linksOf(page, document)
        .filter((link) => link.path === target && link.anchor)
        .filter((link) => !fencedOff.has(link.line) && mayEdit(page, link))
        .map((link) => ({ page, link }));
    });
  }

  private pagesNaming(target: string): string[] {
    return this.pathsIn('').filter((page) => page === target || NAMES_HEADING.test(this.textOf(page) ?? ''));
  }

  /** The anchors of a page that must stay in it, since something that we cannot edit leads to them. */
  anchorsHeldIn(target: string, mayEdit: MayEdit): string[] {
    const editable = this.editableLinksTo(target, mayEdit);
    return this.pagesNaming(target).flatMap((page) => {
      const document = this.documentOf(page);
      const links = linksOf(page, document);
      const isFree = ({ start }: Link): boolean =>
        editable.some((each) => each.page === page && each.link.start === start);
      const leadsToPage = ({ path }: Link): boolean => this.textOf(path) !== undefined;
      // Rules also name a section in plain text, from the project's root, or after `mdc:`.
      const named = [
        ...document.text.matchAll(new RegExp(`${escapeRegExp(baseName(target))}#${ANCHOR}`, 'gu')),
      ]
        .filter(
          ({ index }) =>
            !links.some((link) => leadsToPage(link) && contains(link, { start: index, end: index })),
        )
        .map(([, anchor = '']) => percentDecoded(anchor));
      const linked = links.filter((link) => link.path === target && !isFree(link));
      return [
        ...named,
        ...wikiAnchorsIn(page, document, target),
        ...linked.flatMap(({ anchor }) => anchor || []),
      ];
    });
  }

  /** Whether text of the source can be added to this page, with neither changing its meaning. */
  canTake(path: string, source: string): boolean {
    const document = this.documentOf(path);
    const isOpen =
      unclosedLines(document).length > 0 || fencedOffLines(document).has(document.lineStarts.length);
    return !isOpen && !labelsClash([source, this.documentOf(source)], [path, document]);
  }

  /** The file that this cleaning has begun, or that month's, unless adding to it would change what either text means. */
  async archiveFor(path: string, bank: Bank, month: string): Promise<Journal['archive'] | undefined> {
    const { files } = this.project.workspace;
    const folder = archiveFolderOf(bank);
    const stem = joinPath(folder, `${withoutExtension(baseName(path)).replace(/\s+/g, '-')}-${month}`);
    const begun = this.moves.flatMap(([page, to]) => (page === path && isInside(folder, to) ? to : []));
    const named = Array.from({ length: NAMES_TRIED }, (_, at) => `${stem}${at > 0 ? `_${at + 1}` : ''}.md`);
    for (const name of [...begun, ...named]) {
      const text = this.textOf(name);
      if (text === undefined ? (await files.read(name)).kind === 'missing' : this.canTake(name, path))
        return { path: name, text: text ?? '' };
    }
    return undefined;
  }

  /** Takes a move, and points the links of other pages at where their anchors went. */
  apply(move: Move, mayEdit: MayEdit): void {
    const edits = new Map<string, TextEdit[]>();
    for (const { page, link } of this.editableLinksTo(move.path, mayEdit)) {
      const text = page === move.path ? undefined : move.retarget(link, page);
      if (text) edits.set(page, [...(edits.get(page) ?? []), { start: link.start, end: link.end, text }]);
    }
    this.changed.set(move.path, move.text);
    for (const [path, added] of move.additions) {
      this.moves.push([move.path, path]);
      // The links in its earlier text keep their offsets, as the new text comes after them.
      this.changed.set(path, (this.textOf(path) ?? '') + added);
    }
    for (const [page, inPage] of edits) this.changed.set(page, applyEdits(this.textOf(page) ?? '', inPage));
  }

  /** Takes edits that were planned on `asProject`. */
  take(changes: FileChange[]): void {
    for (const change of changes) {
      const [before, after] = [textBefore(change), textAfter(change)];
      if (after === undefined) continue;
      if (before !== undefined && !this.changed.has(change.path)) this.original.set(change.path, before);
      this.changed.set(change.path, after);
    }
  }

  /** Gives a function that takes back all later changes. */
  checkpoint(): () => void {
    const [changed, moves] = [new Map(this.changed), [...this.moves]];
    return () => void ([this.changed, this.moves] = [changed, moves]);
  }

  /** The project's files as they would be. Its tree and history are those of today. */
  async asProject(): Promise<Project> {
    const files = new Draft(this.project.workspace.files);
    for (const [path, text] of this.changed) await files.write(path, text);
    return new Project({ ...this.project.workspace, files });
  }

  changes(): FileChange[] {
    const changes = [...this.changed].flatMap(
      ([path, text]) => changeBetween(path, this.original.get(path), text) ?? [],
    );
    return withOrigins(changes, this.moves);
  }
}
