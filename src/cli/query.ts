import { InvalidArgumentError, type Command } from 'commander';
import { findBanks } from '../core/bank/discovery';
import { message, UserError } from '../core/base/message';
import { SectionIndex, type Hit } from '../core/recall/query/query';
import { findProjectRoot, openProject } from '../node/project';
import { oneLine, say } from './output';

const DEFAULT_LIMIT = 10;

function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
}

export function register(program: Command): void {
  program
    .command('query <text...>')
    .description('find sections by tag, heading and body')
    .option('--limit <count>', 'the most sections to print', parseLimit, DEFAULT_LIMIT)
    .action(run);
}

function rowsOf({ file, line, headings, text, archived }: Hit): string[] {
  const place = `${file}:${line}  ${headings.join(' > ')}${archived ? '  (archived)' : ''}`;
  return [oneLine(place).trimEnd(), ...(text ? [`    ${text}`] : [])];
}

async function run(words: string[], { limit }: { limit: number }): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const banks = await findBanks(openProject(root));
  if (banks.length === 0)
    throw new UserError(message('There is no memory bank in {0}. "mb init" creates one.', root));
  const hits = new SectionIndex(banks).search(words.join(' '));
  if (hits.length === 0) return say('No section matches.');
  if (hits[0]?.partial) say('No section holds all the words. These hold some.');
  say(hits.slice(0, limit).flatMap(rowsOf).join('\n'));
  if (hits.length > limit) say(`${hits.length - limit} more. "--limit ${hits.length}" prints them all.`);
}
