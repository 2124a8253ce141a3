import { ruleFilesOf } from '../agents/ruleFiles';
import { extensionOf, relativePath } from '../base/paths';
import type { Copy, OpenLoss, Snapshots, Watch } from '../base/ports';
import { isFiltered } from '../project/filters';
import { headOf } from '../project/head';
import { innerRepositoryAt } from '../project/innerRepository';
import type { Project } from '../project/project';
import { uncommittedPaths } from '../project/uncommitted';
import {
  blobsEverAt,
  committedText,
  isHeadUnmoved,
  isSameText,
  wasAbsentBeforeReset,
  wasStashedSince,
} from './commits';
import { damageOf, holdsDropped, type Rewrite } from './damage';
import { cameFromItsGit } from './innerPages';
import { PAGE_EXTENSIONS, unseenCommitsOf } from './reflog';
import { Wording } from './wording';

/** Changed pages outside the bank are searched for moved text, up to this many. */
const CHANGED_PAGE_LIMIT = 200;

/** One bank file as it is on disk, and what is remembered of it. */
export interface Sighting {
  path: string;
  /** Null when the file is gone. */
  now: Copy | null;
  watch?: Watch;
}

/** Tells a loss from every other way in which a file changes. It is for one state of the disk. */
export class Judge {
  private pages: Promise<Map<string, string>> | undefined;
  private everyPage: Wording | undefined;

  constructor(
    private readonly project: Project,
    private readonly snapshots: Snapshots,
    readonly paths: string[],
  ) {}

  async lossOf(sighting: Sighting): Promise<OpenLoss | undefined> {
    const { path, watch } = sighting;
    const [{ listing }, inner] = await Promise.all([
      this.project.tree(),
      innerRepositoryAt(this.project, path),
    ]);
    // Git has not checked these out.
    if (listing.absentFiles.includes(path) || (inner && !inner.project && !sighting.now)) return undefined;
    if (watch?.loss && (await this.staysOpen(sighting, watch, watch.loss))) return watch.loss;
    if (watch && (await this.isAsSeen(sighting, watch))) return undefined;
    // No record is kept of the commits in a submodule, so its page is still compared with the snapshot.
    return !(inner && watch) && (await this.isAsCommitted(sighting)) ? undefined : this.newLoss(sighting);
  }

  /** The text of a snapshot, or of the file in a commit. */
  async textOf(path: string, id: string): Promise<string | undefined> {
    const [holder, name] = await this.holderOf(path);
    return (await this.snapshots.textOf(id)) ?? committedText(holder, `${id}:./${name}`);
  }

  async isAsCommitted({ path, now }: Sighting): Promise<boolean> {
    return now !== null && isSameText(now.text, await this.headText(path));
  }

  private async isAsSeen({ path, now }: Sighting, watch: Watch): Promise<boolean> {
    if (now) return [watch.latest, watch.accepted].includes(now.id);
    // Git may have brought the file back since, unseen.
    const isNewToHead = !watch.committed && (await headOf(this.project)).blobs.has(path);
    return watch.latest === null && !isNewToHead;
  }

  /** The repository that has the file's commits, and its path there. */
  private async holderOf(path: string): Promise<[Project, string]> {
    const inner = await innerRepositoryAt(this.project, path);
    return inner?.project ? [inner.project, relativePath(inner.folder, path)] : [this.project, path];
  }

  private async headText(path: string): Promise<string | undefined> {
    const [holder, name] = await this.holderOf(path);
    return committedText(holder, (await headOf(holder)).blobs.get(name));
  }

  /** What HEAD holds is then not the file's text, even if it looks like text. */
  private async isStoredFiltered(path: string): Promise<boolean> {
    const [holder, name] = await this.holderOf(path);
    const [git, { id, blobs }] = await Promise.all([holder.git(), headOf(holder)]);
    return git && id && blobs.has(name) ? isFiltered(git, name, id) : false;
  }

  /** Whether what a rewrite dropped is neither back in the file nor anywhere else. */
  async isStillMissing(rewrite: Rewrite, now: Copy | null): Promise<boolean> {
    if (await this.damage(rewrite.path, rewrite.before, now)) return true;
    return !holdsDropped(rewrite, [...(await this.pageTexts()).values()]);
  }

  /** Whether a deleted page would be a loss, but for its text being in another one. */
  async hasMoved(path: string, before: string): Promise<boolean> {
    return (
      damageOf({ path, before, after: undefined }) !== undefined && !(await this.damage(path, before, null))
    );
  }

  private async staysOpen(sighting: Sighting, watch: Watch, loss: OpenLoss): Promise<boolean> {
    const { path, now } = sighting;
    // Git cannot bring back what it never had. A commit that was made here has its own record of the loss.
    if (!loss.onlyCopy) {
      if ((await headOf(this.project)).blobs.get(path) !== watch.committed) return false;
      if ((now?.id ?? null) !== watch.latest && (await this.isAsCommitted(sighting))) return false;
    }
    const before = await this.textOf(path, loss.before);
    const after = loss.after === null ? undefined : await this.snapshots.textOf(loss.after);
    return before !== undefined && this.isStillMissing({ path, before, after }, now);
  }

  private async newLoss(sighting: Sighting): Promise<OpenLoss | undefined> {
    const { path, now, watch } = sighting;
    const [holder] = await this.holderOf(path);
    const [head, { blobs }] = await Promise.all([headOf(holder), headOf(this.project)]);
    const committed = await this.headText(path);
    // A snapshot from before a commit or checkout of this file says nothing about its present text.
    const recent = watch?.committed === blobs.get(path) ? watch : undefined;
    // HEAD comes second, and catches text that went in several small steps.
    const earlier = [recent?.latest, recent?.chosen || committed === undefined ? undefined : head.id];
    for (const id of earlier) {
      const before = id === head.id ? committed : id ? await this.snapshots.textOf(id) : undefined;
      const reason = before !== undefined && (await this.damage(path, before, now));
      if (!id || !reason) continue;
      // Whatever a filter made of it, a file that is gone is gone.
      if (id === head.id && now && (await this.isStoredFiltered(path))) continue;
      if (recent && id !== head.id && (await wasStashedSince(this.project, path, recent.time))) continue;
      if (await this.isGitsDoing(sighting)) return undefined;
      const onlyCopy = !holdsDropped({ path, before, after: now?.text }, [committed ?? '']);
      return { reason, before: id, after: now?.id ?? null, onlyCopy };
    }
    return undefined;
  }

  /** The other pages are read only for a change that would be a loss without them. */
  private async damage(
    path: string,
    before: string,
    now: Copy | null,
  ): Promise<OpenLoss['reason'] | undefined> {
    const rewrite = { path, before, after: now?.text };
    if (!damageOf(rewrite)) return undefined;
    this.everyPage ??= new Wording([...(await this.pageTexts()).values()]);
    return damageOf(rewrite, this.everyPage);
  }

  private async isGitsDoing({ path, now, watch }: Sighting): Promise<boolean> {
    const { project } = this;
    const [holder, name] = await this.holderOf(path);
    if (holder !== project) return cameFromItsGit(holder, name, now?.text, watch?.time);
    const [tree, { blobs }] = await Promise.all([project.tree(), headOf(project)]);
    if (tree.listing.blobs.get(path) !== blobs.get(path) && (await this.snapshots.isMerging())) return true;
    if (!now && blobs.has(path)) return wasAbsentBeforeReset(project, path);
    // Many a file was first committed empty, which does not excuse emptying it.
    if (now?.text.trim() === '') return false;
    const known = await blobsEverAt(project, path);
    if (!now) return known.length > 0 && !tree.isIgnored(path);
    await project.blobs(known);
    const texts = await Promise.all(known.map((blob) => committedText(project, blob)));
    // An agent that commits at once may have done so while we looked.
    return texts.some((text) => isSameText(text, now.text)) && isHeadUnmoved(project);
  }

  /** Where text can have moved to: the bank's pages, the agents' rules, and pages that were just written. */
  pageTexts(): Promise<Map<string, string>> {
    this.pages ??= (async () => {
      const texts = new Map<string, string>();
      for (const path of new Set([
        ...this.paths,
        ...(await ruleFilesOf(this.project)),
        ...(await this.changedPages()).slice(0, CHANGED_PAGE_LIMIT),
      ])) {
        const copy = await this.snapshots.saved(path);
        if (copy) texts.set(path, copy.text);
      }
      return texts;
    })();
    return this.pages;
  }

  /** Those that differ from HEAD, and those in commits that were made here since the guard last looked. */
  private async changedPages(): Promise<string[]> {
    const { project } = this;
    const [tree, { blobs }, uncommitted, { commits }] = await Promise.all([
      project.tree(),
      headOf(project),
      uncommittedPaths(project),
      unseenCommitsOf(project),
    ]);
    const changed = new Set([
      ...uncommitted,
      ...commits.flatMap(({ changes }) => changes.map(({ path }) => path)),
    ]);
    return tree.files.filter(
      (path) => PAGE_EXTENSIONS.includes(extensionOf(path)) && (changed.has(path) || !blobs.has(path)),
    );
  }
}
