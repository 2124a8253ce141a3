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

const shift = (kind: Shift['kind'], words: string[], message: Message): Shift => ({ kind, words, message });

const namesOf = (dependency: Dependency): string[] => [
  dependency.name,
  technologyOf(dependency)?.name ?? dependency.name,
];

function lineOf(dependency: Dependency): string | undefined {
  const numbers = dependency.version?.lowest;
  return numbers?.slice(0, numbers[0] === 0 ? 2 : (technologyOf(dependency)?.versionDigits ?? 1)).join('.');
}

function* dependencyShifts(before?: Manifest, now?: Manifest): Iterable<Shift> {
  const byName = (manifest?: Manifest): Map<string, Dependency> =>
    new Map(manifest?.dependencies.filter(({ scope }) => scope !== 'indirect').map((one) => [one.name, one]));
  const [old, current] = [byName(before), byName(now)];
  for (const [name, dependency] of current) {
    const earlier = old.get(name);
    if (!earlier && !name.startsWith('@types/')) {
      yield shift('arrival', namesOf(dependency), message('New dependency: {0}', name));
    } else if (earlier?.version && dependency.version && lineOf(earlier) !== lineOf(dependency)) {
      const versions = [earlier.version.text, dependency.version.text];
      yield shift('upgrade', namesOf(dependency), message('{0} went from {1} to {2}', name, ...versions));
    }
  }
  for (const [name, dependency] of old)
    if (!current.has(name))
      yield shift('departure', namesOf(dependency), message('Dependency removed: {0}', name));
}

function* scriptShifts(before?: Manifest, now?: Manifest): Iterable<Shift> {
  const [old = [], current = []] = [before, now].map((manifest) => manifest?.scripts.map(({ name }) => name));
  const words = (name: string): string[] =>
    ['run ', 'pnpm ', 'yarn ', 'npm ', 'make ', 'just ', 'task ', '`'].map((call) => call + name);
  for (const name of current)
    if (!old.includes(name)) yield shift('arrival', words(name), message('New script: {0}', name));
  for (const name of old)
    if (!current.includes(name)) yield shift('departure', words(name), message('Script removed: {0}', name));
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
      for (const found of [...dependencyShifts(before, now), ...scriptShifts(before, now)])
        shifts.push({ ...found, file: path });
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
      ...onlyIn(now, before, bank.home, FOLDER_DEPTH).map((folder) =>
        shift('arrival', words(folder), message('New folder: {0}/', folder)),
      ),
      ...onlyIn(before, now, bank.home, FOLDER_DEPTH).map((folder) =>
        shift('departure', words(folder), message('Folder removed: {0}/', folder)),
      ),
    ];
  });
}
