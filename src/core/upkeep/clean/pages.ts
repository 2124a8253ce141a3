import { archiveFolderOf, type Bank } from '../../bank/bank';
import { applyEdits, type TextEdit } from '../../base/edits';
import { baseName, extensionOf, isInside, joinPath, withoutExtension } from '../../base/paths';
import { textOfLine } from '../../base/range';
import { changeBetween } from '../../changes/editsBetween';
import { withOrigins, type FileChange } from '../../changes/plan';
import type { Document } from '../../markdown/document';
import { definitionsOf, linksOf, type Link } from '../../markdown/links';
import { isForeignFolder } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import type { Journal, Move } from './move';
import { fencedOffLines, referencesOf, unclosedLines } from './pins';

const NAMES_TRIED = 100;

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
  private readonly changed = new Map<string, string>();
  private readonly moves: [page: string, archive: string][] = [];

  constructor(private readonly project: Project) {}

  /** Reads the bank, and every other page that may link to a heading in it. */
  async read(bank: Bank): Promise<void> {
    const { files } = this.project.workspace;
    const archive = archiveFolderOf(bank);
    const archived = (await files.list(archive)).map(({ name }) => joinPath(archive, name));
    const others = [...(await this.project.tree()).files, ...archived].filter(
      (path) => ['md', 'mdc'].includes(extensionOf(path)) && !path.split('/').some(isForeignFolder),
    );
    for (const { path, document } of bank.files) if (document) this.original.set(path, document.text);
    for (const path of others.filter((other) => !this.original.has(other))) {
      const content = await files.read(path);
      if (content.kind === 'text' && (isInside(archive, path) || /\.md#/i.test(content.text)))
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

  /**
   * The links to a page's anchors. A page that describes the present should not link into the archive,
   * and a page outside the bank is not ours to edit.
   */
  linksTo(target: string, bank: Bank): { page: string; link: Link; isEditable: boolean }[] {
    const isRecord = (page: string): boolean =>
      isInside(archiveFolderOf(bank), page) ||
      bank.files.some(({ path, role }) => path === page && role === 'record');
    return this.pathsIn('')
      .filter((page) => page === target || /\.md#/i.test(this.textOf(page) ?? ''))
      .flatMap((page) => {
        const document = this.documentOf(page);
        const fencedOff = fencedOffLines(document);
        return linksOf(page, document)
          .filter(({ path, anchor }) => path === target && anchor)
          .map((link) => {
            const isOurs = page === target ? link.form === 'inline' : isRecord(page);
            return { page, link, isEditable: isOurs && !fencedOff.has(link.line) };
          });
      });
  }

  /** This month's file, unless adding to it would change what its text or the new text means. */
  async archiveFor(path: string, bank: Bank): Promise<Journal['archive'] | undefined> {
    const { files, today } = this.project.workspace;
    const stem = `${withoutExtension(baseName(path)).replace(/\s+/g, '-')}-${today.slice(0, 7)}`;
    const source = this.documentOf(path);
    for (let number = 1; number <= NAMES_TRIED; number += 1) {
      const name = joinPath(archiveFolderOf(bank), `${stem}${number > 1 ? `_${number}` : ''}.md`);
      const text = this.textOf(name);
      if (text === undefined) {
        if ((await files.read(name)).kind === 'missing') return { path: name, text: '' };
        continue;
      }
      const document = this.documentOf(name);
      const isOpen =
        unclosedLines(document).length > 0 || fencedOffLines(document).has(document.lineStarts.length);
      if (!isOpen && !labelsClash([path, source], [name, document])) return { path: name, text };
    }
    return undefined;
  }

  /** Takes a move, and points the links of other pages at where their anchors went. */
  apply({ path, archive }: Journal, move: Move, bank: Bank): void {
    const edits = new Map<string, TextEdit[]>();
    for (const { page, link, isEditable } of this.linksTo(path, bank)) {
      const text = page !== path && isEditable ? move.retarget(link, page) : undefined;
      if (text) edits.set(page, [...(edits.get(page) ?? []), { start: link.start, end: link.end, text }]);
    }
    this.changed.set(path, move.text);
    this.moves.push([path, archive.path]);
    // Another page's move may have changed links in the earlier text, which keeps its offsets as the new comes after it.
    this.changed.set(
      archive.path,
      (this.textOf(archive.path) ?? '') + move.archiveText.slice(archive.text.length),
    );
    for (const [page, inPage] of edits) this.changed.set(page, applyEdits(this.textOf(page) ?? '', inPage));
  }

  changes(): FileChange[] {
    const changes = [...this.changed].flatMap(
      ([path, text]) => changeBetween(path, this.original.get(path), text) ?? [],
    );
    return withOrigins(changes, this.moves);
  }
}
