import type { RuleScoping } from '../../agents/agent';
import { importsIn } from '../../agents/loading';
import { literalPartOf, matcherOf } from '../../agents/pages/globs';
import { expandsImports, type InstructionFile } from '../../agents/pages/instructionFiles';
import { headerLine, headerList } from '../../agents/ruleHeader';
import { readablePagesOf } from '../../bank/bank';
import { coverageOf } from '../../bank/coverage';
import { message } from '../../base/message';
import { extensionOf, folderOf, isInside, joinPath, relativePath, resolvePath } from '../../base/paths';
import { contains, overlaps, type Range } from '../../base/range';
import { isPlaceholder } from '../../claims/evidence/lookalikes';
import { isStale, judgeClaims } from '../../claims/judge/judge';
import { pathKind } from '../../claims/kinds/path';
import { blockAt } from '../../markdown/blockAt';
import { commentsOf } from '../../markdown/comments';
import { managedRangesIn } from '../../markdown/markers';
import { PROSE_EXTENSIONS } from '../../project/fileKinds';
import type { FileTree } from '../../project/fileTree';
import type { Project } from '../../project/project';
import { formerPaths } from '../../project/removals';
import type { InstructionScope, Problem, Rule, TextFile } from '../rule';

type File = InstructionFile & TextFile;

/** It may be there on another machine, or after a build. */
const isUnseen = (tree: FileTree, path: string): boolean => tree.isIgnored(path) || tree.isOutOfSight(path);

/** Undefined if a file matches, or may. Otherwise it tells of one that once did. */
async function deadGlobs(
  project: Project,
  home: string,
  globs: string[],
  { isAnchored }: RuleScoping,
): Promise<{ former?: string } | undefined> {
  const matches = matcherOf(globs, isAnchored);
  if (!matches) return undefined;
  const tree = await project.tree();
  const fits = (path: string): boolean =>
    isInside(home, path) && (matches(path) || (home !== '' && matches(relativePath(home, path))));
  const starts = globs.map(literalPartOf).filter(Boolean);
  if (
    tree.files.some(fits) ||
    [...tree.ignoredFiles, ...tree.listing.closedFolders].some(fits) ||
    starts.some((start) => tree.mayBeIgnored(start) || isUnseen(tree, joinPath(home, start, 'any')))
  )
    return undefined;
  const former = (await formerPaths(project)).files.find(fits);
  return former !== undefined || (await coverageOf(project)).whole ? { former } : undefined;
}

async function globProblems(project: Project, file: File): Promise<Problem[]> {
  const { path, home, agents, document } = file;
  for (const agent of agents) {
    const scoping = agent.scopeOf?.(relativePath(home, path), document.text);
    const range = scoping && headerLine(document.text, scoping.key);
    if (!scoping || !range) continue;
    const globs = headerList(document.text, scoping.key);
    const dead = await project.once(JSON.stringify(['globs', home, globs, scoping]), () =>
      deadGlobs(project, home, globs, scoping),
    );
    if (!dead || (dead.former === undefined && scoping.isOffered)) continue;
    const why = message(
      'No file matches "{0}", so {1} attaches this rule to none.',
      scoping.key,
      agent.title,
    );
    // Such files may be still to come, unless git saw them go.
    return dead.former === undefined
      ? [{ file, range, level: 'likely', message: why }]
      : [{ file, range, level: 'warning', message: message('{0} It once matched {1}.', why, dead.former) }];
  }
  return [];
}

/** Only a hint, since the writer may have meant to name the file and not to load it. */
function runOnImport(file: File, range: Range): Problem {
  const edits = [{ start: range.end, end: range.end, text: ' ' }];
  return {
    file,
    range,
    level: 'likely',
    message: message(
      'In Gemini CLI and older versions of Claude Code, this import loads nothing: the punctuation after it counts as part of the name.',
    ),
    fixes: [{ title: message('Put a space after the import'), safe: false, edits }],
  };
}

/** `@word` is more often a person or a package, so it must name a page in a real folder, or a file that git knew. */
async function deadImports(project: Project, file: File): Promise<Problem[]> {
  const { path, home, document } = file;
  const imports = expandsImports(file) ? importsIn(document.text) : [];
  if (imports.length === 0) return [];
  const [tree, former] = await Promise.all([project.tree(), formerPaths(project)]);
  const unread = [...commentsOf(document), ...managedRangesIn(document.text)];
  return imports.flatMap(({ target, isRunOn, ...range }): Problem[] => {
    const named = resolvePath(folderOf(path), target);
    if (named === undefined || isUnseen(tree, named) || /\.local\.\w+$/.test(named)) return [];
    if (unread.some((each) => contains(each, range)) || blockAt(document, range)?.kind === 'code') return [];
    if (tree.has(named)) return isRunOn && tree.hasFile(named) ? [runOnImport(file, range)] : [];
    const isPage =
      PROSE_EXTENSIONS.has(extensionOf(named)) && !isPlaceholder(target) && !/[*<{$]/.test(target);
    const fromHome = resolvePath(home, target);
    const meant =
      isPage && fromHome !== undefined && tree.hasFile(fromHome)
        ? relativePath(folderOf(path), fromHome)
        : undefined;
    if (
      !meant &&
      !former.hasFile(named) &&
      !(isPage && (target.startsWith('.') || tree.has(folderOf(named)) || folderOf(named) === ''))
    )
      return [];
    const why = message('This import loads nothing, since {0} does not exist.', named);
    const fixes = meant
      ? [
          {
            title: message('Change {0} → {1}', target, meant),
            safe: false,
            edits: [{ ...range, text: `@${meant}` }],
          },
        ]
      : [];
    return [{ file, range, level: 'warning', message: why, fixes }];
  });
}

/** `stale-path` tells what became of the file and offers its new name, so one that it warns of is left to it. */
async function importProblems(scope: InstructionScope, file: File): Promise<Problem[]> {
  const dead = await deadImports(scope.project, file);
  if (dead.length === 0) return [];
  const { judgements } = await judgeClaims(pathKind, { ...scope, pages: [file] });
  const warned = judgements.filter((each) => isStale(each) && each.demotions.length === 0);
  return dead.filter(({ range }) => !warned.some(({ claim }) => overlaps(claim.range, range)));
}

export const neverLoads: Rule<InstructionScope> = {
  name: 'never-loads',
  async check(scope) {
    const problems: Problem[] = [];
    for (const file of readablePagesOf(scope.pageSet).filter(({ role }) => role === 'instructions'))
      problems.push(...(await globProblems(scope.project, file)), ...(await importProblems(scope, file)));
    return problems;
  },
};
