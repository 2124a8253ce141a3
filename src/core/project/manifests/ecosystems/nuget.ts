import { dependency, pinned, type Scope } from '../dependencies';
import { entriesAt, parseJson, stringAt } from '../formats/data';
import { expand, layered, variablesFrom, type Variables } from '../formats/variables';
import { childrenOf, elementsNamed, parseXml, textAt, type XmlElement } from '../formats/xml';
import type { Dependency } from '../manifest';
import { readUpwards, type Reader } from '../reader';
import { atLeast, intervalOf, rangeOf } from '../versions';

const SHARED_FILES = ['Directory.Build.props', 'Directory.Packages.props'];

/** MSBuild takes an item's details as attributes or as child elements, in any case. */
function detail(item: XmlElement, name: string): string | undefined {
  const attribute = Object.keys(item.attributes).find((key) => key.toLowerCase() === name.toLowerCase());
  return attribute === undefined ? textAt(item, name) : item.attributes[attribute];
}

function propertiesOf(project: XmlElement): Variables {
  const properties = elementsNamed(project, 'PropertyGroup').flatMap(childrenOf);
  return variablesFrom(properties.map(({ name, text }) => [name.toLowerCase(), text.trim()]));
}

/** `net8.0-windows`, `netcoreapp3.1`, `net472` or `v4.7.2`. .NET Standard names no runtime. */
function frameworkPin(moniker: string): Dependency[] {
  const dotted = /^(?:net|netcoreapp|v)(\d+(?:\.\d+)+)/.exec(moniker)?.[1];
  return pinned('dotnet', rangeOf(dotted ?? /^net([1-4]\d{1,2})$/.exec(moniker)?.[1]?.split('').join('.')));
}

function scopeOf(item: XmlElement): Scope {
  if (item.name === 'PackageVersion' || detail(item, 'Include') === undefined) return 'indirect';
  return detail(item, 'PrivateAssets')?.toLowerCase() === 'all' ? 'dev' : 'main';
}

export const msbuildProject: Reader = {
  file: /\.(?:cs|fs|vb)proj$|^Directory\.(?:Build|Packages)\.(?:props|targets)$/,
  async read(source) {
    const project = parseXml(source.text);
    const shared = (
      await Promise.all(SHARED_FILES.map((name) => readUpwards(source, name, parseXml)))
    ).flat();
    const properties = layered([project, ...shared].map(propertiesOf));
    const resolve = (text = ''): string =>
      expand(text, /\$\(([\w.-]+)\)/g, (name) => properties.get(name.toLowerCase()));
    const nameOf = (item: XmlElement): string => resolve(detail(item, 'Include') ?? detail(item, 'Update'));
    const central = layered(
      shared.map((file) =>
        variablesFrom(
          elementsNamed(file, 'PackageVersion').map((item) => [
            nameOf(item).toLowerCase(),
            detail(item, 'Version') ?? '',
          ]),
        ),
      ),
    );
    const packages = elementsNamed(
      project,
      'PackageReference',
      'GlobalPackageReference',
      'PackageVersion',
      'FrameworkReference',
    )
      .filter(nameOf)
      .map((item) => {
        const name = nameOf(item);
        const version =
          detail(item, 'VersionOverride') ?? detail(item, 'Version') ?? central.get(name.toLowerCase());
        return dependency('nuget', name, intervalOf(resolve(version)), scopeOf(item));
      });
    const sdks = [
      ...(project.attributes.Sdk?.split(';').map((sdk) => sdk.trim().split('/')) ?? []),
      ...elementsNamed(project, 'Sdk').map((sdk) => [detail(sdk, 'Name'), detail(sdk, 'Version')]),
    ].flatMap(([name, version]) => (name ? [dependency('nuget', name, intervalOf(version))] : []));
    const frameworks = elementsNamed(project, 'TargetFramework', 'TargetFrameworks', 'TargetFrameworkVersion')
      .flatMap(({ text }) => resolve(text).split(';'))
      .flatMap((moniker) => frameworkPin(moniker.trim()));
    const own = (key: string): string | undefined => {
      const value = resolve(textAt(project, 'PropertyGroup', key));
      return value === '' || value.includes('$(') ? undefined : value;
    };
    return {
      name: own('AssemblyName'),
      description: own('Description'),
      dependencies: [...frameworks, ...sdks, ...packages],
    };
  },
};

export const packagesConfig: Reader = {
  file: /^packages\.config$/,
  read: ({ text }) => ({
    dependencies: elementsNamed(parseXml(text), 'package').flatMap(
      ({ attributes: { id, version, developmentDependency } }) =>
        id
          ? [dependency('nuget', id, intervalOf(version), developmentDependency === 'true' ? 'dev' : 'main')]
          : [],
    ),
  }),
};

export const globalJson: Reader = {
  file: /^global\.json$/,
  read({ text }) {
    // Translations and other settings go by this name too.
    if (!/"(?:sdk|msbuild-sdks)"/.test(text)) return undefined;
    const data = parseJson(text);
    // The third number is the SDK's feature band, which the runtime does not share.
    const release = rangeOf(stringAt(data, 'sdk', 'version')?.split('.').slice(0, 2).join('.'));
    const rollsToNewer = /major/i.test(stringAt(data, 'sdk', 'rollForward') ?? '');
    return {
      dependencies: [
        ...pinned('dotnet', rollsToNewer ? atLeast(release) : release),
        ...entriesAt(data, 'msbuild-sdks').map(([name, version]) =>
          dependency('nuget', name, intervalOf(stringAt(version))),
        ),
      ],
    };
  },
};
