import type { Repository } from './repository';

/** Commits links as a clone on Windows has them: links in git, and text files on disk. */
export function addStandIns(project: Repository, links: Record<string, string>) {
  project.write(links).git('config', 'core.symlinks', 'false');
  for (const link of Object.keys(links))
    project.git(
      'update-index',
      '--add',
      '--cacheinfo',
      `120000,${project.git('hash-object', '-w', link)},${link}`,
    );
  project.commit();
  return project;
}
