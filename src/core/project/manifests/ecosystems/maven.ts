import { folderOf, resolvePath } from '../../../base/paths';
import { dependency, pinned, type Scope } from '../dependencies';
import { expand, layered, variablesFrom, type Variables } from '../formats/variables';
import { childrenOf, elementsAt, elementsNamed, parseXml, textAt, type XmlElement } from '../formats/xml';
import type { Dependency } from '../manifest';
import { readOther, type Reader, type Source } from '../reader';
import { intervalOf, javaVersion } from '../versions';

const JAVA_PROPERTIES = [
  'maven.compiler.release',
  'java.version',
  'maven.compiler.source',
  'maven.compiler.target',
];
const MOST_PARENTS = 8;

/** The POM, then those of its parents that are in the project. */
async function lineageOf(source: Source, pom: XmlElement): Promise<XmlElement[]> {
  const lineage = [pom];
  for (let path: string | undefined = source.path; lineage.length <= MOST_PARENTS;) {
    const [reference] = elementsAt(lineage.at(-1) ?? pom, 'parent');
    if (!reference || path === undefined) break;
    const relative = textAt(reference, 'relativePath') ?? '..';
    path = resolvePath(folderOf(path), relative.endsWith('.xml') ? relative : `${relative}/pom.xml`);
    const parent = await readOther(source, path, parseXml);
    if (!parent || textAt(parent, 'artifactId') !== textAt(reference, 'artifactId')) break;
    lineage.push(parent);
  }
  return lineage;
}

function propertiesOf(pom: XmlElement): Variables {
  const properties = elementsAt(pom, 'properties').flatMap(childrenOf);
  const variables = variablesFrom(properties.map(({ name, text }) => [name, text.trim()]));
  for (const key of ['groupId', 'version']) {
    variables.set(`project.${key}`, textAt(pom, key) ?? textAt(pom, 'parent', key));
    variables.set(`project.parent.${key}`, textAt(pom, 'parent', key));
  }
  return variables;
}

/** A profile declares things just as the POM itself does. */
const inAnyProfile = (pom: XmlElement, ...names: string[]): XmlElement[] =>
  [pom, ...elementsAt(pom, 'profiles', 'profile')].flatMap((part) => elementsAt(part, ...names));

const managedIn = (pom: XmlElement): XmlElement[] => [
  ...inAnyProfile(pom, 'dependencyManagement', 'dependencies', 'dependency'),
  ...inAnyProfile(pom, 'build', 'pluginManagement', 'plugins', 'plugin'),
];

export const pomXml: Reader = {
  file: /^pom\.xml$/,
  async read(source) {
    const pom = parseXml(source.text);
    const lineage = await lineageOf(source, pom);
    const properties = layered(lineage.map(propertiesOf));
    const resolve = (text: string | undefined): string | undefined =>
      text && expand(text, /\$\{([\w.-]+)\}/g, (name) => properties.get(name));
    const valueAt = (element: XmlElement, ...names: string[]): string | undefined =>
      resolve(textAt(element, ...names));
    const known = (key: string): string | undefined =>
      valueAt(pom, key)?.includes('${') ? undefined : valueAt(pom, key);
    const nameOf = (element: XmlElement): string =>
      `${valueAt(element, 'groupId') ?? 'org.apache.maven.plugins'}:${valueAt(element, 'artifactId') ?? ''}`;
    const managed = new Map(
      lineage
        .toReversed()
        .flatMap(managedIn)
        .map((element) => [nameOf(element), valueAt(element, 'version')]),
    );
    const artifact = (element: XmlElement, scope: Scope): Dependency => {
      const name = nameOf(element);
      return dependency('maven', name, intervalOf(valueAt(element, 'version') ?? managed.get(name)), scope);
    };
    const hasScope = (element: XmlElement, scope: string): boolean => textAt(element, 'scope') === scope;

    const plugins = inAnyProfile(pom, 'build', 'plugins', 'plugin');
    const java = [
      ...plugins
        .filter((plugin) => textAt(plugin, 'artifactId') === 'maven-compiler-plugin')
        .flatMap((plugin) => ['release', 'source'].map((key) => valueAt(plugin, 'configuration', key))),
      ...JAVA_PROPERTIES.map((name) => resolve(properties.get(name))),
    ];
    return {
      name: known('name') ?? known('artifactId'),
      description: known('description'),
      dependencies: [
        ...java.flatMap((version) => pinned('java', javaVersion(version))),
        ...pinned('kotlin', intervalOf(resolve(properties.get('kotlin.version')))),
        ...elementsAt(pom, 'parent').map((parent) => artifact(parent, 'main')),
        ...inAnyProfile(pom, 'dependencies', 'dependency').map((element) =>
          artifact(element, hasScope(element, 'test') ? 'dev' : 'main'),
        ),
        ...managedIn(pom).map((element) =>
          artifact(element, hasScope(element, 'import') ? 'main' : 'indirect'),
        ),
        ...plugins
          .flatMap((plugin) => [plugin, ...elementsNamed(plugin, 'dependency', 'path')])
          .filter((element) => textAt(element, 'artifactId'))
          .map((element) => artifact(element, 'dev')),
      ],
    };
  },
};
