// Where a project's instruction files lie, as far as that does not follow from their text.
import type { Role } from '../../bank/bank';
import { configOf } from '../../bank/config';
import { isCopy } from '../../bank/discovery';
import { bankHome, isBankFolderName } from '../../bank/layouts';
import { indexBy, wordSet } from '../../base/grouping';
import { baseName, isInside, joinPath } from '../../base/paths';
import type { Files } from '../../base/ports';
import { isOurOwn } from '../../project/fileKinds';
import type { Project } from '../../project/project';
import type { Agent, RuleSource } from '../agent';
import { AGENTS } from '../agents';
import { ruleFolder } from '../conventions';
import { filesOfSource, sourcesOf } from '../ruleFolders';
import { skillPath } from '../skills';

export interface Place {
  path: string;
  role: Role;
  home: string;
  /** Those that find it. */
  agents: Agent[];
}

const VENDORED = wordSet('vendor vendored third_party third-party thirdparty');

const firstNameOf = (path: string): string => path.split('/', 1)[0] ?? '';

/** A folder that holds one of these has instruction files of its own. */
const INSTRUCTION_ENTRIES = new Set(
  AGENTS.flatMap(({ sources, skillFolders, commandFolders = [] }) =>
    [...sources.map(({ path }) => path), ...skillFolders, ...commandFolders].map(firstNameOf),
  ),
);

/** Samples and other people's code bring their instructions along. Those for the tests are the project's own. */
function isOwnFolder(folder: string): boolean {
  const names = folder.split('/').filter((name) => !/^tests?$/i.test(name));
  return isOurOwn(folder) && !isCopy(names.join('/')) && !names.some((name) => VENDORED.has(name));
}

/** The root, and each folder below it that has instruction files. */
async function homesOf(project: Project): Promise<string[]> {
  const [{ exclude }, tree] = await Promise.all([configOf(project), project.tree()]);
  const homes = new Set(['']);
  for (const path of [...tree.files, ...tree.ignoredFiles, ...tree.ignoredFolders]) {
    const names = path.split('/');
    const at = names.findIndex((name) => INSTRUCTION_ENTRIES.has(name));
    if (at > 0) homes.add(names.slice(0, at).join('/'));
  }
  return [...homes].filter((home) => isOwnFolder(home) && !exclude.some((folder) => isInside(folder, home)));
}

async function skillsIn(files: Files, folder: string): Promise<RuleSource[]> {
  const skills = (await files.list(folder)).filter(({ kind }) => kind === 'folder');
  return skills.map(({ name }) => ({ path: skillPath(folder, name) }));
}

async function placesOfAgent(files: Files, agent: Agent, home: string): Promise<Place[]> {
  const names = (await files.list(home)).map(({ name }) => name);
  const isHere = (path: string): boolean => names.includes(firstNameOf(path));
  const within = (folders: string[] = []): string[] =>
    folders.filter(isHere).map((path) => joinPath(home, path));
  const rules = (await sourcesOf(files, agent))
    .filter(({ path, ignored }) => isHere(path) && !ignored)
    .map((source) => ({ ...source, path: joinPath(home, source.path) }));
  const skills = await Promise.all(within(agent.skillFolders).map((folder) => skillsIn(files, folder)));
  const commands = within(agent.commandFolders).map((folder) => ruleFolder(folder));
  // Cline's older banks keep a `.clinerules` in their own folder.
  const described = isBankFolderName(baseName(home)) ? bankHome(home) : home;
  const placesIn = async (sources: RuleSource[], role: Role): Promise<Place[]> =>
    (await Promise.all(sources.map((source) => filesOfSource(files, source))))
      .flat()
      .map((path) => ({ path: files.realPath?.(path) ?? path, role, home: described, agents: [agent] }));
  return [
    ...(await placesIn(rules, 'instructions')),
    ...(await placesIn([...skills.flat(), ...commands], 'procedure')),
  ];
}

/** Each file once, by its real name. */
export function placesOf(project: Project): Promise<Place[]> {
  return project.once('instruction files', async () => {
    const files = project.listedFiles();
    const found = await Promise.all(
      (await homesOf(project)).flatMap((home) => AGENTS.map((agent) => placesOfAgent(files, agent, home))),
    );
    return [...indexBy(found.flat(), ({ path }) => path).values()].flatMap(([first, ...others]) =>
      first ? [{ ...first, agents: [...new Set([first, ...others].flatMap(({ agents }) => agents))] }] : [],
    );
  });
}
