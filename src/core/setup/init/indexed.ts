// The pages of the indexed layout, in the format of memory-bank-skill.
import routing from '../../../../templates/indexed/routing.md';
import { QUESTION_MARK } from '../../bank/questions';
import type { Templates } from '../../bank/templates/templates';
import { joinPath } from '../../base/paths';
import type { Files } from '../../base/ports';
import { fillTemplate } from '../../base/template';
import { blockStart } from '../../markdown/markers';
import { textOf, type Facts } from './fact';
import type { Page } from './pages';

const INDEXED_FOLDERS = ['requirements', 'design', 'learnings'] as const;

export const isIndexPage = (text: string): boolean => blockStart('machine').test(text);

/** `body` is what is the project's own; `routes` are rows beside the usual ones. */
export function indexPage(
  { phrases }: Templates,
  title: string,
  body: string[],
  routes: string[] = [],
): string {
  return `${[
    title,
    '<!-- MACHINE_BLOCK_START -->\n<!-- MEMORY_BANK_TEMPLATE:v7.1 -->',
    ...body,
    fillTemplate(routing, { routes: routes.map((row) => `${row}\n`).join('') }).trim(),
    '<!-- MACHINE_BLOCK_END -->',
    '<!-- USER_BLOCK_START -->',
    `## ${phrases.indexed.notes}`,
    phrases.indexed.notesHint,
    '<!-- USER_BLOCK_END -->',
  ].join('\n\n')}\n`;
}

export function newIndexPage(templates: Templates, { name = [], purpose = [] }: Facts): string {
  const { indexed } = templates.phrases;
  return indexPage(templates, `# ${[...name.map(({ text }) => text), 'Memory'].join(' ')}`, [
    '## Project Snapshot',
    textOf(purpose) || QUESTION_MARK + indexed.purpose,
    '## Current Focus',
    QUESTION_MARK + indexed.focus,
    '## Decision Highlights (Still Binding)',
    QUESTION_MARK + indexed.decisions,
  ]);
}

/** Each folder that the routes lead to gets its index, with a row for each page that is there. */
export async function missingIndexes(files: Files, dir: string, { phrases }: Templates): Promise<Page[]> {
  const pages: Page[] = [];
  for (const name of INDEXED_FOLDERS) {
    const folder = joinPath(dir, 'details', name);
    if (await files.kindOf(`${folder}/index.md`)) continue;
    const present = (await files.list(folder)).filter(
      (entry) => entry.kind === 'file' && entry.name.endsWith('.md'),
    );
    const rows = present
      .map((entry) => `| [${entry.name}](${entry.name.replaceAll(' ', '%20')}) | | | | |`)
      .sort();
    const head = `| Path | Title | Summary | ${name === 'learnings' ? 'Type' : 'Status'} | Date |\n| --- | --- | --- | --- | --- |`;
    pages.push({
      path: `${folder}/index.md`,
      text: `# ${phrases.indexed[name]}\n\n${[head, ...rows].join('\n')}\n`,
    });
  }
  return pages;
}
