import { baseName } from '../../../base/paths';
import { runtime, RUNTIMES, type Runtime, type Scope } from '../dependencies';
import { cutLines } from '../formats/code';
import { entriesAt, listAt, parseJson, parseToml, stringAt, versionIn } from '../formats/data';
import type { Dependency } from '../manifest';
import type { Reader } from '../reader';
import { javaVersion, rangeOf } from '../versions';

const VERSION_FILES = new Map<string, Runtime>([
  ['.nvmrc', 'node'],
  ['.node-version', 'node'],
  ['.bun-version', 'bun'],
  ['.python-version', 'python'],
  ['.ruby-version', 'ruby'],
  ['.go-version', 'go'],
  ['.java-version', 'java'],
  ['.php-version', 'php'],
  ['.swift-version', 'swift'],
]);

/** What asdf and mise call each runtime. */
const RUNTIME_OF_TOOL = new Map<string, Runtime>([
  ...RUNTIMES.filter((name) => name !== 'unity').map((name) => [name, name] as const),
  ['nodejs', 'node'],
  ['golang', 'go'],
  ['dotnet-core', 'dotnet'],
]);

/** JDKs whose own version is that of Java, which is not so for older GraalVM. */
const JDK_VENDOR =
  /^(?:temurin|adoptopenjdk|openjdk(?:64)?|corretto|zulu|liberica|oracle|microsoft|sapmachine)-/;

/** A version as a version manager takes it. Aliases such as `lts/*` and other implementations are unknown. */
export function pin(name: Runtime, written: string | undefined, scope: Scope = 'main'): Dependency {
  if (name === 'java') {
    // Zulu and Corretto number their builds in their own way after the first number.
    const release = written?.replace(/^((?:zulu|corretto)-\d+)\..*/, '$1').replace(JDK_VENDOR, '');
    return runtime(name, javaVersion(release), scope);
  }
  return runtime(name, rangeOf(written?.replace(new RegExp(`^c?${name}[-@]`), '')), scope);
}

/** The words of each line that has any. */
function rowsOf(text: string): string[][] {
  return cutLines(text).flatMap((line) => {
    const words = line.split('#')[0]?.match(/\S+/g);
    return words ? [words] : [];
  });
}

function toolPins(tool: string, versions: (string | undefined)[]): Dependency[] {
  const name = RUNTIME_OF_TOOL.get(tool.replace(/^(?:core|npm):/, ''));
  return name ? versions.map((version) => pin(name, version)) : [];
}

export const versionFile: Reader = {
  file: new RegExp(`^\\.(?:${[...VERSION_FILES.keys()].map((name) => name.slice(1)).join('|')})$`),
  read({ path, text }) {
    const name = VERSION_FILES.get(baseName(path));
    return name && { dependencies: rowsOf(text).map((words) => pin(name, words.join(' '))) };
  },
};

export const toolVersions: Reader = {
  file: /^\.tool-versions$/,
  read: ({ text }) => ({
    dependencies: rowsOf(text).flatMap(([tool = '', ...versions]) => toolPins(tool, versions)),
  }),
};

export const miseToml: Reader = {
  file: /^\.?(?:mise|rtx)(?:\.[\w-]+)?\.toml$/,
  read: ({ text }) => ({
    dependencies: entriesAt(parseToml(text), 'tools').flatMap(([tool, value]) =>
      toolPins(tool, listAt(value).map(versionIn)),
    ),
  }),
};

export const rustToolchain: Reader = {
  file: /^rust-toolchain(?:\.toml)?$/,
  read({ text }) {
    const channel = /[=[]/.test(text) ? stringAt(parseToml(text), 'toolchain', 'channel') : text.trim();
    return { dependencies: [pin('rust', channel)] };
  },
};

export const runtimeTxt: Reader = {
  file: /^runtime\.txt$/,
  read({ text }) {
    const version = /^python-(\S+)/.exec(text.trim())?.[1];
    return version ? { dependencies: [pin('python', version)] } : undefined;
  },
};

export const flutterVersion: Reader = {
  file: /^\.fvmrc$/,
  read: ({ text }) => ({ dependencies: [pin('flutter', stringAt(parseJson(text), 'flutter'))] }),
};
