import type { Git } from '../base/ports';

export interface Repository {
  /** Absent without git, and before the first commit. */
  head?: string;
  isShallow: boolean;
  isPartial: boolean;
  /** The project is a folder within the repository. */
  isSubfolder: boolean;
  /** Git checks links out as text files. */
  lacksLinks: boolean;
  /** Git may read one object in place of another. */
  mayReplace: boolean;
}

export async function readRepository(git: Git | undefined): Promise<Repository> {
  // Between the two `--not`, each id is printed with `^`.
  const questions = ['--is-shallow-repository', '--show-prefix', '--not', '--glob=refs/replace', '--not'];
  const [state, settings] = await Promise.all([
    // It exits with 1 before the first commit.
    git?.run(['rev-parse', ...questions, '--verify', '--quiet', 'HEAD'], { allowExit: 1 }),
    git?.run(['config', '-z', '--list']),
  ]);
  const [, shallow, prefix, replacement, head] =
    /^(\w+)\n([^]*\/)?\n(\^\w+\n)*(?:(\w+)\n)?$/.exec(state?.toString() ?? '') ?? [];
  const symlinks = settings
    ?.toString()
    .match(/(?<=^|\0)core\.symlinks\n[^\0]*/g)
    ?.at(-1);
  return {
    head,
    isShallow: shallow === 'true',
    isPartial: /(?:^|\0)remote\.[^\0\n]*\.promisor[\0\n]/.test(settings?.toString() ?? ''),
    isSubfolder: prefix !== undefined,
    lacksLinks: /\n(?:false|no|off|0)$/i.test(symlinks ?? ''),
    mayReplace: state === undefined || replacement !== undefined,
  };
}
