import { isCode, showsUse } from '../../project/fileKinds';
import { grep } from '../../project/grep';
import type { Project } from '../../project/project';
import { findInSource, occursIn } from '../../project/sourceSearch';

/** A file that bears the name, if that is how it is present. */
export type Absence = { is: 'absent' | 'unknown' } | { is: 'present'; bearer?: string };

const spellingOf = (name: string): string => name.toLowerCase();

/** By the names as given. Case does not count, and a part of a longer name does: `redis` is in `useRedis`. */
export async function absenceOf(
  project: Project,
  names: string[],
  isAdmissible: (path: string) => boolean,
): Promise<Map<string, Absence>> {
  if (names.length === 0) return new Map();
  const words = [...new Set(names.map(spellingOf))].sort();
  const [tree, presences] = await Promise.all([project.tree(), findInSource(project, words, 'name')]);
  const bearers = await project.eachOnce('bearer of', words, (fresh) => {
    const code = tree.files.filter(isCode);
    const listed = spellingOf(code.join('\n'));
    const bearerOf = (word: string): string | undefined =>
      (listed.includes(word) ? code.find((path) => occursIn(path, word, 'name')) : undefined) ??
      tree
        .named(word.slice(word.lastIndexOf('/') + 1))
        .find(
          (path) => isAdmissible(path) && tree.hasFile(path) && `/${spellingOf(path)}`.endsWith(`/${word}`),
        );
    return Promise.resolve(new Map(fresh.map((word) => [word, bearerOf(word)])));
  });
  return new Map(
    names.map((name): [string, Absence] => {
      const [bearer, presence = 'unknown'] = [bearers.get(spellingOf(name)), presences.get(spellingOf(name))];
      if (bearer !== undefined || presence === 'code' || presence === 'comment')
        return [name, { is: 'present', bearer }];
      const isBlind = presence === 'unknown' || tree.listing.absentFiles.length > 0;
      return [name, { is: isBlind ? 'unknown' : 'absent' }];
    }),
  );
}

/** The files in which git finds each name. */
export async function holdersOf(project: Project, names: string[]): Promise<(name: string) => string[]> {
  const hits =
    names.length > 0 ? await grep(project, [...new Set(names.map(spellingOf))], 'name') : undefined;
  return (name) => [...(hits?.get(spellingOf(name)) ?? [])].filter(showsUse);
}
