import { dependency, pinned, runtime, type Scope } from '../dependencies';
import { cutLines, literalsIn, codeIn } from '../formats/code';
import { at, entriesAt, parseToml, stringAt, type Table } from '../formats/data';
import { parseSettings } from '../formats/settings';
import { expand, layered, variablesFrom, type Variables } from '../formats/variables';
import type { Dependency } from '../manifest';
import { readUpwards, type Reader, type Source } from '../reader';
import { atLeast, intervalOf, javaVersion } from '../versions';

const ASSIGNMENTS = [
  /^(?:(?:const )?va[lr] |def |String |(?:project\.)?ext\.)?(\w+)(?: ?: ?String)? ?= ?['"]([^'"]*)['"]$/,
  /^(?:ext\.|extra\.)?set\(['"]([\w.]+)['"], ?['"]([^'"]*)['"]\)/,
  /^ext(?:ra)?\[['"]([\w.]+)['"]\] ?= ?['"]([^'"]*)['"]$/,
  /^val (\w+) by extra\("([^"]*)"\)/,
];
const PROPERTY_CALL = /\$\{(?:\w+\.)?(?:property|findProperty|extra)[([]['"]([\w.]+)['"][)\]]\}/g;
const REFERENCE = /\$\{([\w.]+)\}|\$([a-z_]\w*(?:\.[a-z_]\w*)*)/gi;
const COORDINATES = /^([a-z][\w.-]*):([a-z][\w.-]*)(?::([^:@]*)(?:[:@].*)?)?$/i;
const NAMED_COORDINATES =
  /\bgroup ?[:=] ?['"]([\w.-]+)['"], ?name ?[:=] ?['"]([\w.-]+)['"](?:, ?version ?[:=] ?(?:['"]([^'"]*)|([\w.]+)))?/;
const PLUGIN =
  /(?:^|[{;] ?)(id|kotlin|apply plugin:|apply\(plugin ?=)[ (]{0,2}['"]([\w.-]+)['"]\)?(?:[ .]version[ (]{1,2}(?:['"]([^'"]*)|([\w.]+)))?/g;
const JAVA =
  /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|(?:source|target)Compatibility[ =(]{1,3})(?:JavaVersion\.VERSION_)?['"]?([\w.${}]+)/;
const CONFIGURATION =
  /^\w*(?:implementation|api|compile|compileOnly|runtimeOnly|runtime|processor|kapt|ksp|classpath|bom)\b/i;
/** `implementation(Libs.retrofit)`: a constant in build code that is not read. */
const COMPUTED = /^\w*(?:implementation|api)[ (](?!libs\b|projects?\b|compose\.)[\w]+[.[]/i;

const rowsIn = (text: string): string[] =>
  cutLines(codeIn(text, '//')).map((line) => line.trim().replace(/\s+/g, ' '));

function assignmentsIn(text: string): Variables {
  return variablesFrom(
    rowsIn(text)
      .flatMap((line) => line.split(/(?:^| )[{}](?: |$)|; ?/))
      .flatMap((line) =>
        ASSIGNMENTS.flatMap((pattern): [string, string][] => {
          const [, name, value] = pattern.exec(line) ?? [];
          return name && value ? [[name, value]] : [];
        }),
      ),
  );
}

async function variablesFor(source: Source): Promise<Variables> {
  const inherited = await Promise.all([
    readUpwards(source, 'build.gradle', assignmentsIn),
    readUpwards(source, 'build.gradle.kts', assignmentsIn),
    readUpwards(
      source,
      'gradle.properties',
      (text) => new Map(Object.entries(parseSettings(text)[''] ?? {})),
    ),
  ]);
  return layered([assignmentsIn(source.text), ...inherited.flat()]);
}

/** A plugin goes by the coordinates under which Gradle fetches it. Kotlin's give the language's version too. */
function plugin(id: string, written: string | undefined): Dependency[] {
  const version = intervalOf(written);
  return [
    dependency('maven', `${id}:${id}.gradle.plugin`, version, 'dev'),
    ...(/^org\.jetbrains\.kotlin\.(?:jvm|android|multiplatform|js)$/.test(id)
      ? [runtime('kotlin', version)]
      : []),
  ];
}

function library(name: string, written: string | undefined, scope: Scope): Dependency[] {
  const version = intervalOf(written);
  return [
    dependency('maven', name, version, scope),
    ...(name === 'org.jetbrains.kotlin:kotlin-gradle-plugin' ? [runtime('kotlin', version)] : []),
  ];
}

function declaredBy(row: string, resolve: (text: string) => string): Dependency[] {
  const versionOf = (literal?: string, variable?: string): string =>
    resolve(literal ?? `\${${variable ?? ''}}`);
  const plugins = [...row.matchAll(PLUGIN)].flatMap(([, verb, id = '', literal, variable]) =>
    plugin(verb === 'kotlin' ? `org.jetbrains.kotlin.${id}` : id, versionOf(literal, variable)),
  );
  if (plugins.length > 0 || /^(?:exclude|include|substitute)\b/.test(row)) return plugins;

  const { strings, rest } = literalsIn(row);
  const scope = /^(?:\w*test|debug|development|classpath)/i.test(rest) ? 'dev' : 'main';
  const named = NAMED_COORDINATES.exec(row);
  if (named) return library(`${named[1]}:${named[2]}`, versionOf(named[3], named[4]), scope);
  return strings.flatMap((text) => {
    const [, group, artifact, version] = COORDINATES.exec(resolve(text)) ?? [];
    // `app:assemble` is a task.
    const isLibrary = group && (group.includes('.') || CONFIGURATION.test(rest));
    return isLibrary ? library(`${group}:${artifact}`, version, scope) : [];
  });
}

export const gradleBuild: Reader = {
  file: /\.gradle(?:\.kts)?$/,
  async read(source) {
    const variables = await variablesFor(source);
    const resolve = (text: string): string =>
      expand(text, REFERENCE, (name) =>
        variables.get(name.replace(/^(?:(?:rootProject|project|ext)\.)+/, '')),
      );
    const rows = rowsIn(source.text).map((line) => line.replace(PROPERTY_CALL, '${$1}'));
    // Android compiles for an older Java than the one that it builds with.
    const isAndroid = rows.some((line) => line.includes('compileOptions'));
    const java = rows.flatMap((line) => {
      const written = JAVA.exec(line)?.[1]?.replace(/^1_/, '1.');
      const version = written ? javaVersion(variables.get(written) ?? resolve(written)) : undefined;
      return pinned('java', isAndroid ? atLeast(version) : version);
    });
    return {
      name: rows.map((line) => /^rootProject\.name ?= ?['"]([^'"$]+)['"]/.exec(line)?.[1]).find(Boolean),
      dependencies: [...java, ...rows.flatMap((line) => declaredBy(line, resolve))],
      hasUnlistedDependencies: rows.some((line) => COMPUTED.test(line)),
    };
  },
};

function cataloguedVersion(catalogue: Table, entry: unknown): string | undefined {
  const reference = stringAt(entry, 'version', 'ref');
  const version = reference ? at(catalogue, 'versions', reference) : at(entry, 'version');
  return (
    stringAt(version) ?? ['strictly', 'require', 'prefer'].map((key) => stringAt(version, key)).find(Boolean)
  );
}

export const versionCatalogue: Reader = {
  file: /\.versions\.toml$/,
  read({ text }) {
    const catalogue = parseToml(text);
    const libraries = entriesAt(catalogue, 'libraries').flatMap(([, entry]) => {
      const coordinates = stringAt(entry) ?? stringAt(entry, 'module');
      const [group, artifact, version] = coordinates?.split(':') ?? [
        stringAt(entry, 'group'),
        stringAt(entry, 'name'),
      ];
      return group && artifact
        ? library(`${group}:${artifact}`, version ?? cataloguedVersion(catalogue, entry), 'main')
        : [];
    });
    const plugins = entriesAt(catalogue, 'plugins').flatMap(([, entry]) => {
      const [id, version] = (stringAt(entry) ?? stringAt(entry, 'id') ?? '').split(':');
      return id ? plugin(id, version ?? cataloguedVersion(catalogue, entry)) : [];
    });
    return { dependencies: [...libraries, ...plugins] };
  },
};

export const gradleWrapper: Reader = {
  file: /^gradle-wrapper\.properties$/,
  read({ text }) {
    const url = stringAt(parseSettings(text), '', 'distributionUrl') ?? '';
    return {
      dependencies: [
        runtime('gradle', intervalOf(/gradle-(\d[\w.-]{0,30})-(?:bin|all)\.zip/.exec(url)?.[1])),
      ],
    };
  },
};
