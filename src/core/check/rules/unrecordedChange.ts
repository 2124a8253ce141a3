import type { Bank, CoreRole } from '../../bank/bank';
import { indexBy, wordSet } from '../../base/grouping';
import { message, type Message } from '../../base/message';
import { baseName, folderOf, isInside, joinPath } from '../../base/paths';
import { distinctDeclarations } from '../../claims/evidence/declarations';
import { isCode, isIncidental } from '../../project/fileKinds';
import type { Manifest } from '../../project/manifests/manifest';
import type { Project } from '../../project/project';
import { spellingKey, technologyOf, versionedBy } from '../../project/technologies/catalogue';
import { titleOf, type Problem, type Rule } from '../rule';

const NAMES_SHOWN = 6;
const FOLDER_FILES = 10;

/** Every project has these, and nobody needs them explained. */
const USUAL_FOLDERS =
  wordSet(`src lib app apps packages test tests __tests__ spec e2e docs doc public static assets
  images img media resources scripts bin config data examples example samples fixtures testdata templates vendor
  third_party build dist out logs tmp temp archive backup backups coverage`);

/** The names of one thing, the one to show first. */
type Spellings = string[];

type MajorParts = Record<'dependencies' | 'packages' | 'folders', Spellings[]>;

/** Frameworks and servers shape a project; its libraries are too many to list. */
function majorDependencies(manifests: Manifest[]): Spellings[] {
  return distinctDeclarations(manifests).flatMap(({ dependency }) => {
    const technology = dependency.scope === 'main' ? technologyOf(dependency) : undefined;
    const isMajor = technology?.kind === 'framework' || technology?.kind === 'service';
    return isMajor && versionedBy(technology, dependency)
      ? [[technology.name, ...technology.aliases, dependency.name]]
      : [];
  });
}

function largeFolders(files: string[], { home, dir }: Bank): string[] {
  const code = files.filter(
    (path) => isInside(home, path) && isCode(path) && !isIncidental(path) && !isInside(dir, path),
  );
  const topFolderOf = (path: string): string =>
    /^[^/]+(?=\/)/.exec(path.slice(home ? home.length + 1 : 0))?.[0] ?? '';
  return [...indexBy(code, topFolderOf)]
    .filter(
      ([name, inside]) => name && inside.length >= FOLDER_FILES && !USUAL_FOLDERS.has(name.toLowerCase()),
    )
    .map(([name]) => name);
}

async function majorPartsOf(project: Project, bank: Bank): Promise<MajorParts> {
  const [tree, allManifests] = await Promise.all([project.tree(), project.manifests()]);
  const manifests = allManifests.filter(({ path }) => isInside(bank.home, path) && !isIncidental(path));
  const packages = manifests.filter(({ path, name }) => name && folderOf(path) !== bank.home);
  return {
    dependencies: majorDependencies(manifests),
    packages: packages.map(({ path, name = '' }) => [folderOf(path), baseName(folderOf(path)), name]),
    folders: largeFolders(tree.files, bank)
      .filter((name) => !packages.some(({ path }) => folderOf(path) === joinPath(bank.home, name)))
      .map((name) => [`${name}/`, name]),
  };
}

export const unrecordedChange: Rule = {
  name: 'unrecorded-change',
  async check({ project, bank, pages }) {
    const { dependencies, packages, folders } = await project.once(`major parts for ${bank.dir}`, () =>
      majorPartsOf(project, bank),
    );
    // Most names stand in the bank as they are spelt, which spares rewriting all of its text.
    const isSaidAsSpelt = (spelling: string): boolean =>
      pages.some(({ document }) => document.text.includes(spelling));
    let said: string | undefined;
    const isSaidLoosely = (spelling: string): boolean =>
      (said ??= spellingKey(pages.map(({ document }) => document.text).join('\n'))).includes(
        spellingKey(spelling),
      );

    const report = (role: CoreRole, parts: Spellings[], say: (names: string) => Message): Problem[] => {
      const page = pages.find((candidate) => candidate.role === role) ?? pages[0];
      const unsaid = parts.filter(
        (spellings) => !spellings.some(isSaidAsSpelt) && !spellings.some(isSaidLoosely),
      );
      const names = [...new Set(unsaid.map(([name]) => name))];
      if (!page || names.length === 0) return [];
      const more = names.length > NAMES_SHOWN ? ` (+${names.length - NAMES_SHOWN})` : '';
      return [
        { ...titleOf(page), level: 'info', message: say(names.slice(0, NAMES_SHOWN).join(', ') + more) },
      ];
    };
    return [
      ...report('tech', dependencies, (names) =>
        message('The project depends on {0}, which the bank never mentions.', names),
      ),
      ...report('patterns', packages, (names) =>
        message('The bank never mentions these packages: {0}.', names),
      ),
      ...report('patterns', folders, (names) =>
        message('The bank never mentions these folders: {0}.', names),
      ),
    ];
  },
};
