import { isJournal } from '../../bank/roles';
import { message, type Message } from '../../base/message';
import { baseName, isInside } from '../../base/paths';
import { remembering, rememberingFor } from '../../base/remembering';
import type { FileTree } from '../../project/fileTree';
import { shortId } from '../../project/history';
import type { PathIndex } from '../../project/pathIndex';
import type { Project } from '../../project/project';
import { formerPaths, removalOf, type Removal } from '../../project/removals';
import { findInSource } from '../../project/sourceSearch';
import { quoted, UNKNOWN, type ClaimKind, type Contradiction, type Remark, type Verdict } from '../claim';
import { findLoosePath } from '../evidence/loosePaths';
import { DrawnTree } from '../evidence/treePaths';
import type { PathFacts, Whereabouts } from '../evidence/whereabouts';
import { pathsOf } from '../reading/paths';
import { isSurelyPath, type PathClaim } from '../reading/pathWords';
import { entriesUnder, treeOf } from '../reading/trees';

/** Pages repeat their paths and trees, and most outlive a keystroke. */
interface HomeFinder extends PathFacts {
  loose: Map<string, Whereabouts | undefined>;
  drawn: Map<string, Map<number, Whereabouts | undefined>>;
}

export interface Finder {
  finderAt: (home: string) => HomeFinder;
}

const foundIn = rememberingFor((tree: FileTree) =>
  rememberingFor((former: PathIndex) =>
    remembering((home) => ({ tree, former, home, loose: new Map(), drawn: new Map() })),
  ),
);

function whereaboutsOf(claim: PathClaim, facts: HomeFinder, page: string): Whereabouts | undefined {
  const { loose, drawn } = facts;
  const { block, range, source, shape, rooted, path } = claim;
  if (source === 'tree') {
    if (!drawn.has(block.text))
      drawn.set(block.text, new Map(new DrawnTree(treeOf(block) ?? [], facts).find()));
    return drawn.get(block.text)?.get(range.start - block.range.start);
  }
  const key = `${page}\0${source} ${shape} ${rooted} ${claim.isOnDisk} ${path}`;
  if (!loose.has(key)) loose.set(key, findLoosePath(claim, page, facts));
  return loose.get(key);
}

function describeRemoval({ path, commit, successor }: Removal): Message {
  if (!commit) {
    return successor
      ? message('{0} was renamed to {1} (not committed yet).', path, successor)
      : message('{0} was deleted (not committed yet).', path);
  }
  const when = [shortId(commit), commit.date];
  if (!successor) return message('{0} was deleted in {1} ({2}).', path, ...when);
  return baseName(path) === baseName(successor)
    ? message('{0} was moved to {1} in {2} ({3}).', path, successor, ...when)
    : message('{0} was renamed to {1} in {2} ({3}).', path, successor, ...when);
}

/** The files of a folder that has moved share a cause, and so do those that one commit deleted. */
function causeOf(removal: Removal): Message {
  const { path, commit, successor } = removal;
  if (!successor)
    return commit
      ? message('Files were deleted in {0} ({1}): {2}', shortId(commit), commit.date, quoted(commit.subject))
      : describeRemoval(removal);
  const [from, to] = [path.split('/'), successor.split('/')];
  while (from.length > 0 && to.length > 0 && from.at(-1) === to.at(-1)) {
    from.pop();
    to.pop();
  }
  return message('Moved from {0} to {1}.', from.join('/') || '.', to.join('/') || '.');
}

function whyMissing({ source, path }: PathClaim, found: Whereabouts): Message {
  const named = found.kind !== 'gone' && (source === 'tree' || source === 'link') ? found.path : path;
  if (found.kind === 'case') return message('{0} is spelt {1}.', named, found.actual);
  if (found.kind === 'similar') return message('{0} does not exist, but {1} does.', named, found.actual);
  if (found.kind === 'elsewhere')
    return message('{0} does not exist; the only one of that name is {1}.', named, found.actual);
  return message('{0} does not exist in this project.', named);
}

/** A bare name can fit hundreds of former files; a few are enough to tell that it is ambiguous. */
const FORMER_PATHS_TRACED = 3;

async function confirmed(
  project: Project,
  verdict: Contradiction<Whereabouts>,
  isNamedInCode: boolean,
): Promise<Verdict<Whereabouts>> {
  const { evidence, why } = verdict;
  if (evidence.kind === 'gone') {
    const traces = evidence.paths.slice(0, FORMER_PATHS_TRACED).map((path) => removalOf(project, path));
    const removals = (await Promise.all(traces)).sort((a, b) => Number(!a.successor) - Number(!b.successor));
    return {
      ...verdict,
      evidence: { ...evidence, removals },
      why: removals.map(describeRemoval)[0] ?? why,
      cause: removals.map(causeOf)[0],
    };
  }
  // Git lists no empty folder.
  if (evidence.kind !== 'case' && (await project.workspace.files.kindOf(evidence.path))) return UNKNOWN;
  return evidence.kind === 'absent' ? { ...verdict, evidence: { ...evidence, isNamedInCode } } : verdict;
}

function describeFate(removal: Removal, tree: FileTree): Remark[] {
  const { commit, successor } = removal;
  const at = successor === undefined ? undefined : { path: successor, isFolder: !tree.hasFile(successor) };
  if (!commit) return [{ text: describeRemoval(removal), at }];
  const when = [shortId(commit), commit.date, quoted(commit.subject)];
  if (!at) return [{ text: message('Deleted in {0} ({1}): {2}', ...when) }];
  return [
    { text: message('Moved in {0} ({1}): {2}', ...when) },
    { text: message('It is now {0}.', at.path), at },
  ];
}

const bareFileName = ({ shape, path, source }: PathClaim): string[] =>
  shape === 'file' && !path.includes('/') && source !== 'tree' ? [path.toLowerCase()] : [];

/** A file or folder is there. */
export const pathKind: ClaimKind<PathClaim, Whereabouts, Finder> = {
  rule: 'stale-path',
  extract: pathsOf,
  isCheap: true,

  // Outside a journal, a link to a plan or an example is still a pointer that the agent will follow.
  isMeantDespite: (stance, { source }, role) =>
    source === 'link' ? stance !== 'past' && !isJournal(role) : source === 'tree' && stance === 'example',

  async gather({ project, tree }) {
    const foundAt = foundIn(tree)(await formerPaths(project));
    return { finderAt: remembering((home) => ({ ...foundAt(home), projectName: project.workspace.name })) };
  },

  verify(claim, facts, page) {
    const evidence = whereaboutsOf(claim, facts.finderAt(page.home), page.path);
    if (!evidence) return UNKNOWN;
    if (evidence.kind === 'exists') return { status: 'holds', evidence };
    const below = claim.source === 'tree' && claim.shape === 'folder' ? entriesUnder(claim) : [];
    const [why, wasThere] = [whyMissing(claim, evidence), evidence.kind === 'gone'];
    return { status: 'contradicted', evidence, why, wasThere, related: below.map(({ range }) => range) };
  },

  async confirm(contradicted, { project }) {
    const names = contradicted.flatMap(({ claim, verdict }) =>
      verdict.evidence.kind === 'absent' ? bareFileName(claim) : [],
    );
    const inSource = await findInSource(project, names, 'name');
    const verdicts: Verdict<Whereabouts>[] = [];
    for (const { claim, verdict } of contradicted) {
      const isNamedInCode = bareFileName(claim).some((name) => inSource.get(name) === 'code');
      verdicts.push(await confirmed(project, verdict, isNamedInCode));
    }
    return verdicts;
  },

  async describe(claim, { evidence }, { project, tree }) {
    const existing = (path: string): Remark => ({
      text: message('{0} exists.', path),
      at: { path, isFolder: !tree.hasFile(path) },
    });
    if (!evidence || claim.path === '' || !isSurelyPath(claim)) return [];
    if (evidence.kind === 'gone')
      return evidence.removals?.[0] ? describeFate(evidence.removals[0], tree) : [];
    if (evidence.kind !== 'exists')
      return [
        { text: message('{0} is not in the project.', claim.path) },
        ...('actual' in evidence ? [existing(evidence.actual)] : []),
      ];
    if (evidence.namesakes) return evidence.namesakes.map(existing);
    const last = (await project.history())?.commits.find(({ changes }) =>
      changes.some(({ path }) => isInside(evidence.path, path)),
    );
    const changed =
      last && message('Last changed in {0} ({1}): {2}', shortId(last), last.date, quoted(last.subject));
    return [existing(evidence.path), ...(changed ? [{ text: changed }] : [])];
  },

  // Markdown's own links are left to the editor.
  linkOf(claim, evidence, { tree }) {
    const { source, block, range } = claim;
    if (evidence.kind !== 'exists' || evidence.namesakes || source === 'link' || !isSurelyPath(claim)) return;
    const line = /^(?::|#L)(\d{1,9})/.exec(block.text.slice(range.end - block.range.start))?.[1];
    const { path } = evidence;
    return { to: { path, isFolder: !tree.hasFile(path), line: line ? Number(line) : undefined } };
  },
};
