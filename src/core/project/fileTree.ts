import { foldersAbove } from '../base/paths';
import type { Listing } from './listing';
import { PathIndex } from './pathIndex';

/** The project's files as they are now, with their exact case, whatever the disk thinks of case. */
export class FileTree extends PathIndex {
  readonly ignoredFiles: string[];
  readonly ignoredFolders: string[];
  private readonly ignored: PathIndex;

  constructor(readonly listing: Listing) {
    super(listing.files, listing.closedFolders);
    this.ignoredFiles = listing.ignoredFiles;
    this.ignoredFolders = listing.ignoredFolders;
    this.ignored = new PathIndex(listing.ignoredFiles, listing.ignoredFolders);
  }

  /** Such a path may exist on another machine, or after a build. */
  isIgnored(path: string): boolean {
    const { ignoreRules } = this.listing;
    return this.ignored.has(path) || ignoreRules.ignores(path) || ignoreRules.ignores(`${path}/`);
  }

  /** As `isIgnored`, for a path that may start in any folder. */
  mayBeIgnored(tail: string): boolean {
    const { ignoreRules } = this.listing;
    return (
      this.ignored.endingIn(tail).length > 0 ||
      ignoreRules.ignoresAnywhere(tail) ||
      ignoreRules.ignoresAnywhere(`${tail}/`)
    );
  }

  /** It lies in a submodule, an ignored folder or behind a link, where the listing does not reach. */
  isOutOfSight(path: string): boolean {
    const { closedFolders, ignoredFolders, truncated } = this.listing;
    return (
      truncated ||
      foldersAbove(path).some(
        (folder) => this.hasFile(folder) || closedFolders.includes(folder) || ignoredFolders.includes(folder),
      )
    );
  }
}
