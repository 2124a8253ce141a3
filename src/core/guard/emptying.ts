// The ways in which a shell command leaves a file without text.
import { wordSet } from '../base/grouping';
import { operandsOf } from './dangers';
import type { Invocation } from './invocations';
import { filtered, pathsIn, routeOf, targetsOf, valuesOf, type Selection } from './selections';
import { placeNamed, type Surroundings } from './surroundings';

const SILENT = wordSet(': true false $null');
const PRINTERS = wordSet('echo echo. printf write-output');
/** They read a file only once the shell has emptied it for their output. */
const FILTERS = wordSet(
  'cat sed awk grep egrep rg sort uniq head tail tr cut perl jq fmt fold iconv prettier',
);
const NOTHING = /^(?:\/dev\/null|nul|\$null)$/i;

const isBlank = (word: string): boolean => /^(?:\s|\\n|%s|\$null)*$/.test(word);

function printsNothing({ name, args, input, inputFiles, piped }: Invocation): boolean {
  if (name === '' || SILENT.has(name)) return true;
  // A list item starts with a dash too.
  if (PRINTERS.has(name)) return args.every((word) => isBlank(word) || /^-(?:-|[a-z]+)$/i.test(word));
  const read = [...operandsOf(args), ...inputFiles];
  return (
    ['cat', 'type'].includes(name) &&
    input === '' &&
    piped.length === 0 &&
    read.length > 0 &&
    read.every((word) => NOTHING.test(word))
  );
}

const has = ({ args }: Invocation, pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));

/** What it is to write, by a pipe, a redirect or a value, is nothing. */
function writesNothing(call: Invocation): boolean {
  const { name, args, piped, inputFiles } = call;
  const values = name === 'tee' ? [] : [...valuesOf(args, /^-value$/i), ...operandsOf(args).filter(isBlank)];
  if (has(call, /^-(?:a|-?append)$/i)) return false;
  if (values.length > 0) return values.every(isBlank);
  return piped.length > 0 ? piped.every(printsNothing) : inputFiles.some((file) => NOTHING.test(file));
}

const SED_DELETES_ALL = /^(?:1,\$ ?|\/(?:\^|\.\*?)\/)?d$|^s\/\^?\.\*\$?\/\/g?$/;

/** Programs, when they leave a file without text, and which words name it if not the paths among them. */
const EMPTIERS: [Set<string>, (call: Invocation) => boolean, ((args: string[]) => string[])?][] = [
  [wordSet('clear-content clc'), () => true],
  [
    wordSet('truncate'),
    (call) => has(call, /^(?:-c?s|--size=)?0$/),
    (args) => pathsIn(args).filter((word) => word !== '0'),
  ],
  [wordSet('sed'), (call) => has(call, /^-[a-zE]{0,3}i|^--in-place/) && has(call, SED_DELETES_ALL)],
  [
    wordSet('tee set-content sc out-file'),
    writesNothing,
    (args) => pathsIn(args).filter((word) => !isBlank(word)),
  ],
  [
    wordSet('new-item ni'),
    (call) => has(call, /^-force$/i) && !has(call, /^(?:-value|directory)$/i) && call.piped.length === 0,
  ],
  [
    wordSet('dd'),
    (call) => has(call, /^(?:if=\/dev\/(?:null|zero)|count=0)$/),
    (args) => args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? []),
  ],
  [
    wordSet('cp copy cpi copy-item install'),
    ({ args }) => NOTHING.test(routeOf(args).from[0] ?? ''),
    (args) => [routeOf(args).to],
  ],
];

function emptiedByProgram(call: Invocation, around: Surroundings): Selection[] {
  const emptier = EMPTIERS.find(([names, empties]) => names.has(call.name) && empties(call));
  if (!emptier) return [];
  const [, , wordsIn = pathsIn] = emptier;
  return filtered(targetsOf(call, wordsIn(call.args), around), call.args);
}

function emptiedByRedirect(call: Invocation, around: Surroundings): Selection[] {
  const read = [call, ...call.piped]
    .filter(({ name }) => FILTERS.has(name))
    .flatMap(({ args, inputFiles }) =>
      [...args, ...inputFiles].flatMap((word) => placeNamed(word, around) ?? []),
    );
  const words = call.outputs
    .filter(
      ({ path, appends }) =>
        !appends && (printsNothing(call) || read.includes(placeNamed(path, around) ?? '')),
    )
    .map(({ path }) => path);
  return words.length > 0 ? targetsOf(call, words, around) : [];
}

export const emptiedBy = (call: Invocation, around: Surroundings): Selection[] => [
  ...emptiedByProgram(call, around),
  ...emptiedByRedirect(call, around),
];
