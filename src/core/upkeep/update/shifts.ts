import type { Bank } from '../../bank/bank';
import { message, type Message } from '../../base/message';
import { baseName, folderOf, isInside, relativePath } from '../../base/paths';
import { isCode, isIncidental } from '../../project/fileKinds';
import { manifestFrom } from '../../project/formerManifests';
import type { Commit } from '../../project/history';
import type { Dependency, Manifest } from '../../project/manifests/manifest';
import { isManifest } from '../../project/manifests/readers';
import { PathIndex } from '../../project/pathIndex';
import type { Project } from '../../project/project';
import { technologyOf } from '../../project/technologies/catalogue';
import { uncommittedPaths } from '../../project/uncommitted';

const MANIFESTS_COMPARED = 100;
const FOLDER_DEPTH = 2;

/** A change to what the project is made of. */
export interface Shift {
  message: Message;
  /** The manifest that shows it. */
  file?: string;
  /** A bank that has one of these words has recorded an arrival; one that has none needs no word of a departure. */
  words: string[];
  kind: 'arrival' | 'departure' | 'upgrade';
}

const namesOf = (dependency: Dependency): string[] => [
  dependency.name,
  technologyOf(dependency)?.name ?? dependency.name,
];

function lineOf(dependency: Dependency): string | undefined {
  const numbers = dependency.version?.lowest;
  return numbers?.slice(0, numbers[0] === 0 ? 2 : (technologyOf(dependency)?.versionDigits ?? 1)).join('.');
}

function dependencyShifts(file: string, before: Manifest[], now: Manifest[]): Shift[] {
  const byName = (manifests: Manifest[]): Map<string, Dependency> =>
    new Map(
      manifests
        .flatMap(({ dependencies }) => dependencies)
        .filter(({ scope }) => scope !== 'indirect')
        .map((one) => [one.name, one]),
    );
  const [old, current] = [byName(before), byName(now)];
  const shifts: Shift[] = [];
  for (const [name, dependency] of current) {
    const earlier = old.get(name);
    const words = namesOf(dependency);
    if (!earlier && !name.startsWith('@types/')) {
      shifts.push({ kind: 'arrival', words, file, message: message('New dependency: {0}', name) });
    } else if (earlier?.version && dependency.version && lineOf(earlier) !== lineOf(dependency)) {
      const versions = [earlier.version.text, dependency.version.text];
      shifts.push({
        kind: 'upgrade',
        words,
        file,
        message: message('{0} went from {1} to {2}', name, ...versions),
      });
    }
  }
  for (const [name, dependency] of old) {
    if (!current.has(name))
      shifts.push({
        kind: 'departure',
        words: namesOf(dependency),
        file,
        message: message('Dependency removed: {0}', name),
      });
  }
  return shifts;
}

function scriptShifts(file: string, before: Manifest[], now: Manifest[]): Shift[] {
  const [old = [], current = []] = [before, now].map((manifests) =>
    manifests.flatMap(({ scripts }) => scripts.map(({ name }) => name)),
  );
  const words = (name: string): string[] =>
    ['run ', 'pnpm ', 'yarn ', 'npm ', 'make ', 'just ', 'task ', '`'].map((call) => call + name);
  return [
    ...current
      .filter((name) => !old.includes(name))
      .map((name): Shift => ({
        kind: 'arrival',
        words: words(name),
        file,
        message: message('New script: {0}', name),
      })),
    ...old
      .filter((name) => !current.includes(name))
      .map((name): Shift => ({
        kind: 'departure',
        words: words(name),
        file,
        message: message('Script removed: {0}', name),
      })),
  ];
}

/** Dependencies and scripts that changed from `base` to the work tree. */
export function manifestShifts(project: Project, bank: Bank, base: Commit): Promise<Shift[]> {
  return project.once(`manifest shifts of ${bank.home} since ${base.id}`, async () => {
    const [history, manifests, uncommitted] = await Promise.all([
      project.history(),
      project.manifests(),
      uncommittedPaths(project),
    ]);
    const committed = history?.since(base).flatMap(({ changes }) => changes.map(({ path }) => path)) ?? [];
    const paths = [...new Set([...committed, ...uncommitted])]
      .filter((path) => isManifest(path) && isInside(bank.home, path) && !isIncidental(path))
      .slice(0, MANIFESTS_COMPARED);
    const blobOf = (path: string): string => `${base.id}:./${path}`;
    const texts = await project.blobs(paths.map(blobOf));
    const shifts: Shift[] = [];
    for (const path of paths) {
      const before = await manifestFrom(path, texts.get(blobOf(path)));
      const now = manifests.find((manifest) => manifest.path === path);
      // A package that came or went shows as its folder, not as every line of its manifest.
      const isWholePackage = (!before || !now) && folderOf(path) !== bank.home;
      if (before?.broken || now?.broken || isWholePackage) continue;
      const versions = [before ? [before] : [], now ? [now] : []] as const;
      shifts.push(...dependencyShifts(path, ...versions), ...scriptShifts(path, ...versions));
    }
    return shifts;
  });
}

/** The outermost folders of code, near the top, that came or went from `base` to the work tree. */
export function folderShifts(project: Project, bank: Bank, base: Commit): Promise<Shift[]> {
  return project.once(`folder shifts of ${bank.home} since ${base.id}`, async () => {
    const output = await (await project.git())?.run(['ls-tree', '-r', '-z', '--name-only', base.id]);
    if (!output) return [];
    const tree = await project.tree();
    const codeIn = (paths: string[]): PathIndex =>
      new PathIndex(paths.filter((path) => isCode(path) && !/(?:^|\/)\./.test(path)));
    const [before, now] = [
      codeIn(output.toString().normalize().split('\0').filter(Boolean)),
      codeIn(tree.files),
    ];
    const onlyIn = (one: PathIndex, other: PathIndex, folder: string, depth: number): string[] =>
      one
        .childrenOf(folder)
        .filter((child) => depth > 0 && one.hasFolder(child))
        .flatMap((child) => (other.has(child) ? onlyIn(one, other, child, depth - 1) : [child]));
    const words = (folder: string): string[] => [relativePath(bank.home, folder), `${baseName(folder)}/`];
    return [
      ...onlyIn(now, before, bank.home, FOLDER_DEPTH).map((folder): Shift => ({
        kind: 'arrival',
        words: words(folder),
        message: message('New folder: {0}/', folder),
      })),
      ...onlyIn(before, now, bank.home, FOLDER_DEPTH).map((folder): Shift => ({
        kind: 'departure',
        words: words(folder),
        message: message('Folder removed: {0}/', folder),
      })),
    ];
  });
}
