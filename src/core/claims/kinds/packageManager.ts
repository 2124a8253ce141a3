import { message } from '../../base/message';
import { folderOf, isInside } from '../../base/paths';
import type { Block } from '../../markdown/document';
import { isIncidental, isOurOwn } from '../../project/fileKinds';
import { shortId } from '../../project/history';
import {
  BEYOND_THE_PROJECT,
  jobOf,
  PACKAGE_MANAGERS,
  packageManagerNamed,
  type Job,
  type PackageManager,
} from '../../project/packageManagers';
import type { PathIndex } from '../../project/pathIndex';
import { formerPaths, removalOf } from '../../project/removals';
import { UNKNOWN, type Claim, type ClaimKind } from '../claim';
import { commandLinesOf, commandsIn } from '../reading/shell';

/** Its range is the manager's name with the words that give the job, or else with the next word. */
export interface ManagerClaim extends Claim {
  manager: PackageManager;
  job?: Job;
  /** The words after the job's, or else after the name. */
  rest: string[];
}

const CALL = new RegExp(`\\b(?:${PACKAGE_MANAGERS.map(({ name }) => name).join('|')})(?= [a-z-])`, 'g');

function managerCommandsOf(block: Block): ManagerClaim[] {
  // A block with the commands of several managers offers a choice.
  if (new Set(block.text.match(CALL)).size !== 1) return [];
  return commandLinesOf(block)
    .flatMap(commandsIn)
    .flatMap(([program, ...others]): ManagerClaim[] => {
      const manager = packageManagerNamed(program?.text ?? '');
      const words = others.map(({ text }) => text);
      const isBeyond = words.some(
        (word, at) => (at === 0 || word.startsWith('-')) && BEYOND_THE_PROJECT.has(word),
      );
      if (!program || !manager || !/^[a-z-]/.test(words[0] ?? '') || isBeyond) return [];
      const { job, length = 0 } = jobOf(manager, words) ?? {};
      const last = others[Math.max(length, 1) - 1] ?? program;
      const range = { start: program.start, end: last.start + last.text.length };
      return [{ manager, job, rest: words.slice(length), block, range }];
    });
}

const lockFilesIn = (paths: PathIndex, { lockFiles }: PackageManager): string[] =>
  lockFiles.flatMap((name) => paths.endingIn(name)).filter((path) => isOurOwn(path) && !isIncidental(path));

/** The project has not left the package manager that a command calls. Its lock files tell. */
export const packageManagerKind: ClaimKind<
  ManagerClaim,
  { successor: PackageManager; lockFile: string; scripts: string[] }
> = {
  rule: 'stale-command',
  extract: managerCommandsOf,
  isMeantDespite: (stance, { block }) => stance === 'example' && block.kind === 'code',

  async verify({ manager }, { project, tree }, { home }) {
    if (lockFilesIn(tree, manager).length > 0 || tree.listing.absentFiles.length > 0) return UNKNOWN;
    const isOwn = (path: string): boolean => isInside(home, path) || isInside(folderOf(path), home);
    const [history, former, manifests] = await Promise.all([
      project.history(),
      formerPaths(project),
      project.manifests(),
    ]);
    const [old] = lockFilesIn(former, manager)
      .filter(isOwn)
      .sort((a, b) => a.length - b.length);
    const [heir, ...rivals] = PACKAGE_MANAGERS.filter(
      ({ ecosystem }) => ecosystem === manager.ecosystem,
    ).flatMap((successor) =>
      lockFilesIn(tree, successor)
        .filter(isOwn)
        .map((lockFile) => ({ successor, lockFile })),
    );
    // With several lock files the project has not settled.
    if (
      !history ||
      old === undefined ||
      !heir ||
      rivals.some(({ successor }) => successor !== heir.successor)
    )
      return UNKNOWN;
    // A stray lock file that came and went was never the project's choice.
    const ageOf = (path: string): number => {
      const first = history.touches(path).at(-1);
      return first ? history.commits.indexOf(first.commit) : -1;
    };
    if (ageOf(heir.lockFile) >= ageOf(old)) return UNKNOWN;

    const { commit: removal } = await removalOf(project, old);
    const names = [manager.name, heir.successor.name, old, heir.lockFile];
    const why = removal
      ? message(
          'The project has left {0} for {1}: {2} gave way to {3} in {4} ({5}).',
          ...names,
          shortId(removal),
          removal.date,
        )
      : message('The project has left {0} for {1}: {2} gave way to {3} (not committed yet).', ...names);
    const scripts = manifests
      .flatMap((each) => each.scripts)
      .flatMap(({ runner, name }) => (runner === 'npm' ? [name] : []));
    return { status: 'contradicted', evidence: { ...heir, scripts }, why, wasThere: true };
  },

  describe: (_, { evidence }) =>
    evidence ? [{ text: message('{0} exists.', evidence.lockFile), at: { path: evidence.lockFile } }] : [],
};
