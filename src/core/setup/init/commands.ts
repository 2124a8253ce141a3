import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths';
import { code, isPlainName } from '../../base/quoting/markdownLine';
import { fillTemplate } from '../../base/template';
import { textIn } from '../../base/textIn';
import type { Manifest, Runner, Script } from '../../project/manifests/manifest';
import type { Citation } from '../../verdicts/verdict';
import { citeMatch, citeScript } from './declarations';
import { evidenceForAll, type Fact } from './fact';
import type { Survey } from './survey';

/** The scripts that a newcomer needs, in order. */
const USUAL_SCRIPTS = [
  'dev',
  'start',
  'serve',
  'run',
  'build',
  'test',
  'lint',
  'typecheck',
  'check',
  'format',
  'fmt',
];
/** npm runs these by itself. */
const LIFECYCLE = /^(?:pre|post)|^(?:install|version|publish)$/;
/** `module:function`. A task of a Python tool needs that tool to run it. */
const ENTRY_POINT = /^[\w.]+:[\w.]+$/;
const DECLARED_MANAGER = /"packageManager"\s*:\s*"(\w+)@/;
const MAX_UNUSUAL_SCRIPTS = 3;
const MAX_FOLDERS = 4;

const NODE_MANAGERS: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};
const PYTHON_MANAGERS: Record<string, string> = {
  'uv.lock': 'uv',
  'poetry.lock': 'poetry',
  'pdm.lock': 'pdm',
  'Pipfile.lock': 'pipenv',
};

const PREFIXES: Record<Exclude<Runner, 'npm' | 'python'>, string> = {
  make: 'make',
  just: 'just',
  task: 'task',
  deno: 'deno task',
  composer: 'composer run',
};

/** Commands that come with a toolchain. The first row that fits a manifest counts. */
const TOOLCHAINS: { manifest: RegExp; beside?: string; commands: string[] }[] = [
  { manifest: /^Cargo\.toml$/, commands: ['cargo build', 'cargo test'] },
  { manifest: /^go\.mod$/, commands: ['go build ./...', 'go test ./...'] },
  { manifest: /^pom\.xml$/, beside: 'mvnw', commands: ['./mvnw verify'] },
  { manifest: /^pom\.xml$/, commands: ['mvn verify'] },
  { manifest: /^build\.gradle(?:\.kts)?$/, beside: 'gradlew', commands: ['./gradlew build'] },
  { manifest: /\.[cf]sproj$/, commands: ['dotnet build'] },
  { manifest: /^Package\.swift$/, commands: ['swift build'] },
  { manifest: /^pubspec\.yaml$/, beside: '.metadata', commands: ['flutter pub get', 'flutter run'] },
  { manifest: /^Gemfile$/, commands: ['bundle install'] },
  { manifest: /^composer\.json$/, commands: ['composer install'] },
  { manifest: /^pyproject\.toml$/, beside: 'uv.lock', commands: ['uv sync'] },
  { manifest: /^pyproject\.toml$/, beside: 'poetry.lock', commands: ['poetry install'] },
  { manifest: /^pyproject\.toml$/, beside: 'pdm.lock', commands: ['pdm install'] },
  { manifest: /^Pipfile$/, commands: ['pipenv install'] },
  { manifest: /^requirements\.txt$/, commands: ['pip install -r requirements.txt'] },
];

/** The root's commands, or where it has none, those of the nearest packages. */
export async function commandLines(survey: Survey): Promise<Fact[]> {
  const lines: Fact[] = [];
  const folders = [...new Set(survey.manifests.map(({ path }) => folderOf(path)))].filter(isPlainName);
  const solution = survey.paths.find((path) => /^[^/]+\.slnx?$/.test(path));
  const given = new Map<string, string[]>();
  if (solution && !folders.includes('')) folders.unshift('');
  for (const folder of folders.slice(0, MAX_FOLDERS)) {
    const found: Fact[] =
      solution && folder === ''
        ? [{ text: 'dotnet build', evidence: [{ path: joinPath(survey.home, solution) }] }]
        : [];
    for (const manifest of survey.manifests.filter(({ path }) => folderOf(path) === folder))
      found.push(...(await commandsOf(survey, manifest)));
    // The modules of a build are built with it.
    const above = foldersAbove(folder).flatMap((each) => given.get(each) ?? []);
    const commands = found
      .filter(
        ({ text }, at) => !above.includes(text) && found.findIndex((other) => other.text === text) === at,
      )
      .map((command) => ({ ...command, text: code(command.text) }));
    given.set(
      folder,
      found.map(({ text }) => text),
    );
    if (commands.length === 0) continue;
    if (folder === '') return commands;
    const first = commands.slice(0, 4);
    const command = first.map(({ text }) => text).join(survey.phrases.separator);
    lines.push({
      text: fillTemplate(survey.phrases.commandIn, { command, path: code(`${folder}/`) }),
      evidence: evidenceForAll(first.map(({ evidence }) => evidence)),
    });
  }
  return lines;
}

async function commandsOf(survey: Survey, manifest: Manifest): Promise<Fact[]> {
  const folder = joinPath(survey.home, folderOf(manifest.path));
  const commands: Fact[] = [];
  for (const { manifest: pattern, beside, commands: standard } of TOOLCHAINS) {
    if (!pattern.test(baseName(manifest.path))) continue;
    if (beside && !(await survey.files.kindOf(joinPath(folder, beside)))) continue;
    const evidence = [baseName(manifest.path), ...(beside ? [beside] : [])].map((name) => ({
      path: joinPath(folder, name),
    }));
    commands.push(...standard.map((text) => ({ text, evidence })));
    break;
  }
  for (const { runner, name, body = '' } of chosenScripts(manifest.scripts)) {
    const add = async (text: string, manager?: Manager): Promise<void> => {
      const evidence = evidenceForAll([
        await citeScript(survey, manifest, name),
        manager ? manager.evidence : [],
      ]);
      commands.push({ text, evidence });
    };
    if (runner === 'npm') {
      const manager = (await managerOf(survey, folder, NODE_MANAGERS)) ?? { name: 'npm', evidence: [] };
      // `bun test` is Bun's own runner and not the script.
      const isShort = ['start', 'test'].includes(name) && manager.name !== 'bun';
      await add(isShort ? `${manager.name} ${name}` : `${manager.name} run ${name}`, manager);
    } else if (runner === 'python') {
      const manager = await managerOf(survey, folder, PYTHON_MANAGERS);
      if (manager && ENTRY_POINT.test(body)) await add(`${manager.name} run ${name}`, manager);
    } else {
      await add(`${PREFIXES[runner]} ${name}`);
    }
  }
  return commands;
}

function chosenScripts(all: Script[]): Script[] {
  const scripts = all.filter(
    ({ name, body }) => /^\w[\w:-]{0,30}$/.test(name) && !body?.includes('no test specified'),
  );
  const named = (wanted: string): Script | undefined =>
    scripts.find(({ name }) => name === wanted) ??
    (wanted === 'test' ? scripts.find(({ name }) => name.startsWith('test:')) : undefined);
  const usual = USUAL_SCRIPTS.flatMap((wanted) => named(wanted) ?? []);
  return usual.length > 0
    ? usual
    : scripts.filter(({ name }) => !LIFECYCLE.test(name)).slice(0, MAX_UNUSUAL_SCRIPTS);
}

interface Manager {
  name: string;
  evidence?: Citation[];
}

/** The nearest folder that declares a manager or holds a lock file decides, as in a workspace. */
async function managerOf(
  { files }: Survey,
  start: string,
  managers: Record<string, string>,
): Promise<Manager | undefined> {
  for (const folder of new Set([start, ...foldersAbove(start), ''])) {
    const path = joinPath(folder, 'package.json');
    const text = (await textIn(files, path)) ?? '';
    const declared = DECLARED_MANAGER.exec(text)?.[1];
    if (declared && Object.values(managers).includes(declared)) {
      const citation = citeMatch(path, text, DECLARED_MANAGER);
      return { name: declared, evidence: citation && [citation] };
    }
    for (const [lockFile, name] of Object.entries(managers)) {
      const lock = joinPath(folder, lockFile);
      if (await files.kindOf(lock)) return { name, evidence: [{ path: lock }] };
    }
  }
  return undefined;
}
