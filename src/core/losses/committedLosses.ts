// A commit that was made here does not accept the loss in it: an agent can commit as easily as it overwrites.
import type { CommittedLoss, PageChange, Snapshots, Watch } from '../base/ports';
import { isFiltered } from '../project/filters';
import { headOf } from '../project/head';
import type { Change } from '../project/history';
import type { Project } from '../project/project';
import { changesAt, committedText, isSameText, wasStashedSince, type DatedChange } from './commits';
import { damageOf, holdsDropped, type Rewrite } from './damage';
import type { Judge, Sighting } from './judge';
import { unseenCommitsOf, type LocalCommit } from './reflog';
import { Wording } from './wording';

const blobOf = (id: string): string | undefined => (/[^0]/.test(id) ? id : undefined);

/** A change that is a loss unless its text has moved. */
interface Suspect {
  commit: LocalCommit;
  change: PageChange;
  path: string;
  /** Each earlier text, under the snapshot or commit that holds it. */
  rewrites: (Rewrite & { id: string })[];
  /** It was open when it was committed. */
  known?: Watch['loss'];
}

/** For one state of the disk and of git. */
export class CommittedLosses {
  private unrecorded: Promise<Map<string, CommittedLoss[]>> | undefined;

  constructor(
    private readonly project: Project,
    private readonly snapshots: Snapshots,
    private readonly judge: Judge,
    private readonly watches: ReadonlyMap<string, Watch>,
  ) {}

  /** Oldest first. Those that are `elsewhere` belong to a branch that is not checked out. */
  async of(sighting: Sighting): Promise<{ open: CommittedLoss[]; elsewhere: CommittedLoss[] }> {
    const { path, now, watch } = sighting;
    const [open, elsewhere]: [CommittedLoss[], CommittedLoss[]] = [[], []];
    for (const loss of [...(watch?.committedLosses ?? []), ...((await this.fresh()).get(path) ?? [])]) {
      const before = await this.judge.textOf(path, loss.before);
      if (before === undefined) continue;
      if (!(await this.isCheckedOut(sighting, loss))) elsewhere.push(loss);
      else {
        const after = await this.textAfter(path, loss.change);
        if (await this.judge.isStillMissing({ path, before, after }, now)) open.push(loss);
      }
    }
    return { open, elsewhere };
  }

  /** By path, those that no snapshot has recorded yet. */
  fresh(): Promise<Map<string, CommittedLoss[]>> {
    return (this.unrecorded ??= this.findFresh());
  }

  private async findFresh(): Promise<Map<string, CommittedLoss[]>> {
    const { commits } = await unseenCommitsOf(this.project);
    const suspects = await this.suspectsAmong(commits);
    const losses = new Map<string, CommittedLoss[]>();
    const wordings = new Map<LocalCommit, Wording>();
    for (const { commit, change, path, rewrites, known } of suspects) {
      const moved = wordings.get(commit) ?? (await this.placesToMoveTo(commit, commits, suspects));
      wordings.set(commit, moved);
      const committed = (await committedText(this.project, change.from)) ?? '';
      const [found] = rewrites.flatMap((rewrite) => {
        const reason = damageOf(rewrite, moved);
        return reason ? [{ reason, before: rewrite.id, onlyCopy: !holdsDropped(rewrite, [committed]) }] : [];
      });
      const loss = known ?? (found && !(await this.cameFromGit(commit, path, change)) ? found : undefined);
      if (!loss) continue;
      const { reason, before, onlyCopy } = loss;
      losses.set(path, [...(losses.get(path) ?? []), { reason, before, onlyCopy, change }]);
    }
    return losses;
  }

  private async suspectsAmong(commits: LocalCommit[]): Promise<Suspect[]> {
    const guarded = new Set(this.judge.paths);
    const touches = commits.flatMap((commit) =>
      commit.changes.filter(({ path }) => guarded.has(path)).map((change) => ({ commit, change })),
    );
    await this.project.blobs(
      touches.flatMap(({ change }) => [change.oldBlob, change.newBlob].filter(blobOf)),
    );
    const watches = new Map(this.watches);
    const suspects: Suspect[] = [];
    for (const { commit, change } of touches) {
      // A snapshot speaks only of the first commit that follows it.
      const watch = watches.get(change.path);
      const recent = watch?.committed === blobOf(change.oldBlob) ? watch : undefined;
      if (recent) watches.delete(change.path);
      const suspect = await this.suspectOf(commit, change, recent);
      if (suspect.known ?? suspect.rewrites.length > 0) suspects.push(suspect);
      await this.project.workspace.pause?.();
    }
    return suspects;
  }

  private async suspectOf(
    commit: LocalCommit,
    { path, oldBlob, newBlob }: Change,
    watch?: Watch,
  ): Promise<Suspect> {
    const { id, base, authoredAt, subject } = commit;
    const change = { id, base, authoredAt, subject, from: blobOf(oldBlob), to: blobOf(newBlob) };
    const earlier = [
      { id: watch?.latest, before: watch?.latest ? await this.snapshots.textOf(watch.latest) : undefined },
      { id: base, before: watch?.chosen ? undefined : await committedText(this.project, change.from) },
    ];
    const damagedBy = (after?: string): Suspect['rewrites'] =>
      earlier.flatMap(({ id, before }) =>
        id && before !== undefined && damageOf({ path, before, after }) ? [{ id, path, before, after }] : [],
      );
    let rewrites = damagedBy(await committedText(this.project, change.to));
    if (rewrites.length > 0 && change.to) {
      const after = await this.textAfter(path, change);
      // What a filter made of the text is no earlier version.
      if (await this.isFiltered(path)) rewrites = damagedBy(after).filter(({ id }) => id !== base);
      const accepted = watch?.accepted && (await this.snapshots.textOf(watch.accepted));
      if (after === undefined || isSameText(accepted, after)) rewrites = [];
    }
    if (rewrites.length > 0 && watch && (await wasStashedSince(this.project, path, watch.time)))
      rewrites = rewrites.filter(({ id }) => id === base);
    return { commit, change, path, rewrites, known: watch?.loss };
  }

  private isFiltered(path: string): Promise<boolean> {
    return this.project.once(`filter of ${path}`, async () => {
      const git = await this.project.git();
      return git ? isFiltered(git, path, 'HEAD') : false;
    });
  }

  /** Behind a filter, only the disk shows what was committed. */
  private async textAfter(path: string, { to }: PageChange): Promise<string | undefined> {
    if (!to || !(await this.isFiltered(path))) return committedText(this.project, to);
    return (await this.snapshots.saved(path))?.text;
  }

  /** The pages as they are now, and those that these commits wrote. The suspects may be whole on this branch. */
  private async placesToMoveTo(
    commit: LocalCommit,
    commits: LocalCommit[],
    suspects: Suspect[],
  ): Promise<Wording> {
    const damaged = new Set(suspects.map(({ path }) => path));
    const newest = new Map(commits.flatMap(({ changes }) => changes.map((change) => [change.path, change])));
    const changes = [...commit.changes, ...[...newest.values()].filter(({ path }) => !damaged.has(path))];
    const written = await this.project.blobs(changes.map(({ newBlob }) => newBlob).filter(blobOf));
    const present = [...(await this.judge.pageTexts())].filter(([path]) => !damaged.has(path));
    return new Wording([...written.values(), ...present.map(([, text]) => text)].map((text) => text ?? ''));
  }

  /** Whether it only repeats an older commit, as after a squash merge or a checkout of one file. */
  private async cameFromGit(commit: LocalCommit, path: string, change: PageChange): Promise<boolean> {
    const reach = ['--branches', '--remotes', '--tags', `--min-age=${commit.committedAt}`, ...commit.earlier];
    const [older, own] = await Promise.all([
      changesAt(this.project, path, reach),
      changesAt(this.project, path, [commit.base]),
    ]);
    const leadsThere = await this.testOf(change);
    // The same overwrite for a second time is no less of a loss.
    const isRelapse = ({ commit, oldBlob }: DatedChange): boolean =>
      oldBlob === change.from && own.some((each) => each.commit === commit);
    return older.some((each) => leadsThere(each) && !commit.later.includes(each.commit) && !isRelapse(each));
  }

  /** Tells the changes that leave the file as this one does. Many a file was once empty or absent, which says nothing. */
  private async testOf({ from, to }: PageChange): Promise<(other: Change) => boolean> {
    const hasText = Boolean((await committedText(this.project, to))?.trim());
    return ({ oldBlob, newBlob }) => blobOf(newBlob) === to && (hasText || blobOf(oldBlob) === from);
  }

  /** A rebase, a squash or an amendment gives the commit another id, and a reset leaves its work on the disk. */
  private async isCheckedOut({ path, now }: Sighting, { change, onlyCopy }: CommittedLoss): Promise<boolean> {
    const { project } = this;
    const isOnDisk = change.to
      ? now && isSameText(now.text, await committedText(project, change.to))
      : !now && (await headOf(project)).blobs.has(path);
    if (isOnDisk) return true;
    const history = await changesAt(project, path, ['HEAD']);
    if (history.some(await this.testOf(change))) return true;
    for (const { authoredAt, subject, oldBlob, newBlob } of history) {
      if (authoredAt !== change.authoredAt || newBlob === change.from) continue;
      const before = (await committedText(project, blobOf(oldBlob))) ?? '';
      const after = await committedText(project, blobOf(newBlob));
      if ((onlyCopy && subject === change.subject) || damageOf({ path, before, after })) return true;
    }
    return false;
  }
}
