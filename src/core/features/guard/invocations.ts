// What a shell command would run. Words that are only text, such as a commit message or a pattern, run nothing.
import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from 'unbash';
import { wordSet } from '../../text/grouping';

const DEEPEST = 8;

const SHELLS = wordSet('sh bash zsh dash ksh fish');
const POWERSHELLS = wordSet('pwsh powershell cmd');

/** Programs that run the rest of their line, each with its options that take a value. */
const WRAPPERS: Record<string, string> = {
  sudo: '-u -g -h -p -C -D',
  doas: '-u',
  env: '-u -C',
  xargs: '-I -n -P -L -d -a -s -E',
  nice: '-n',
  timeout: '-s -k',
  npx: '-p',
  time: '',
  nohup: '',
  command: '',
  exec: '',
  busybox: '',
};

export interface Invocation {
  /** In lower case, without its folder or `.exe`. */
  name: string;
  /** Without their quotes. Variables stay as they were written. */
  args: string[];
  isSudo?: boolean;
  /** The files that its output is redirected to. */
  outputs: { path: string; appends: boolean }[];
  /** Text that the command line itself feeds to it. */
  input: string;
  /** The programs whose output reaches it, through a pipe or a substitution. */
  sources: Invocation[];
}

const nameOf = (word = ''): string => (word.split(/[\\/]/).at(-1) ?? '').toLowerCase().replace(/\.exe$/, '');

/** It takes a script on its input. */
export function readsScript({ name, args }: Invocation): boolean {
  if (['iex', 'invoke-expression'].includes(name)) return true;
  return SHELLS.has(name) && (args.includes('-s') || args.every((arg) => arg.startsWith('-')));
}

export const runsText = ({ name }: Invocation): boolean =>
  SHELLS.has(name) || ['eval', 'source', '.'].includes(name);

function unwrapped(words: string[], isSudo = false): Pick<Invocation, 'name' | 'args' | 'isSudo'> {
  const [name, args] = [nameOf(words[0]), words.slice(1)];
  const valued = Object.hasOwn(WRAPPERS, name) ? WRAPPERS[name]?.split(' ') : undefined;
  if (!valued || (name === 'command' && /^-v$/i.test(args[0] ?? ''))) return { name, args, isSudo };
  const at = args.findIndex(
    (arg, index) => !/^-|^\w+=|^[\d.]+[smh]?$/.test(arg) && !valued.includes(args[index - 1] ?? '\0'),
  );
  return at < 0
    ? { name, args, isSudo }
    : unwrapped(args.slice(at), isSudo || name === 'sudo' || name === 'doas');
}

function redirected(redirects: readonly Redirection[]): Pick<Invocation, 'outputs' | 'input'> {
  return {
    outputs: redirects.flatMap((each) =>
      each.type === 'Redirect' && each.target && /^&?>[>|]?$/.test(each.operator)
        ? [{ path: each.target.value, appends: each.operator.endsWith('>>') }]
        : [],
    ),
    input: redirects
      .map((each) =>
        each.type === 'HereDoc'
          ? each.body.text
          : each.type === 'HereString'
            ? (each.target?.value ?? '')
            : '',
      )
      .join(''),
  };
}

const printedBy = (source?: Invocation): string =>
  source?.name === 'cat'
    ? source.input
    : ['echo', 'printf'].includes(source?.name ?? '')
      ? (source?.args.join(' ') ?? '')
      : '';

/** The commands inside one: the script of `bash -c`, or what `find -exec` starts. */
function innerOf(outer: Invocation, depth: number): Invocation[] {
  const { name, args, input } = outer;
  const after = (flag: RegExp): string[] =>
    args.slice(args.findIndex((arg) => flag.test(arg)) + 1 || args.length);
  if (name === 'eval') return invocationsOf(args.join(' '), false, depth);
  if (POWERSHELLS.has(name)) return invocationsOf(after(/^(?:-c(?:ommand)?|\/c)$/i).join(' '), true, depth);
  if (SHELLS.has(name))
    return invocationsOf(after(/^-[a-z]*c[a-z]*$/)[0] ?? (readsScript(outer) ? input : ''), false, depth);
  const started = name === 'find' ? after(/^-exec(?:dir)?$/) : [];
  return started.length > 0 ? [{ ...outer, outputs: [], ...unwrapped(started, outer.isSudo) }] : [];
}

/** In the order in which they run. PowerShell has no parser here, but its simple lines read much like Bash. */
export function invocationsOf(script: string, isPowerShell = false, depth = 0): Invocation[] {
  if (depth > DEEPEST) return [];
  const found: Invocation[] = [];
  const add = (node: Command, piped: Invocation[]): void => {
    const start = found.length;
    forEachChild(node, (child) => visit(child, []));
    const words = [
      node.name?.value ?? '',
      ...node.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text)),
    ];
    const { outputs, input } = redirected(node.redirects);
    const own = {
      ...unwrapped(words),
      outputs,
      input: input || printedBy(piped.at(-1)),
      sources: [...piped, ...found.slice(start)],
    };
    found.push(
      own,
      ...innerOf(own, depth + 1).map((inner) => ({ ...inner, isSudo: inner.isSudo || own.isSudo })),
    );
  };
  const visit = (node: SyntaxNode, piped: Invocation[]): void => {
    if (node.type === 'Command') return add(node, piped);
    const start = found.length;
    forEachChild(node, (child) => visit(child, node.type === 'Pipeline' ? found.slice(start) : piped));
    if (node.type === 'Redirected')
      found.push({ name: '', args: [], sources: [], ...redirected(node.redirects) });
  };
  visit(parse(isPowerShell ? script.replaceAll('\\', '/').replace(/`\r?\n/g, ' ') : script), []);
  return found;
}
