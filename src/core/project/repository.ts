import { READ_SETTINGS, READ_STATE } from './openingCalls';
import type { Project } from './project';

export interface Repository {
  /** Absent without git, and before the first commit. */
  head?: string;
  isShallow: boolean;
  isPartial: boolean;
  /** The project is a folder within the repository. */
  isSubfolder: boolean;
  /** Git checks links out as text files. */
  lacksLinks: boolean;
}

export function repositoryOf(project: Project): Promise<Repository> {
  return project.once('repository', async () => {
    const git = await project.git();
    const [state, settings] = await Promise.all([git?.run(...READ_STATE), git?.run(...READ_SETTINGS)]);
    const [, shallow, prefix, head] = /^(\w+)\n([^]*\/)?\n(?:(\w+)\n)?$/.exec(state?.toString() ?? '') ?? [];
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
    };
  });
}
