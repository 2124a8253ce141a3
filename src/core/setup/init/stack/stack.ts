import { indexBy } from '../../../base/grouping';
import { code, isPlainName } from '../../../base/quoting/markdownLine';
import { fillTemplate } from '../../../base/template';
import { STORES, type Part } from '../../../project/technologies/parts';
import { LIMITS, type Citation } from '../../../verdicts/verdict';
import { citeDependency } from '../declarations';
import { evidenceForAll, type Fact } from '../fact';
import type { Survey } from '../survey';
import { componentsOf, type Component } from './components';
import { mainLanguages } from './languages';
import { shownByCode, type Shown } from './signs';
import { sampleOfSources } from './sources';

/** In the order of the lines. Each part has its own, so that many small libraries cannot crowd out a framework. */
const MOST_NAMES = { framework: 5, data: 6, tests: 4, version: 4, library: 7, service: 5, tool: 4 };
const MOST_STORES = 4;
const MOST_PACKAGES = 4;

interface Entry {
  text: string;
  evidence?: Citation[];
}

async function entryOf(survey: Survey, found: Component | Shown): Promise<Entry> {
  if ('evidence' in found) return { text: found.name, evidence: found.evidence };
  const { name, version, manifest, dependency } = found;
  const evidence = await citeDependency(survey, manifest, dependency, !!version);
  return { text: version ? `${name} ${version}` : name, evidence };
}

/** It ends where a verdict could hold no more citations. */
async function lineOf(survey: Survey, label: string, found: (Component | Shown)[]): Promise<Fact[]> {
  const entries: Entry[] = [];
  for (const each of found) {
    const entry = await entryOf(survey, each);
    const citations = evidenceForAll([...entries, entry].map(({ evidence }) => evidence ?? [])) ?? [];
    if (citations.length <= LIMITS.citations) entries.push(entry);
  }
  if (entries.length === 0) return [];
  const list = entries.map(({ text }) => text).join(survey.phrases.separator);
  const text = fillTemplate(survey.phrases.labelled, { path: label, list });
  return [{ text, evidence: evidenceForAll(entries.map(({ evidence }) => evidence)) }];
}

export async function stackLines(survey: Survey): Promise<Fact[]> {
  const { paths, phrases } = survey;
  const sources = await sampleOfSources(survey);
  const declared = componentsOf(survey, sources);
  const shown = await shownByCode(survey, sources);
  // A declaration has the version, and the code knows the part.
  const all = [
    ...declared.map((each) => ({
      ...each,
      part: shown.find(({ name }) => name === each.name)?.part ?? each.part,
    })),
    ...shown.filter(
      ({ name }, at) => ![...declared, ...shown.slice(0, at)].some((other) => other.name === name),
    ),
  ];
  const languages = mainLanguages(paths).join(phrases.separator);
  const lines: Fact[] = languages ? [{ text: fillTemplate(phrases.languages, { list: languages }) }] : [];

  for (const [part, most] of Object.entries(MOST_NAMES) as [keyof typeof MOST_NAMES, number][]) {
    const own = all.filter((each) => each.part === part);
    for (const [folder, found] of groupsOf(part, own)) {
      const label = phrases.stack[part];
      const placed = folder ? fillTemplate(phrases.inFolder, { label, path: code(`${folder}/`) }) : label;
      lines.push(...(await lineOf(survey, placed, found.slice(0, most))));
    }
  }
  return lines;
}

/** Frameworks are told by package, where several have their own. Stores come before the libraries that reach them. */
function groupsOf(part: Part, own: (Component | Shown)[]): [folder: string, (Component | Shown)[]][] {
  if (part === 'data') {
    const stores = STORES.flatMap((store) => own.filter(({ name }) => name === store));
    return [['', [...stores.slice(0, MOST_STORES), ...own.filter((each) => !stores.includes(each))]]];
  }
  const byPackage = indexBy(own, (each) => ('folder' in each && isPlainName(each.folder) ? each.folder : ''));
  return part === 'framework' && byPackage.size > 1 ? [...byPackage].slice(0, MOST_PACKAGES) : [['', own]];
}
