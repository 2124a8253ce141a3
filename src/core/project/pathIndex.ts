import { indexBy } from '../base/grouping';
import { baseName, folderOf, withoutExtension } from '../base/paths';

/** A set of file paths and the folders that they imply, searchable by how a path ends. */
export class PathIndex {
  private readonly fileSet: Set<string>;
  private readonly folderSet = new Set<string>();
  private byName: Map<string, string[]> | undefined;
  private byStem: Map<string, string[]> | undefined;
  private byFolder: Map<string, string[]> | undefined;

  constructor(
    readonly files: string[],
    folders: string[] = [],
  ) {
    this.fileSet = new Set(files);
    for (const lowest of [...files.map(folderOf), ...folders]) {
      for (let folder = lowest; folder !== '' && !this.folderSet.has(folder); folder = folderOf(folder)) {
        this.folderSet.add(folder);
      }
    }
  }

  hasFile(path: string): boolean {
    return this.fileSet.has(path);
  }

  hasFolder(path: string): boolean {
    return path === '' || this.folderSet.has(path);
  }

  has(path: string): boolean {
    return this.hasFile(path) || this.hasFolder(path);
  }

  /** Files and folders of this name, in any case. */
  named(name: string): string[] {
    this.byName ??= indexBy(this.all(), (path) => baseName(path).toLowerCase());
    return this.byName.get(name.toLowerCase()) ?? [];
  }

  /** Files and folders of this name with any extension or none, in any case. */
  withStem(stem: string): string[] {
    this.byStem ??= indexBy(this.all(), (path) => withoutExtension(baseName(path)).toLowerCase());
    return this.byStem.get(stem.toLowerCase()) ?? [];
  }

  /** Files and folders whose last segments are exactly these. */
  endingIn(tail: string): string[] {
    return this.named(baseName(tail)).filter((path) => endsIn(path, tail));
  }

  childrenOf(folder: string): string[] {
    this.byFolder ??= indexBy(this.all(), folderOf);
    return this.byFolder.get(folder) ?? [];
  }

  private all(): string[] {
    return [...this.files, ...this.folderSet];
  }
}

export function endsIn(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`/${tail}`);
}
