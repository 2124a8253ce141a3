import { findBanks } from '../../bank/discovery';
import { message, UserError } from '../../base/message';
import { PathIndex } from '../../project/pathIndex';
import type { Project } from '../../project/project';
import { admissibleIn } from '../../verdicts/evidence/admissible';

const NO_FILTER = ['unspecified', 'unset'];

async function filteredAmong(project: Project, paths: string[]): Promise<Set<string>> {
  const git = await project.git();
  if (!git) return new Set();
  const input = paths.map((path) => `./${path}\0`).join('');
  const answer = await git.run(['check-attr', '-z', '--stdin', 'filter'], { input });
  if (!answer)
    throw new UserError(message('Git cannot tell which files are encrypted, so none is shown to a model.'));
  const fields = answer.toString().split('\0');
  return new Set(paths.filter((_path, at) => !NO_FILTER.includes(fields[3 * at + 2] ?? '')));
}

/** The files that a model may see: those that can be evidence, and that git neither ignores, filters nor holds back. */
export const readableFilesOf = (project: Project): Promise<PathIndex> =>
  project.once('readable files', async () => {
    const [{ files, listing }, banks] = await Promise.all([project.tree(), findBanks(project)]);
    const [isAdmissible, filtered] = await Promise.all([
      admissibleIn(project, banks),
      filteredAmong(project, files),
    ]);
    return new PathIndex(
      files.filter((path) => isAdmissible(path) && !filtered.has(path) && !listing.marks.has(path)),
    );
  });
