// The project as it was in one commit, seen through the same ports, so that the same rules can run on it.
import { baseName, joinPath } from '../base/paths';
import type { Entry, Files, Git } from '../base/ports';
import { readBlobs } from '../project/blobs';
import { changeSince, commitNamed, noCommitError } from '../project/changeSince';
import { PathIndex } from '../project/pathIndex';
import { Project } from '../project/project';
import { uncommittedPaths } from '../project/uncommitted';
import { touchedBy } from '../verdicts/touched';
import { checkProject } from './check';
import type { Finding } from './finding';
import { compareFindings, identityOf, type Report } from './report';

interface Tracked {
  mode: string;
  blob: string;
}

/** What git ignores has no past, so it is taken as it is now. So is each file that has not changed, which saves a process. */
async function filesAt(project: Project, git: Git, tracked: Map<string, Tracked>): Promise<Files> {
  const { files: disk } = project.workspace;
  const [tree, changed] = await Promise.all([
    project.tree(),
    uncommittedPaths(project).then((paths) => new Set(paths)),
  ]);
  const past = new PathIndex([...tracked.keys()]);
  const isOnDisk = (path: string): boolean => {
    const entry = tracked.get(path);
    return entry
      ? entry.mode === '120000' || (entry.blob === tree.listing.blobs.get(path) && !changed.has(path))
      : tree.isIgnored(path);
  };
  return {
    async read(path) {
      if (isOnDisk(path)) return disk.read(path);
      const blob = tracked.get(path)?.blob;
      const text = blob && (await readBlobs(git, [blob])).get(blob);
      return text === undefined ? { kind: 'missing' } : { kind: 'text', text };
    },
    async list(folder) {
      const then = past.childrenOf(folder).map((path): Entry => ({
        name: baseName(path),
        kind: past.hasFile(path) ? 'file' : 'folder',
        link: false,
      }));
      const ignored = (await disk.list(folder)).filter(
        ({ name }) => !past.has(joinPath(folder, name)) && tree.isIgnored(joinPath(folder, name)),
      );
      return [...then, ...ignored];
    },
    kindOf: async (path) =>
      past.hasFile(path)
        ? 'file'
        : past.hasFolder(path)
          ? 'folder'
          : tree.isIgnored(path)
            ? disk.kindOf(path)
            : undefined,
  };
}

/** Git as if that commit were checked out, with nothing changed. */
function gitAt(git: Git, id: string, tracked: Map<string, Tracked>): Git {
  return {
    async run(args, options) {
      if (args.includes('--stage'))
        return Buffer.from(
          [...tracked].map(([path, { mode, blob }]) => `H ${mode} ${blob} 0\t${path}\0`).join(''),
        );
      if (args[0] === 'diff-index' || (args[0] === 'ls-files' && !args.includes('--ignored')))
        return Buffer.alloc(0);
      if (!args.includes('--no-untracked'))
        return git.run(
          args.map((arg) => (arg === 'HEAD' ? id : arg)),
          { ...options, input: options?.input?.replace(/^HEAD:/gm, `${id}:`) },
        );
      const inCommit = args.flatMap((arg) =>
        arg === '--no-untracked' ? ['-I'] : arg === '--' ? [id, arg] : [arg],
      );
      const output = await git.run(inCommit, options);
      return output && Buffer.from(output.toString().replaceAll(`${id}:`, ''));
    },
  };
}

async function projectAt(project: Project, ref: string): Promise<Project> {
  const git = await project.git();
  const { id, date: today } = await commitNamed(project, ref);
  const listing = await git?.run(['ls-tree', '-r', '-z', id]);
  if (!git || !listing) throw noCommitError(ref);
  const records = listing
    .toString()
    .normalize()
    .matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g);
  const tracked = new Map([...records].map(([, mode = '', blob = '', path = '']) => [path, { mode, blob }]));
  return new Project({
    name: project.workspace.name,
    today,
    files: await filesAt(project, git, tracked),
    git: gitAt(git, id, tracked),
    localLedger: project.workspace.localLedger,
  });
}

/** The report without what was already wrong in that commit, and with the statements that the change touches. */
export async function newSince(project: Project, report: Report, ref: string): Promise<Report> {
  const earlier = await checkProject(await projectAt(project, ref));
  // A guess that has since been proven is news.
  const keyOf = (own: Report, finding: Finding): string =>
    `${finding.severity === 'info'}${identityOf(own, finding)}`;
  const known = new Set(earlier.assessments.map(({ statement }) => statement.id));
  const touched = await touchedBy(
    project,
    report.assessments,
    await changeSince(project, ref),
    (id) => !known.has(id),
  );
  return { ...report, findings: compareFindings(earlier, report, keyOf).added, touched };
}
