// What a shell command would run. Words that are only text, such as a commit message or a pattern, run nothing.
import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from 'unbash';
import { wordSet } from '../base/grouping';
import { Variables } from './variables';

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
  bunx: '',
  shx: '',
};

/** A `cd` in one ends with it. */
export interface Subshell {
  outer?: Subshell;
}

export interface Invocation {
  /** In lower case, without its folder or `.exe`. */
  name: string;
  /** Without their quotes. A variable stays as it was written, unless the script has set it. */
  args: string[];
  isSudo?: boolean;
  /** The files that its output is redirected to. */
  outputs: { path: string; appends: boolean }[];
  /** The files that its input is redirected from. */
  inputFiles: string[];
  /** Text that the command line itself feeds to it. */
  input: string;
  /** The programs whose output reaches it, through a pipe or a substitution. */
  sources: Invocation[];
  /** Those of them that run at the same time as it does. */
  piped: Invocation[];
  subshell?: Subshell;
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

function redirected(redirects: readonly Redirection[]): Pick<Invocation, 'outputs' | 'inputFiles' | 'input'> {
  return {
    inputFiles: redirects.flatMap((each) =>
      each.type === 'Redirect' && each.target && each.operator === '<' ? [each.target.value] : [],
    ),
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

/** What `find` has found reaches the program as if through a pipe. */
function startedByFind(find: Invocation, words: string[], depth: number): Invocation[] {
  const end = words.findIndex((word) => word === ';' || word === '+');
  const started = { ...find, outputs: [], ...unwrapped(end < 0 ? words : words.slice(0, end), find.isSudo) };
  return [started, ...(depth > DEEPEST ? [] : innerOf(started, depth + 1))].map((each) => ({
    ...each,
    sources: [find, ...each.sources.filter((source) => source !== find)],
  }));
}

/** The commands inside one: the script of `bash -c`, or what `find -exec` starts. */
function innerOf(outer: Invocation, depth: number): Invocation[] {
  const { name, args, input } = outer;
  const after = (flag: RegExp): string[] =>
    args.slice(args.findIndex((arg) => flag.test(arg)) + 1 || args.length);
  if (name === 'eval') return invocationsOf(args.join(' '), false, depth);
  if (POWERSHELLS.has(name)) return invocationsOf(after(/^(?:-c(?:ommand)?|\/c)$/i).join(' '), true, depth);
  if (SHELLS.has(name))
    return invocationsOf(after(/^-[a-z]*c[a-z]*$/)[0] ?? (readsScript(outer) ? input : ''), false, depth);
  if (['foreach-object', 'foreach', '%'].includes(name))
    return invocationsOf(args.join(' ').replace(/^\{|\}$/g, ''), true, depth).map((inner) => ({
      ...inner,
      sources: outer.sources,
    }));
  const started = name === 'find' ? after(/^-exec(?:dir)?$/) : [];
  return started.length > 0 ? startedByFind(outer, started, depth) : [];
}

/** In the order in which they run. PowerShell has no parser here, but its simple lines read much like Bash. */
export function invocationsOf(script: string, isPowerShell = false, depth = 0): Invocation[] {
  if (depth > DEEPEST) return [];
  const found: Invocation[] = [];
  const variables = new Variables();
  const add = (node: Command, piped: Invocation[], subshell?: Subshell): void => {
    const start = found.length;
    forEachChild(node, (child) => visit(child, [], { outer: subshell }));
    const written = node.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text));
    const words = [node.name?.value ?? '', ...written.flatMap((word) => variables.fill(word))];
    variables.learnFrom(node);
    const { outputs, inputFiles, input } = redirected(node.redirects);
    const own = {
      ...unwrapped(words),
      outputs: outputs.flatMap((output) => variables.fill(output.path).map((path) => ({ ...output, path }))),
      inputFiles,
      input: input || printedBy(piped.at(-1)),
      sources: [...piped, ...found.slice(start)],
      piped,
      subshell,
    };
    const inside = own.name === 'eval' ? subshell : { outer: subshell };
    found.push(
      own,
      ...innerOf(own, depth + 1).map((inner) => ({
        ...inner,
        isSudo: inner.isSudo || own.isSudo,
        subshell: inside,
      })),
    );
  };
  const visit = (node: SyntaxNode, piped: Invocation[], subshell?: Subshell): void => {
    if (node.type === 'Command') return add(node, piped, subshell);
    if (node.type === 'For') variables.set(node.name.value, node.wordlist?.map(({ value }) => value) ?? []);
    const start = found.length;
    const inside = node.type === 'Subshell' && !isPowerShell ? { outer: subshell } : subshell;
    forEachChild(node, (child) =>
      visit(child, node.type === 'Pipeline' ? found.slice(start) : piped, inside),
    );
    if (node.type === 'Redirected')
      found.push({ name: '{', args: [], sources: [], piped: [], subshell, ...redirected(node.redirects) });
  };
  visit(parse(isPowerShell ? script.replaceAll('\\', '/').replace(/`\r?\n/g, ' ') : script), []);
  return found;
}
