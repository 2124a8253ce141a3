// The scripts and tasks that a block tells its reader to run.
import { wordSet } from '../../base/grouping';
import { rememberingFor } from '../../base/remembering';
import type { Block } from '../../markdown/document';
import type { Runner } from '../../project/manifests/manifest';
import type { Claim } from '../claim';
import { commandLinesOf, commandsIn, isPlainCode, type Word } from './shell';
import { linesOf, proseOf } from './wording';
import { scopeOf } from './workspaceScope';

export interface CommandClaim extends Claim {
  runner: Runner;
  script: string;
  /** The words that run it, such as `pnpm run`. */
  call: string;
  /** The same words could also run an installed program, as `pnpm tsc` does. */
  mayBeProgram: boolean;
  /** The one package of a workspace that it is run in, by name or folder. */
  scope?: string;
}

interface Tool {
  runner: Runner;
  /** Subcommands that take a script's name. */
  run: string[];
  /** Which scripts it runs without such a subcommand; all but its own subcommands if not listed. */
  bare?: string[];
  /** Its own subcommands. */
  own?: Set<string>;
  /** When no script has the name, it runs an installed program or plugin of that name: always, or when called bare. */
  runsPrograms?: true | 'bare';
}

const PACKAGE_COMMANDS =
  wordSet(`add audit bin cache ci config create dedupe deploy dlx doctor env exec fetch global
  help i import info init install licenses link list login ls node outdated pack patch plugin pm prune publish rebuild
  remove rm root server set setup store uninstall unlink up update upgrade version why workspace workspaces x`);

const COMPOSER_COMMANDS =
  wordSet(`archive audit bump check-platform-reqs clear-cache clearcache config create-project
  depends diagnose dump-autoload dumpautoload exec fund global help i init install licenses list outdated reinstall
  remove require search self-update selfupdate show status suggests u update upgrade validate why why-not`);

const TOOLS: Record<string, Tool> = {
  npm: { runner: 'npm', run: ['run', 'run-script'], bare: ['start', 'test'] },
  pnpm: { runner: 'npm', run: ['run'], own: PACKAGE_COMMANDS, runsPrograms: true },
  yarn: { runner: 'npm', run: ['run'], own: PACKAGE_COMMANDS, runsPrograms: true },
  bun: {
    runner: 'npm',
    run: ['run'],
    own: new Set([...PACKAGE_COMMANDS, 'test', 'build', 'repl']),
    runsPrograms: true,
  },
  deno: { runner: 'deno', run: ['task'], bare: [] },
  composer: { runner: 'composer', run: ['run', 'run-script'], own: COMPOSER_COMMANDS, runsPrograms: 'bare' },
  make: { runner: 'make', run: [] },
  just: { runner: 'just', run: [] },
  task: { runner: 'task', run: [] },
  poetry: { runner: 'python', run: ['run'], bare: [], runsPrograms: true },
  uv: { runner: 'python', run: ['run'], bare: [], runsPrograms: true },
  pdm: { runner: 'python', run: ['run'], bare: [], runsPrograms: true },
  pipenv: { runner: 'python', run: ['run'], bare: [], runsPrograms: true },
};

/** Options whose value is the next word. */
const VALUE_OPTIONS = wordSet(
  '--filter -F --prefix --cwd -C --dir --directory --working-dir -d --workspace -w -j -f --file --extra --group --with',
);

const SCRIPT_NAME = /^[a-z][\w:-]*\w$/i;

/** The kind of script that may follow these words, such as `pnpm run` or `make`. */
export function runnerAfter(program: string, subcommand?: string): Runner | undefined {
  const tool = Object.hasOwn(TOOLS, program) ? TOOLS[program] : undefined;
  return (subcommand === undefined ? !tool?.bare : tool?.run.includes(subcommand)) ? tool?.runner : undefined;
}

function commandOf(words: Word[], block: Block, earlier?: Word[]): CommandClaim[] {
  const [program, ...rest] = words;
  if (!program || rest.some(({ text }) => text === '--if-present')) return [];
  const claimOf = (
    script: Word,
    details: Pick<CommandClaim, 'runner' | 'call' | 'mayBeProgram'>,
  ): CommandClaim[] =>
    SCRIPT_NAME.test(script.text)
      ? [
          {
            ...details,
            script: script.text,
            scope: scopeOf(words, script, earlier),
            block,
            range: { start: program.start, end: script.start + script.text.length },
          },
        ]
      : [];
  const tool = Object.hasOwn(TOOLS, program.text) ? TOOLS[program.text] : undefined;
  // Any other program may be one that a Python project installs.
  if (!tool)
    return rest.length > 0 || block.kind === 'code'
      ? claimOf(program, { runner: 'python', call: '', mayBeProgram: true })
      : [];

  // pnpm's `-w` stands for the root, and takes no value.
  const takesValue = (option = ''): boolean =>
    VALUE_OPTIONS.has(option) && `${program.text} ${option}` !== 'pnpm -w';
  const operands = rest.filter(({ text }, at) => !/^-|=/.test(text) && !takesValue(rest[at - 1]?.text));
  const [first, second] = operands[0]?.text === 'workspace' ? operands.slice(2) : operands;
  if (!first) return [];
  const { runner, runsPrograms } = tool;
  const mayBeProgram = runsPrograms === true || (runsPrograms === 'bare' && !tool.run.includes(first.text));
  if (tool.run.includes(first.text)) {
    return second ? claimOf(second, { runner, call: `${program.text} ${first.text}`, mayBeProgram }) : [];
  }
  const isScript = tool.bare ? tool.bare.includes(first.text) : !tool.own?.has(first.text);
  // In an unmarked block, "make sure it runs" is a sentence.
  const isSentence = tool.run.length === 0 && isPlainCode(block) && operands.length > 1;
  return isScript && !isSentence ? claimOf(first, { runner, call: program.text, mayBeProgram }) : [];
}

/** Outside code, only the forms that cannot be a sentence. */
const IN_PROSE = /\b(?:(?:npm|pnpm|yarn|bun) run|deno task) [a-z][\w:-]*\w(?![\w.]*[./]\w)/g;

/** The entries of a pasted `"scripts"` object. */
function pastedScripts(block: Block): CommandClaim[] {
  const scripts = /"scripts"\s*:\s*\{(?:\s*"[^"\r\n]*"\s*:\s*"(?:[^"\\\r\n]|\\.)*",?)+/.exec(
    block.text.slice(0, 20_000),
  );
  return [...(scripts?.[0].matchAll(/^\s*"([\w:-]+)"\s*:\s*"/gm) ?? [])].map(
    ({ 0: entry, 1: script = '', index }) => {
      const start = block.range.start + (scripts?.index ?? 0) + index + entry.indexOf(script);
      return {
        runner: 'npm',
        script,
        call: '',
        mayBeProgram: false,
        block,
        range: { start, end: start + script.length },
      };
    },
  );
}

const readCommands = rememberingFor((block: Block): CommandClaim[] => {
  if (block.language?.startsWith('json')) return pastedScripts(block);
  const inProse = (block.kind === 'code' ? [] : linesOf(block, proseOf(block))).flatMap(({ text, start }) =>
    [...text.matchAll(IN_PROSE)].map((found) => ({ text: found[0], start: start + found.index })),
  );
  return [...commandLinesOf(block), ...inProse]
    .map(commandsIn)
    .flatMap((commands) => commands.flatMap((words, at) => commandOf(words, block, commands[at - 1])));
});

export function commandsOf(block: Block): CommandClaim[] {
  const mayHaveAny = block.kind === 'code' || block.spans.length > 0 || /run|task/.test(block.text);
  return block.kind !== 'html' && mayHaveAny ? readCommands(block) : [];
}
