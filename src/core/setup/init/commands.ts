import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths';
import { code, isPlainName } from '../../base/quoting/markdownLine';
import { fillTemplate } from '../../base/template';
import type { Manifest, Runner, Script } from '../../project/manifests/manifest';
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
  { manifest: /^Gemfile$/, commands: ['bundle install'] },
  { manifest: /^composer\.json$/, commands: ['composer install'] },
  { manifest: /^pyproject\.toml$/, beside: 'uv.lock', commands: ['uv sync'] },
  { manifest: /^pyproject\.toml$/, beside: 'poetry.lock', commands: ['poetry install'] },
  { manifest: /^pyproject\.toml$/, beside: 'pdm.lock', commands: ['pdm install'] },
  { manifest: /^Pipfile$/, commands: ['pipenv install'] },
  { manifest: /^requirements\.txt$/, commands: ['pip install -r requirements.txt'] },
];

/** The root's commands, or where it has none, those of the nearest packages. */
export async function commandLines(survey: Survey): Promise<string[]> {
  const lines: string[] = [];
  const folders = [...new Set(survey.manifests.map(({ path }) => folderOf(path)))].filter(isPlainName);
  for (const folder of folders.slice(0, MAX_FOLDERS)) {
    const commands = new Set<string>();
    for (const manifest of survey.manifests.filter(({ path }) => folderOf(path) === folder)) {
      for (const command of await commandsOf(survey, manifest)) commands.add(code(command));
    }
    if (commands.size === 0) continue;
    if (folder === '') return [...commands];
    const command = [...commands].slice(0, 4).join(survey.phrases.separator);
    lines.push(fillTemplate(survey.phrases.commandIn, { command, path: code(`${folder}/`) }));
  }
  return lines;
}

async function commandsOf(survey: Survey, manifest: Manifest): Promise<string[]> {
  const folder = joinPath(survey.home, folderOf(manifest.path));
  const commands: string[] = [];
  for (const { manifest: pattern, beside, commands: standard } of TOOLCHAINS) {
    if (!pattern.test(baseName(manifest.path))) continue;
    if (beside && !(await survey.files.kindOf(joinPath(folder, beside)))) continue;
    commands.push(...standard);
    break;
  }
  for (const { runner, name, body = '' } of chosenScripts(manifest.scripts)) {
    if (runner === 'npm') {
      const manager = (await managerOf(survey, folder, NODE_MANAGERS)) ?? 'npm';
      // `bun test` is Bun's own runner and not the script.
      const isShort = ['start', 'test'].includes(name) && manager !== 'bun';
      commands.push(isShort ? `${manager} ${name}` : `${manager} run ${name}`);
    } else if (runner === 'python') {
      const manager = await managerOf(survey, folder, PYTHON_MANAGERS);
      if (manager && ENTRY_POINT.test(body)) commands.push(`${manager} run ${name}`);
    } else {
      commands.push(`${PREFIXES[runner]} ${name}`);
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

/** The nearest folder that declares a manager or holds a lock file decides, as in a workspace. */
async function managerOf(
  { files }: Survey,
  start: string,
  managers: Record<string, string>,
): Promise<string | undefined> {
  for (const folder of new Set([start, ...foldersAbove(start), ''])) {
    const manifest = await files.read(joinPath(folder, 'package.json'));
    const declared = manifest.kind === 'text' && /"packageManager"\s*:\s*"(\w+)@/.exec(manifest.text)?.[1];
    if (declared && Object.values(managers).includes(declared)) return declared;
    for (const [lockFile, manager] of Object.entries(managers)) {
      if (await files.kindOf(joinPath(folder, lockFile))) return manager;
    }
  }
  return undefined;
}
