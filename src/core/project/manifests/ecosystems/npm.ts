import { dependency, runtime, type Runtime, type Scope } from '../dependencies';
import {
  at,
  entriesAt,
  identityIn,
  listAt,
  parseJson,
  parseYaml,
  stringAt,
  type Table,
} from '../formats/data';
import type { Dependency } from '../manifest';
import { readUpwards, type Reader, type Source } from '../reader';
import { rangeOf } from '../versions';

const SECTIONS: Record<string, Scope> = {
  dependencies: 'main',
  optionalDependencies: 'main',
  peerDependencies: 'main',
  devDependencies: 'dev',
};
const ENGINES: Runtime[] = ['node', 'bun', 'deno', 'npm', 'pnpm', 'yarn'];

/** `@scope/name@^1.2` as its name and range. */
function splitSpecifier(specifier: string): [string, string | undefined] {
  const sign = specifier.indexOf('@', 1);
  return sign < 0 ? [specifier, undefined] : [specifier.slice(0, sign), specifier.slice(sign + 1)];
}

/** An alias stays listed, as the code imports that name, but the version belongs to the real package. */
function packagesOf(name: string, range: string | undefined, scope: Scope): Dependency[] {
  if (!range?.startsWith('npm:')) return [dependency('npm', name, rangeOf(range), scope)];
  const target = range.slice('npm:'.length);
  if (rangeOf(target) && !target.includes('@')) return [dependency('npm', name, rangeOf(target), scope)];
  const [real, realRange] = splitSpecifier(target);
  const aliased = dependency('npm', real, rangeOf(realRange), scope);
  return real === name ? [aliased] : [aliased, dependency('npm', name, undefined, scope)];
}

/** The tables that may hold `catalog` and `catalogs`: those of pnpm, Yarn and Bun. */
async function catalogueHolders(source: Source): Promise<unknown[]> {
  const [pnpm, yarn, bun] = await Promise.all([
    readUpwards(source, 'pnpm-workspace.yaml', parseYaml),
    readUpwards(source, '.yarnrc.yml', parseYaml),
    readUpwards(source, 'package.json', parseJson),
  ]);
  return [pnpm[0], yarn[0], ...bun.flatMap((data) => [data.workspaces, data])];
}

function catalogued(holders: unknown[], catalogue: string, name: string): string | undefined {
  const isDefault = catalogue === '' || catalogue === 'default';
  return holders
    .map(
      (holder) =>
        (isDefault ? stringAt(holder, 'catalog', name) : undefined) ??
        stringAt(holder, 'catalogs', catalogue || 'default', name),
    )
    .find((range) => range !== undefined);
}

function enginesOf(data: Table): Dependency[] {
  const [manager, managerVersion] = splitSpecifier(stringAt(data, 'packageManager') ?? '');
  const forDevelopment = ['runtime', 'packageManager'].flatMap((key) => listAt(data, 'devEngines', key));
  return ENGINES.flatMap((name) => {
    const ranges = [stringAt(data, 'engines', name), stringAt(data, 'volta', name)].filter(Boolean);
    // What follows `+` is a checksum.
    if (manager === name) ranges.push(managerVersion?.split('+')[0]);
    for (const engine of forDevelopment)
      if (at(engine, 'name') === name) ranges.push(stringAt(engine, 'version'));
    return ranges.map((range) => runtime(name, rangeOf(range)));
  });
}

export const packageJson: Reader = {
  file: /^package\.json$/,
  async read(source) {
    const data = parseJson(source.text);
    const holders = source.text.includes('"catalog:') ? await catalogueHolders(source) : [];
    const packages = Object.entries(SECTIONS).flatMap(([section, scope]) =>
      entriesAt(data, section).flatMap(([name, value]) => {
        const range = stringAt(value);
        const catalogue = /^catalog:(.*)$/.exec(range ?? '')?.[1];
        return packagesOf(
          name,
          catalogue === undefined ? range : catalogued(holders, catalogue, name),
          scope,
        );
      }),
    );
    return {
      ...identityIn(data),
      dependencies: [...packages, ...enginesOf(data)],
      scripts: entriesAt(data, 'scripts').map(([name, body]) => ({
        runner: 'npm',
        name,
        body: stringAt(body),
      })),
    };
  },
};
