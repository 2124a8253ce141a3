// An agent that has been told to read a page may still be refused by its own tools.
import ignore from 'ignore';
import { message, type Message } from '../base/message';
import { baseName, folderOf } from '../base/paths';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { putBlock, takeBlock } from '../changes/blockInFile';
import type { Draft } from '../changes/draft';
import type { Agent, IgnoreFile } from './agent';
import { withUserFiles } from './settings';

/** A page that an agent will not open, and the ignore file that says so. */
export interface Hiding {
  page: string;
  by: IgnoreFile;
}

/** The lines of a .gitignore in a subfolder, as they would be written in the root. */
function patternsFromRoot(path: string, text: string): string[] {
  const lines = text.split(/\r\n?|\n/).filter((line) => /^[^#\s]/.test(line));
  const folder = baseName(path) === '.gitignore' ? folderOf(path).replace(/[[\]*?]/g, '\\$&') : '';
  if (folder === '') return lines;
  return lines.map((line) => {
    const [, negation = '', slash = '', rest = ''] = /^(!?)(\/?)(.*)$/.exec(line) ?? [];
    return `${negation}/${folder}/${slash || /\/\S/.test(rest) ? '' : '**/'}${rest}`;
  });
}

/** The first of the pages that the agent's ignore files keep from it. */
export async function hidingAmong(
  pages: string[],
  agent: Agent,
  files: Files,
  user?: Files,
): Promise<Hiding | undefined> {
  const lists = (await agent.ignoreFiles?.(withUserFiles(files, user), pages)) ?? [];
  const matcher = ignore({ allowRelativePaths: true });
  for (const { path, patterns } of lists)
    for (const pattern of patterns ?? patternsFromRoot(path, (await textIn(files, path)) ?? ''))
      matcher.add({ pattern, mark: path });
  for (const page of pages) {
    const { ignored, rule } = matcher.test(page);
    const by = lists.find(({ path }) => path === rule?.mark);
    if (ignored && by) return { page, by };
  }
  return undefined;
}

export function explainHiding({ title }: Agent, { page, by }: Hiding): Message {
  const why = by.unsure
    ? message('Some versions of {0} will not open {1}, since {2} lists it.', title, page, by.path)
    : message('{0} will not open {1}, since {2} lists it.', title, page, by.path);
  return by.exceptionsIn
    ? message('{0} A line with "!" in {1} makes an exception.', why, by.exceptionsIn)
    : why;
}

/** For a file in the root that we have git ignore: an agent that obeys git too gets an exception. */
export async function keepReadable(draft: Draft, agents: Agent[], name: string): Promise<void> {
  for (const agent of agents) {
    const exceptions = (await hidingAmong([name], agent, draft))?.by.exceptionsIn;
    if (exceptions) await putBlock(draft, exceptions, `!/${name}`, { syntax: 'hash' });
  }
}

/** Takes back what `keepReadable` added, unless the file is still there. */
export async function dropExceptions(draft: Draft, agents: Agent[], name: string): Promise<void> {
  if (await draft.kindOf(name)) return;
  for (const agent of agents) {
    const lists = (await agent.ignoreFiles?.(withUserFiles(draft), [name])) ?? [];
    for (const path of new Set(lists.flatMap(({ exceptionsIn }) => exceptionsIn ?? [])))
      await takeBlock(draft, path, '');
  }
}
