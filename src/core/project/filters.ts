import type { Git } from '../base/ports';

/** Whether git stores the file through a filter, as git-crypt and LFS have it. None is run to find out. */
export async function isFiltered(git: Git, file: string, revision: string): Promise<boolean> {
  const listed = await git.run([
    'ls-files',
    `--with-tree=${revision}`,
    '--',
    `:(literal)${file}`,
    ...['!filter', '-filter'].map((state) => `:(literal,exclude,attr:${state})${file}`),
    // It matches nothing. Older gits look attributes up without the folder that all the paths share.
    ':(top,literal).git',
  ]);
  return (listed?.length ?? 0) > 0;
}
