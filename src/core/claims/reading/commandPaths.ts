import { wordSet } from '../../base/grouping';
import type { Block } from '../../markdown/document';
import { pathWord, type PathClaim } from './pathWords';
import type { Word } from './shell';

const LAUNCHERS = wordSet('npx bunx uv poetry pipenv run');

/** Their first operand is a file that must be there. */
const READERS =
  wordSet(`node tsx ts-node bun deno python python3 py ruby php perl lua bash sh zsh pwsh powershell
  source streamlit pytest cp`);

/** Options whose value is such a file. */
const INPUT_OPTIONS = wordSet('-r -f --file --requirement --config --project -File');

/** What these name need not exist. */
const MAKERS = wordSet('rm del rmdir mkdir touch mv git echo tee curl wget zip tar tail');

/** `argument` marks the other operands, which are as often outputs or made up. */
export function pathsOfCommand(words: Word[], block: Block): PathClaim[] {
  const start = words.findIndex(({ text }) => !LAUNCHERS.has(text));
  const [program, ...rest] = words.slice(Math.max(0, start));
  if (!program || MAKERS.has(program.text)) return [];
  const first = rest.find(({ text }) => !text.startsWith('-') && text !== 'run');
  const isRead = (word: Word, previous?: Word): boolean =>
    (word === first && READERS.has(program.text)) || INPUT_OPTIONS.has(previous?.text ?? '');
  const operands = rest.flatMap((word, at) => {
    const previous = rest[at - 1];
    if (isRead(word, previous)) return pathWord(word.text, word.start, block, 'command') ?? [];
    const isOutput = program.text === 'cp' || /^(?:\d?>|-o$|--out)/.test(previous?.text ?? '');
    return isOutput || !block.language ? [] : (pathWord(word.text, word.start, block, 'argument') ?? []);
  });
  const script =
    /^\.[\\/]|^[\w./-]+\.(?:sh|ps1|bat)$/.test(program.text) &&
    pathWord(program.text, program.start, block, 'command');
  return [...(script ? [script] : []), ...operands].filter(
    ({ shape, source }) => shape === 'file' || source === 'argument',
  );
}
