import type { Bank } from '../../bank/bank';
import type { Templates } from '../../bank/templates/templates';
import { baseName } from '../../base/paths';
import { asMarkdownLine } from '../../base/quoting/markdownLine';
import { fillTemplate } from '../../base/template';
import type { Project } from '../../project/project';
import { commandLines } from './commands';
import { layoutLines, statusLines } from './folders';
import { purposeOf, readReadme } from './readme';
import { recentLines } from './recentWork';
import { stackLines } from './stack';
import { depthOf, surveyOf } from './survey';

const MAX_NAME_LENGTH = 50;
/** Package names that stand for no project in particular. */
const NAMELESS = /(?:^|\/)(?:root|parent|monorepo|workspace|source|app|my-app|project)$/;

/** The lines for each slot of the templates, the most important first. Any line can be left out. */
export type Facts = Record<string, string[]>;

export async function factsOf(project: Project, bank: Bank, templates: Templates): Promise<Facts> {
  const { workspace } = project;
  const survey = await surveyOf(project, bank, templates.phrases);
  const readme = await readReadme(survey, templates.readmes);
  const own = survey.manifests.filter(({ path }) => depthOf(path) === 0);
  const described = own.map(({ description = '' }) => purposeOf(description));
  const packageNames = own.map(({ name = '' }) => name).filter((name) => !NAMELESS.test(name));
  const names = [...packageNames, baseName(bank.home) || workspace.name].map(asMarkdownLine);
  const started = fillTemplate(templates.phrases.started, { date: workspace.today });
  const bullets = (lines: string[]): string[] => lines.map((line) => `- ${line}`);
  return {
    name: [readme.title, ...names]
      .flatMap((name) => (name && name.length <= MAX_NAME_LENGTH ? name : []))
      .slice(0, 1),
    purpose: [readme.purpose, ...described].find((sentences) => sentences.length > 0) ?? [],
    features: bullets(readme.features),
    layout: bullets(layoutLines(survey)),
    stack: bullets(stackLines(survey)),
    commands: bullets(await commandLines(survey)),
    recent: bullets(await recentLines(project, bank)),
    status: bullets([...statusLines(survey), started]),
  };
}
