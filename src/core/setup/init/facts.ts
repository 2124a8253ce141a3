import type { Bank } from '../../bank/bank';
import type { Templates } from '../../bank/templates/templates';
import { baseName } from '../../base/paths';
import { asMarkdownLine } from '../../base/quoting/markdownLine';
import { fillTemplate } from '../../base/template';
import type { Project } from '../../project/project';
import { commandLines } from './commands';
import { entryPointLines } from './entryPoints';
import type { Fact, Facts } from './fact';
import { layoutLines, statusLines } from './folders';
import { recentLines } from './recentWork';
import { stackLines } from './stack/stack';
import { depthOf, surveyOf } from './survey';
import { guidesOf } from './written/guides';
import { withLinks } from './written/linking';
import { purposeOf, readReadme } from './written/readme';

const MAX_NAME_LENGTH = 50;
/** Package names that stand for no project in particular. */
const NAMELESS = /(?:^|\/)(?:root|parent|monorepo|workspace|source|app|my-app|project)$/;
const MODULE_ADDRESS = /^\w+\.\w+\/(?:[^/]+\/(?!v\d+$))*/;

const plain = (lines: string[]): Fact[] => lines.map((text) => ({ text }));
const copied = (lines: string[]): Fact[] => lines.map((text) => ({ text, isCopied: true }));
const bullets = (facts: Fact[]): Fact[] => facts.map((fact) => ({ ...fact, text: `- ${fact.text}` }));

export async function factsOf(project: Project, bank: Bank, templates: Templates): Promise<Facts> {
  const { workspace } = project;
  const survey = await surveyOf(project, bank, templates.phrases);
  const readme = await readReadme(survey, templates.readmes);
  const own = survey.manifests.filter(({ path }) => depthOf(path) === 0);
  const described = own.map(({ description = '' }) => purposeOf(description));
  const packageNames = own
    .map(({ name = '' }) => name.replace(MODULE_ADDRESS, ''))
    .filter((name) => !NAMELESS.test(name));
  const names = [...packageNames, baseName(bank.home) || workspace.name].map(asMarkdownLine);
  // With today's date, two branches that add the same page would conflict.
  const [last] = (await project.history())?.commits ?? [];
  const started = last
    ? fillTemplate(templates.phrases.startedAfter, { date: last.date })
    : fillTemplate(templates.phrases.started, { date: workspace.today });
  const facts = {
    name: plain(
      [readme.title, ...names]
        .flatMap((name) => (name && name.length <= MAX_NAME_LENGTH ? name : []))
        .slice(0, 1),
    ),
    purpose: copied(
      [readme.purpose, ...described, readme.tagline].find((sentences) => sentences.length > 0) ?? [],
    ),
    users: copied(readme.users),
    features: bullets(copied(readme.features)),
    architecture: copied(readme.architecture),
    layout: bullets(plain(layoutLines(survey))),
    entries: bullets(await entryPointLines(survey)),
    stack: bullets(await stackLines(survey)),
    setup: bullets(copied(readme.prerequisites)),
    commands: bullets(await commandLines(survey)),
    recent: bullets(plain(await recentLines(project, bank))),
    status: bullets(plain([...statusLines(survey), started])),
  };
  return withLinks(facts, await guidesOf(project, survey, readme.path), bank, templates.phrases);
}
