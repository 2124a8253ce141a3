import { wordSet } from '../../base/grouping';
import type { Block } from '../../markdown/document';
import { linesOf, type Line } from './wording';

export interface Word {
  text: string;
  start: number;
}

const SHELL_LANGUAGES = wordSet('sh bash zsh fish shell console terminal powershell pwsh ps1 ps cmd bat');
const PLAIN_LANGUAGES = ['', 'text', 'txt', 'plain', 'plaintext'];

const WRAPPERS = wordSet('$ > % sudo time env exec cross-env');

export function isShell(block: Block): boolean {
  return block.kind === 'code' && SHELL_LANGUAGES.has(block.language ?? '');
}

export function isPlainCode(block: Block): boolean {
  return block.kind === 'code' && PLAIN_LANGUAGES.includes(block.language ?? '');
}

/** The simple commands of a line, without comments, prompts and variable settings. Quoted text is one word. */
export function commandsIn({ text, start }: Line): Word[][] {
  const commands: Word[][] = [[]];
  for (const found of text.matchAll(/&&|\|\||[;|]|(?:"[^"]*"|'[^']*'|[^\s;|&])+/g)) {
    const [word] = found;
    const command = commands.at(-1) ?? [];
    if (word.startsWith('#')) break;
    if (/^[&|;]/.test(word)) commands.push([]);
    else if (command.length > 0 || !(WRAPPERS.has(word) || /^\w+=/.test(word))) {
      command.push({ text: word, start: start + found.index });
    }
  }
  return commands.filter((command) => command.length > 0);
}

/** The lines of a shell or unmarked code block, or the code spans of any other block. */
export function commandLinesOf(block: Block): Line[] {
  if (block.kind === 'code') return isShell(block) || isPlainCode(block) ? linesOf(block) : [];
  return block.spans
    .filter(({ kind }) => kind === 'code')
    .map(({ start, end }) => ({
      text: block.text.slice(start - block.range.start, end - block.range.start),
      start,
    }));
}

export function isDiagram(block: Block): boolean {
  return (
    block.language === 'mermaid' ||
    (isPlainCode(block) && /[\u2190-\u21ff\u2500-\u25ff]|-->/.test(block.text))
  );
}
