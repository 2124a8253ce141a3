import { wordSet } from '../../base/grouping';
import { message } from '../../base/message';
import { baseName, folderOf } from '../../base/paths';
import { escapeRegExp } from '../../base/patterns';
import { remembering, rememberingFor } from '../../base/remembering';
import type { Block } from '../../markdown/document';
import { argumentParsersOf } from '../../project/argumentParsers';
import { endsIn } from '../../project/pathIndex';
import { findInSource } from '../../project/sourceSearch';
import { UNKNOWN, type Claim, type ClaimKind } from '../claim';
import { commandLinesOf, commandsIn, isShell, type Word } from '../reading/shell';

export interface ArgumentClaim extends Claim {
  program: string;
  /** Without a flag's dashes. */
  name: string;
  isFlag: boolean;
}

/** The program is the next word. */
const LAUNCHERS = wordSet('npx bunx uv uvx poetry pipenv run node tsx bun python python3 py');

/** The libraries add these by themselves. */
const BUILT_IN = wordSet('help version completion');

const ARGUMENT = /^(--(?:no-)?)?([a-z][a-z\d_-]+)(?:=|$)/;

function argumentsOf(words: Word[], block: Block): ArgumentClaim[] {
  const [program, ...rest] = words.slice(words.findIndex(({ text }) => !LAUNCHERS.has(text)));
  // What follows `--` is handed on to another program.
  const end = rest.findIndex(({ text }) => text === '--');
  return (end < 0 ? rest : rest.slice(0, end)).flatMap(({ text, start }, at) => {
    const [, dashes = '', name] = ARGUMENT.exec(text) ?? [];
    if (!program || !name || BUILT_IN.has(name) || (!dashes && (at > 0 || text !== name))) return [];
    const range = { start, end: start + dashes.length + name.length };
    return [{ program: program.text.replace(/^\.[\\/]/, ''), name, isFlag: dashes !== '', block, range }];
  });
}

const spellingsOf = ({ name, isFlag }: ArgumentClaim): string[] => [
  ...(isFlag ? [`--${name}`, `--no-${name}`] : [`"${name} `, `'${name} `]),
  ...['"', "'", '`'].map((quote) => quote + name + quote),
];

const argumentsIn = rememberingFor((block: Block): ArgumentClaim[] =>
  commandLinesOf(block)
    .flatMap(commandsIn)
    .flatMap((words) => argumentsOf(words, block)),
);

const HAS_SUBCOMMANDS = /add_parser\(|[aA]ddCommand\(|\.command\(/;

/** `kiln.cli:main` starts in `kiln/cli.py`, or in the folder `kiln/cli`. */
function isEntryPoint(path: string, body: string): boolean {
  const module = body.replace(/:.*/, '').replaceAll('.', '/');
  return endsIn(path, `${module}.py`) || (module.includes('/') && endsIn(folderOf(path), module));
}

interface Parsers {
  /** The code that may define the program's arguments. */
  parserOf: (program: string) => string | undefined;
  /** That code is the program's own file, or names the program. */
  isSurelyParsed: (program: string) => boolean;
}

/** One of the project's own programs takes this subcommand or flag. */
export const argumentKind: ClaimKind<ArgumentClaim, undefined, Parsers> = {
  rule: 'stale-command',
  extract: argumentsIn,
  nameOf: ({ name, isFlag }) => (isFlag ? `--${name}` : name),
  // A usage example is there to be run.
  isMeantDespite: (stance, { block }) => stance === 'example' && isShell(block),

  async gather({ project, tree }, claims) {
    const manifests = await project.manifests();
    const entryPoints = manifests.flatMap(({ scripts }) =>
      scripts.filter(({ runner }) => runner === 'python'),
    );
    const installed = new Set([...manifests, ...entryPoints].map(({ name = '' }) => baseName(name)));
    const hasOwn = claims.some(({ program }) => installed.has(program) || tree.hasFile(program));
    const parsers = hasOwn ? await argumentParsersOf(project) : new Map<string, string>();
    const all = [...parsers.values()].join('\n') || undefined;
    const startsInParser = (program: string): boolean =>
      entryPoints.some(
        ({ name, body = '' }) =>
          name === program && [...parsers.keys()].some((path) => isEntryPoint(path, body)),
      );
    return {
      parserOf: (program) => parsers.get(program) ?? (installed.has(program) ? all : undefined),
      isSurelyParsed: remembering(
        (program) =>
          parsers.has(program) ||
          startsInParser(program) ||
          new RegExp(`(?:prog ?= ?|Use: +|\\.name\\(|Command\\()["'\`]${escapeRegExp(program)}["'\` ]`).test(
            all ?? '',
          ),
      ),
    };
  },

  verify(claim, { parserOf, isSurelyParsed }) {
    const { program, name, isFlag, block } = claim;
    const parser = parserOf(program);
    if (parser === undefined) return UNKNOWN;
    const isSpelt = (each: ArgumentClaim): boolean => spellingsOf(each).some((text) => parser.includes(text));
    if (isSpelt(claim)) return { status: 'holds', evidence: undefined };
    // The parser that was found may be a helper script's, and a program without subcommands takes any word.
    const isRightParser =
      (isSurelyParsed(program) && (isFlag || HAS_SUBCOMMANDS.test(parser))) ||
      argumentsIn(block).some(
        (other) => other.program === program && other.isFlag === isFlag && isSpelt(other),
      );
    if (!isRightParser) return UNKNOWN;
    const why = message('{0} defines no "{1}".', program, isFlag ? `--${name}` : name);
    return { status: 'contradicted', evidence: undefined, why };
  },

  // The parser may take its names from a list in another file.
  async confirm(contradicted, { project }) {
    const spellings = contradicted.flatMap(({ claim }) =>
      spellingsOf(claim).filter((each) => !each.endsWith(' ')),
    );
    const inSource = await findInSource(project, spellings, 'name');
    const isInCode = (spelling: string): boolean =>
      ['code', 'unknown'].includes(inSource.get(spelling) ?? '');
    return contradicted.map(({ claim, verdict }) => (spellingsOf(claim).some(isInCode) ? UNKNOWN : verdict));
  },

  describe: () => [],
};
