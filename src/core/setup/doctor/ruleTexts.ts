// The texts beside the bank that an agent follows: standards, skills, commands, subagents and specs.
import { pmbVersionOf } from '../../agents/pmb';
import { message, remedy } from '../../base/message';
import { positionAt } from '../../base/range';
import { textIn } from '../../base/textIn';
import type { TextFile } from '../../check/rule';
import { hiddenTextIn } from '../../check/rules/hiddenText';
import { isSilenced, silencesOf } from '../../check/suppression';
import type { Project } from '../../project/project';
import { isInstalled } from '../packs/inventory';
import { REQUIRED_STANDARDS, standardPath, STANDARDS_FOLDER } from '../packs/standards';
import { ailment, type Examination } from './examination';

const MOST_STANDARDS = 20;
const FOLLOWED =
  /^(?:standards|\.(?:claude|agents|cursor|cline|opencode)\/(?:skills|commands|agents))\/.*\.md$/;
const SPEC = /^docs\/(?:.*\/)?specs\/.*\.md$/;

async function pagesLike(project: Project, pattern: RegExp): Promise<TextFile[]> {
  const paths = (await project.tree()).files.filter((path) => pattern.test(path));
  return Promise.all(
    paths.map(async (path) => ({
      path,
      document: project.parsed(path, (await textIn(project.workspace.files, path)) ?? '').document,
    })),
  );
}

/** Undefined for a project that has never asked for standards. */
export async function missingStandards(project: Project): Promise<string[] | undefined> {
  const { files } = project.workspace;
  const paths = REQUIRED_STANDARDS.map(standardPath);
  const kinds = await Promise.all(paths.map((path) => files.kindOf(path)));
  const missing = paths.filter((_path, at) => !kinds[at]);
  const hasPack = await isInstalled(files, 'standards');
  return missing.length === 0 || hasPack || (await pmbVersionOf(files)) ? missing : undefined;
}

export const standards: Examination = {
  name: 'standards',
  async *run({ project }) {
    const missing = await missingStandards(project);
    const count = (await project.workspace.files.list(STANDARDS_FOLDER)).filter(({ name }) =>
      /^[^_].*\.md$/.test(name),
    ).length;
    for (const path of missing ?? [])
      yield ailment(
        'warning',
        message('This standard is missing.'),
        remedy({ job: 'addPack', advice: '"mb add standards" writes it.', pack: 'standards' }),
        path,
      );
    if (missing && count > MOST_STANDARDS)
      yield ailment(
        'info',
        message(
          'There are {0} standards. Above {1}, an agent has trouble finding the right one.',
          count,
          MOST_STANDARDS,
        ),
        message('Merge some, or delete those that nobody uses.'),
      );
  },
};

export const ruleFiles: Examination = {
  name: 'rule-files',
  async *run({ project }) {
    const remedy = message('Remove it, and see in git how it got there.');
    for (const file of await pagesLike(project, FOLLOWED))
      for (const { range, level, message: reason } of hiddenTextIn(file)) {
        const { line } = positionAt(file.document.lineStarts, range.start);
        if (!isSilenced(silencesOf(file.document), 'hidden-text', line))
          yield ailment(level === 'likely' ? 'info' : level, reason, remedy, file.path, line);
      }
  },
};

export const specs: Examination = {
  name: 'specs',
  async *run({ project }) {
    const remedy = message('Settle it before the work starts.');
    for (const { path, document } of await pagesLike(project, SPEC)) {
      const open = document.blocks.find(
        ({ kind, text }) => kind !== 'code' && /\b(?:TBD|TODO)\b/.test(text.replace(/`[^`]*`/g, '')),
      );
      if (open) yield ailment('info', message('This spec leaves something open.'), remedy, path, open.line);
    }
  },
};
