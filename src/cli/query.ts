import { InvalidArgumentError, type Command } from 'commander';
import { noBankError } from '../core/bank/absence';
import { message } from '../core/base/message';
import { checkProject } from '../core/check/check';
import { SectionIndex, type Hit } from '../core/recall/query/query';
import { findProjectRoot, reopenProject } from '../node/project';
import { oneLine, say } from './output';

const DEFAULT_LIMIT = 10;

function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
}

export function register(program: Command): void {
  program
    .command('query <text...>')
    .description('find sections by some words or a question')
    .option('--limit <count>', 'the most sections to print', parseLimit, DEFAULT_LIMIT)
    .action(run);
}

/** The line is there to be pasted into a shell, which must run nothing of a file's name. */
const asArgument = (address: string): string =>
  /^[\p{L}\p{M}\p{N}._][\p{L}\p{M}\p{N}./#:_-]*$/u.test(address)
    ? address
    : `'${address.replaceAll("'", ' ')}'`;

function rowsOf({ file, line, address, headings, text, archived }: Hit): string[] {
  const place = `${file}:${line}  ${headings.join(' > ')}${archived ? '  (archived)' : ''}`;
  return [oneLine(place).trimEnd(), ...(text ? [`    ${text}`] : []), `    mb show ${asArgument(address)}`];
}

async function run(words: string[], { limit }: { limit: number }): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const project = reopenProject(root);
  const report = await checkProject(project);
  if (report.banks.length === 0)
    throw await noBankError(project, message('There is no memory bank in {0}. "mb init" creates one.', root));
  const hits = new SectionIndex(report.banks, report).search(words.join(' '));
  if (hits.length === 0) return say('No section matches.');
  if (hits.every(({ partial }) => partial)) say('No section holds all the words. These hold some.');
  say(hits.slice(0, limit).flatMap(rowsOf).join('\n'));
  if (hits.length > limit) say(`${hits.length - limit} more. "--limit ${hits.length}" prints them all.`);
}
