import { indexBy } from '../../base/grouping';
import { baseName, extensionOf, folderOf, joinPath, resolvePath, withoutExtension } from '../../base/paths';
import { escapeRegExp } from '../../base/patterns';
import { code, isPlainName } from '../../base/quoting/markdownLine';
import { fillTemplate } from '../../base/template';
import { entriesAt, parseJson, stringAt } from '../../project/manifests/formats/data';
import type { Manifest } from '../../project/manifests/manifest';
import type { Citation } from '../../verdicts/verdict';
import { citeMatch, citeScript } from './declarations';
import { evidenceForAll, type Fact } from './fact';
import { isSource } from './stack/languages';
import { isTest, readSources, type SourceFile } from './stack/sources';
import { depthOf, isSample, type Survey } from './survey';

interface EntryPoint {
  path: string;
  /** The command that it is installed as. */
  command?: string;
  /** Other code imports it, so the programs come before it. */
  isImported?: boolean;
  /** Absent where only a habit makes it one. */
  evidence?: Citation[];
}

const MOST_ENTRY_POINTS = 5;
const MOST_IN_A_FOLDER = 2;
const MOST_FILES_READ = 60;
const MOST_PACKAGES = 20;
const SIDE_FOLDER = /(?:^|\/)(?:docs?|scripts?|tools?|hack|perf|poc|migrations|archive|backups?|build)\//i;

/** A file whose name and line show that a program starts there. */
const PROGRAMS: [file: RegExp, line: RegExp][] = [
  [/(?:^|\/)(?:main|cmd\/[^/]+(?:\/[^/]+)?)\.go$/, /^func main\(\)/m],
  [/(?:^|\/)src\/(?:main|bin\/[^/]+)\.rs$/, /\bfn main\(\)/],
  [/(?:Application|App|Main|Server|Launcher)\.(?:java|kt|scala)$/, /\bvoid main\(|^(?:suspend )?fun main\(/m],
  [/MainActivity\.(?:java|kt)$/, /\bclass MainActivity\b/],
  [/(?:^|\/)Program\.[cf]s$/, /\bMain\(|\.Create\w*Builder\(|\bEntryPoint\b/],
  [/(?:App|AppDelegate)\.swift$/, /@(?:main|UIApplicationMain)\s+(?:final )?(?:struct|class) \w+/],
  [/(?:^|\/)(?:lib\/main|bin\/[^/]+)\.dart$/, /\bmain\(.*\)/],
  [/(?:^|\/)main\.(?:c|cc|cpp|zig)$/, /\b(?:int|fn) main\(/],
  [/(?:^|\/)main\.lua$/, /^function love\.load\b/m],
  [
    /(?:^|\/)(?:__main__|main|app|manage|server|run|cli|bot|wsgi|asgi)\.py$/,
    /^if __name__ == .__main__.|^app(?:lication)? = \w+\(/m,
  ],
  [
    /(?:^|\/)(?:main|index|server|app)\.[cm]?[jt]sx?$/,
    /\b(?:createRoot|createApp|bootstrapApplication|registerRootComponent|NestFactory\.create|ReactDOM\.render|Deno\.serve|(?:app|server)\.listen)\(/,
  ],
  [/(?:^|\/)config\.ru$/, /^run \S+/m],
];

/** Where frameworks and libraries start by habit. They serve a package that shows no other. */
const HABITS = [
  /^(?:src\/)?(?:app\/(?:\[\w+\]\/)?(?:layout|_layout|root)|pages\/_app|routes\/\+layout|app)\.(?:jsx?|tsx|vue|svelte)$/,
  /^(?:src\/)?(?:main|index|server|app|mod)\.(?:[cm]?[jt]sx?|py)$/,
  /^(?:src\/lib\.rs|(?:public\/)?index\.php|Program\.cs|Sources\/[^/]+\/main\.swift|(?:exe|lib)\/[^/]+\.(?:rb|dart))$/,
  /^(?:src\/)?[^/]+\/__(?:main|init)__\.py$/,
  /^index\.html$/,
];

const BUILT = /^(?:dist|build|out|lib)\/(?:(?:src|esm|cjs)\/)?/;
const STARTS_A_FILE =
  /\b(?:node|nodemon|tsx|ts-node(?:-dev)?|bun)\s(?:[^&|;]*?\s)??([\w./-]+\.[cm]?[jt]s)(?:\s|$)/;
const SCRIPT_ENDINGS = ['ts', 'tsx', 'mts', 'js', 'jsx', 'mjs', 'cjs'];

/** A manifest often names what the build makes of the file. Its source has the same name in `src/`. */
function scriptEntry(
  survey: Survey,
  { path, text }: SourceFile,
  key: string,
  target: string,
): EntryPoint | undefined {
  const folder = folderOf(path);
  const own = resolvePath('', target) ?? '';
  const stem = withoutExtension(own).replace(BUILT, 'src/');
  const written = [...(BUILT.test(own) ? SCRIPT_ENDINGS.map((ending) => `${stem}.${ending}`) : []), own]
    .map((each) => joinPath(folder, each))
    .find((each) => (isSource(each) || extensionOf(each) === '') && survey.paths.includes(each));
  const citation = citeMatch(
    joinPath(survey.home, path),
    text,
    new RegExp(`"${escapeRegExp(key)}"\\s*:[^\\n]*?${escapeRegExp(target)}`),
  );
  return written === undefined ? undefined : { path: written, evidence: citation && [citation] };
}

function namedByPackage(survey: Survey, file: SourceFile): EntryPoint[] {
  const data = parseJson(file.text);
  const startedBy = (script: string): string | undefined =>
    STARTS_A_FILE.exec(stringAt(data, 'scripts', script) ?? '')?.[1];
  const named = (key: string, target: string | undefined, traits: Partial<EntryPoint> = {}): EntryPoint[] => {
    const entry = target ? scriptEntry(survey, file, key, target) : undefined;
    return entry ? [{ ...entry, ...traits }] : [];
  };
  return [
    ...entriesAt(data, 'bin').flatMap(([command, target]) => named(command, stringAt(target), { command })),
    ...named('bin', stringAt(data, 'bin')),
    ...['start', 'dev'].flatMap((script) => named(script, startedBy(script))),
    ...named('main', stringAt(data, 'main'), { isImported: true }),
    ...named('.', stringAt(data, 'exports', '.'), { isImported: true }),
  ];
}

/** Godot may name a scene by the id in its first line. */
async function sceneWith(survey: Survey, id: string): Promise<string | undefined> {
  const scenes = survey.paths
    .filter((path) => path.endsWith('.tscn'))
    .sort((a, b) => depthOf(a) - depthOf(b));
  const read = await readSources(survey, scenes.slice(0, MOST_FILES_READ));
  return read.find(({ text }) => text.split('\n', 1)[0]?.includes(`"${id}"`))?.path;
}

/** The module of a web page, or the main scene of a game. */
async function namedByLine(survey: Survey, { path, text }: SourceFile): Promise<EntryPoint[]> {
  const line =
    /<script[^<>]{0,80}\ssrc="\.?\/?(src\/[\w./-]+)"|^run\/main_scene="(?:res:\/\/([^"\n]+)|(uid:[^"\n]+))"/m;
  const [, script, scene, id] = line.exec(text) ?? [];
  const target = id ? await sceneWith(survey, id) : joinPath(folderOf(path), script ?? scene ?? '');
  const citation = citeMatch(joinPath(survey.home, path), text, line);
  return citation && target && survey.paths.includes(target) ? [{ path: target, evidence: [citation] }] : [];
}

async function namedByPython(survey: Survey, manifest: Manifest): Promise<EntryPoint[]> {
  const entries: EntryPoint[] = [];
  for (const { runner, name, body = '' } of manifest.scripts) {
    const module = runner === 'python' && /^([\w.]+):[\w.]+$/.exec(body)?.[1]?.replaceAll('.', '/');
    if (!module || entries.length === MOST_ENTRY_POINTS) continue;
    const path = ['', 'src']
      .flatMap((root) =>
        ['.py', '/__init__.py'].map((end) => joinPath(folderOf(manifest.path), root, module + end)),
      )
      .find((each) => survey.paths.includes(each));
    if (path) entries.push({ path, command: name, evidence: await citeScript(survey, manifest, name) });
  }
  return entries;
}

async function declared(survey: Survey, isOwn: (path: string) => boolean): Promise<EntryPoint[]> {
  const manifests = survey.manifests.filter(({ path }) => isOwn(path)).slice(0, MOST_PACKAGES);
  const packages = manifests.map(({ path }) => path).filter((path) => baseName(path) === 'package.json');
  const pointers = survey.paths.filter(
    (path) => /(?:^|\/)(?:index\.html|project\.godot)$/.test(path) && isOwn(path),
  );
  const entries = (await readSources(survey, packages)).flatMap((file) => namedByPackage(survey, file));
  for (const file of await readSources(survey, pointers.slice(0, MOST_PACKAGES)))
    entries.push(...(await namedByLine(survey, file)));
  for (const manifest of manifests) entries.push(...(await namedByPython(survey, manifest)));
  return entries;
}

async function programs(survey: Survey, paths: string[]): Promise<EntryPoint[]> {
  const candidates = paths
    .filter((path) => PROGRAMS.some(([file]) => file.test(path)))
    .sort((a, b) => depthOf(a) - depthOf(b));
  return (await readSources(survey, candidates.slice(0, MOST_FILES_READ))).flatMap(({ path, text }) => {
    const line = PROGRAMS.find(([file]) => file.test(path))?.[1];
    const citation = line && citeMatch(joinPath(survey.home, path), text, line);
    return citation ? [{ path, evidence: [citation] }] : [];
  });
}

function byHabit({ manifests }: Survey, paths: string[], found: EntryPoint[]): EntryPoint[] {
  const folders = [...new Set(['', ...manifests.map(({ path }) => folderOf(path))])].slice(0, MOST_PACKAGES);
  return folders.flatMap((folder) => {
    const prefix = folder && `${folder}/`;
    if (found.some(({ path }) => path.startsWith(prefix))) return [];
    const inside = paths.filter((path) => path.startsWith(prefix));
    const [path] = HABITS.flatMap(
      (habit) => inside.find((each) => habit.test(each.slice(prefix.length))) ?? [],
    );
    return path ? [{ path }] : [];
  });
}

/** Those that a manifest names, then the programs, then what is usual. */
export async function entryPointLines(survey: Survey): Promise<Fact[]> {
  const isOwn = (path: string): boolean =>
    !isSample(path) && !isTest(path) && !SIDE_FOLDER.test(path) && isPlainName(path);
  const paths = survey.paths.filter(isOwn);
  const shown = [...(await declared(survey, isOwn)), ...(await programs(survey, paths))];
  const all = [...shown, ...byHabit(survey, paths, shown)].sort(
    (a, b) => Number(!!a.isImported) - Number(!!b.isImported),
  );
  const distinct = all.filter(
    ({ path }, at) => isPlainName(path) && all.findIndex((other) => other.path === path) === at,
  );
  return [...indexBy(distinct, ({ path }) => folderOf(path)).values()]
    .flatMap((neighbours) => neighbours.slice(0, MOST_IN_A_FOLDER))
    .slice(0, MOST_ENTRY_POINTS)
    .map(({ path, command, evidence }) => ({
      text:
        command && isPlainName(command)
          ? fillTemplate(survey.phrases.installedAs, { path: code(path), command: code(command) })
          : code(path),
      evidence: evidenceForAll([evidence, [{ path: joinPath(survey.home, path) }]]),
    }));
}
