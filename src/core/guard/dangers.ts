import phrases from '../../../templates/guard.json';
import { wordSet } from '../base/grouping';
import { plainPath } from '../base/paths';
import { readsScript, runsText, type Invocation } from './invocations';
import type { Ruling } from './ruling';
import { holds, placeNamed, type Surroundings } from './surroundings';

export const DELETERS = wordSet('rm remove-item ri del erase rd rmdir');
const DOWNLOADERS = wordSet('curl wget iwr irm invoke-webrequest invoke-restmethod');
const DATABASE_CLIENTS = wordSet(
  'psql mysql mariadb sqlite3 sqlcmd duckdb clickhouse-client cockroach invoke-sqlcmd',
);
const DISK_WIPERS = /^(?:mkfs(?:\..+)?|mke2fs|wipefs|format-volume|clear-disk)$/;
const DISK = /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|mapper\/)/;
const SCRATCH =
  /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)\/.|\/(?:AppData\/Local\/Temp|\.cache|Library\/Caches)\/./i;
const KEY_FILE =
  /(?:^|[\\/=@])(?:id_(?:rsa|ed25519|ecdsa)|\.env\.prod(?:uction)?|credentials\.json|[^\s\\/]+\.pem)$/;
/** Their arguments are text, or name a file without showing it. */
const TALKERS = wordSet('echo printf ls test [ find chmod stat');

export const isKeyFile = (path: string): boolean => KEY_FILE.test(path);

/** `-rf` holds both `r` and `f`. */
export const hasFlag = (args: string[], letters: string, ...long: string[]): boolean =>
  args.some(
    (arg) =>
      long.includes(arg) || (/^-[a-zA-Z]+$/.test(arg) && [...letters].some((letter) => arg.includes(letter))),
  );

export const operandsOf = (args: string[]): string[] => args.filter((arg) => !arg.startsWith('-'));

/** The arguments of one git subcommand, without messages, which could look like flags. */
export function gitArgs({ name, args }: Invocation, ...subcommands: string[]): string[] | undefined {
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !/^-[cC]$/.test(args[index - 1] ?? ''));
  if (name !== 'git' || !subcommands.includes(args[at] ?? '')) return undefined;
  return args
    .slice(at + 1)
    .filter((_arg, index, rest) => !/^(?:-[a-z]*m|--message)$/.test(rest[index - 1] ?? ''));
}

const git =
  (subcommands: string, test: (args: string[]) => boolean = () => true) =>
  (call: Invocation): boolean => {
    const args = gitArgs(call, ...subcommands.split(' '));
    return args !== undefined && !args.includes('--help') && !args.includes('--dry-run') && test(args);
  };

/** The words that name what is deleted with all that is in it. */
export function treesDeletedBy({ name, args }: Invocation): string[] {
  if (name === 'find') return args.length === 2 && args[1] === '-delete' ? args.slice(0, 1) : [];
  const isRecursive =
    name === 'rm'
      ? hasFlag(
          args.filter((arg) => !/^-force$/i.test(arg)),
          'rR',
          '--recursive',
        )
      : args.some((arg) => /^(?:-r(?:ec\w*)?|\/s)$/i.test(arg));
  const isPretended = args.some((arg) => /^-whatif$/i.test(arg));
  if (!DELETERS.has(name) || !isRecursive || isPretended) return [];
  return operandsOf(args).filter((arg) => name === 'rm' || !/^\/[sqf]$/i.test(arg));
}

function deletes(test: (place: string, around: Surroundings) => boolean) {
  return (call: Invocation, around: Surroundings): boolean =>
    treesDeletedBy(call).some((word) => {
      const place = placeNamed(word.replace(/(^|\/)\.?\*$/, '$1.'), around);
      return place !== undefined && test(place, around);
    });
}

const isVital = (place: string, { root, home }: Surroundings): boolean =>
  [root, home, `${root}/.git`].some((vital) => holds(place, plainPath(vital))) ||
  (place.split('/').length <= 2 && !holds(root, place));

function dropsData({ name, args, input }: Invocation): boolean {
  // A client may be started through docker or kubectl.
  const isClient =
    DATABASE_CLIENTS.has(name) ||
    (/^(?:docker|podman|kubectl)/.test(name) && args.some((arg) => DATABASE_CLIENTS.has(arg)));
  const statements = [...args, input].flatMap((text) =>
    text.replace(/'[^']*'|--\s.*/g, '').split(/;|^--\w+=/),
  );
  return (
    name === 'dropdb' ||
    (isClient && statements.some((each) => /^\s*(?:drop\s+(?:table|database|schema)|truncate)\s/i.test(each)))
  );
}

function runsDownload(call: Invocation): boolean {
  const takesOutput =
    readsScript(call) || (runsText(call) && /^(?:\$\(|<\(|`)/.test(operandsOf(call.args)[0] ?? ''));
  return takesOutput && call.sources.some(({ name }) => DOWNLOADERS.has(name));
}

function showsKeyFile(call: Invocation): boolean {
  const operands = operandsOf(gitArgs(call, 'add', 'show') ?? (call.name === 'git' ? [] : call.args));
  return !TALKERS.has(call.name) && operands.slice(/grep$|^rg$/.test(call.name) ? 1 : 0).some(isKeyFile);
}

type Danger = [
  Ruling['tier'],
  keyof typeof phrases.dangers,
  (call: Invocation, around: Surroundings) => boolean,
];

const DANGERS: Danger[] = [
  ['block', 'vital', deletes(isVital)],
  ['block', 'disk', ({ name, args }) => DISK_WIPERS.test(name) && !args.includes('--help')],
  [
    'block',
    'disk',
    ({ name, args }) => name === 'dd' && args.some((arg) => arg.startsWith('of=') && DISK.test(arg.slice(3))),
  ],
  ['block', 'disk', ({ outputs }) => outputs.some(({ path }) => DISK.test(path))],
  [
    'block',
    'forcePush',
    git(
      'push',
      (args) =>
        !hasFlag(args, 'n') &&
        (hasFlag(args, 'f', '--force', '--mirror') || args.some((arg) => arg.startsWith('+'))),
    ),
  ],
  ['block', 'database', dropsData],
  ['block', 'download', runsDownload],
  ['confirm', 'outside', deletes((place, { root }) => !holds(root, place) && !SCRATCH.test(place))],
  [
    'confirm',
    'emptyVariable',
    (call) => treesDeletedBy(call).some((word) => /^\$(?!\{?(?:HOME|PWD)\b)(?:\w+|\{\w+\})\/\*?$/.test(word)),
  ],
  ['confirm', 'unseenScript', (call) => readsScript(call) && call.sources.length > 0 && call.input === ''],
  ['confirm', 'discard', git('reset', (args) => args.includes('--hard'))],
  ['confirm', 'discard', git('clean', (args) => hasFlag(args, 'f', '--force') && !hasFlag(args, 'n'))],
  ['confirm', 'discard', git('checkout restore', (args) => args.includes('.') && !args.includes('--staged'))],
  ['confirm', 'discard', git('stash', ([first]) => first === 'clear')],
  ['confirm', 'history', git('filter-branch filter-repo update-ref')],
  [
    'confirm',
    'noVerify',
    git('commit', (args) =>
      hasFlag(
        args.filter((arg) => !/^-[mFu]/.test(arg)),
        'n',
        '--no-verify',
      ),
    ),
  ],
  ['confirm', 'noVerify', git('push merge rebase', (args) => args.includes('--no-verify'))],
  [
    'confirm',
    'merge',
    git('merge', (args) => !args.some((arg) => /^--(?:abort|continue|quit|ff-only)$/.test(arg))),
  ],
  ['confirm', 'merge', ({ name, args }) => name === 'gh' && args[0] === 'pr' && args[1] === 'merge'],
  ['confirm', 'sudo', ({ name, isSudo }) => name === 'rm' && isSudo === true],
  [
    'confirm',
    'permissions',
    ({ name, args }) =>
      name === 'chmod' && hasFlag(args, 'R', '--recursive') && args.some((arg) => /^0?777$/.test(arg)),
  ],
  ['warn', 'keyFile', showsKeyFile],
];

export function dangersOf(call: Invocation, around: Surroundings): Ruling[] {
  return DANGERS.flatMap(([tier, reason, applies]) =>
    applies(call, around) ? [{ tier, reason: phrases.dangers[reason] }] : [],
  );
}
