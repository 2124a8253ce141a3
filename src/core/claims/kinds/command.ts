import { wordSet } from '../../base/grouping';
import { message } from '../../base/message';
import { baseName } from '../../base/paths';
import { remembering, rememberingFor } from '../../base/remembering';
import type { Block } from '../../markdown/document';
import type { FileTree } from '../../project/fileTree';
import { formerManifests } from '../../project/formerManifests';
import type { Manifest, Runner } from '../../project/manifests/manifest';
import {
  MOST_REMARKS,
  quoted,
  UNKNOWN,
  type Claim,
  type ClaimKind,
  type Facts,
  type Verdict,
} from '../claim';
import { isOwnPackage, placeIn, removedFromManifest } from '../evidence/manifests';
import { commandLinesOf, commandsIn, isPlainCode, isShell, type Word } from '../reading/shell';
import { linesOf, proseOf } from '../reading/wording';
import { isInScope, scopeOf } from '../reading/workspaceScope';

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

export function commandsOf(block: Block): CommandClaim[] {
  if (block.kind === 'html') return [];
  if (block.kind !== 'code' && block.spans.length === 0 && !/run|task/.test(block.text)) return [];
  if (block.language?.startsWith('json')) return pastedScripts(block);
  const inProse = (block.kind === 'code' ? [] : linesOf(block, proseOf(block))).flatMap(({ text, start }) =>
    [...text.matchAll(IN_PROSE)].map((found) => ({ text: found[0], start: start + found.index })),
  );
  return [...commandLinesOf(block), ...inProse]
    .map(commandsIn)
    .flatMap((commands) => commands.flatMap((words, at) => commandOf(words, block, commands[at - 1])));
}

const MANIFESTS: Record<Runner, RegExp> = {
  npm: /^package\.json$/,
  deno: /^deno\.jsonc?$/,
  composer: /^composer\.json$/,
  make: /makefile$|\.mk$/i,
  just: /justfile$|\.just$/i,
  task: /^taskfile/i,
  python: /^(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile)$/,
};

/** `deno task` also runs the scripts of a package.json. */
export const scriptIn = (
  { scripts }: Manifest,
  claim: CommandClaim,
): Manifest['scripts'][number] | undefined =>
  scripts.find(
    ({ runner, name }) =>
      name === claim.script && (runner === claim.runner || (claim.runner === 'deno' && runner === 'npm')),
  );

const programsOf = rememberingFor(
  (manifests: Manifest[]) =>
    new Set(manifests.flatMap(({ dependencies }) => dependencies.map(({ name }) => baseName(name)))),
);

function worksAnyway(
  { runner, script, mayBeProgram }: CommandClaim,
  manifests: Manifest[],
  tree: FileTree,
): boolean {
  if (runner === 'npm' && script === 'start' && tree.hasFile('server.js')) return true;
  // Make has built-in rules for a target beside its source.
  if (runner === 'make' && tree.withStem(script).some((path) => /\.(?:c|cc|cpp|sh)$/.test(path))) return true;
  return mayBeProgram && programsOf(manifests).has(script);
}

const hidesScripts = ({ broken, hasUnlistedScripts }: Manifest): boolean => !!broken || !!hasUnlistedScripts;

/** `cd ../website && npm run deploy` */
function leavesProject({ block, range }: CommandClaim, tree: FileTree): boolean {
  const [, folder] =
    [...block.text.slice(0, range.start - block.range.start).matchAll(/\bcd +(\S+)/g)].at(-1) ?? [];
  return (
    folder !== undefined &&
    /^(?:\.\.\/\w|[~/])/.test(folder) &&
    tree.named(baseName(folder.replace(/\/$/, ''))).length === 0
  );
}

interface CommandFacts {
  manifests: Manifest[];
  manifestsOf: (runner: Runner) => Manifest[];
}

/** Undefined unless the command is for one package that the project has, or once had. */
async function verdictInScope(
  claim: CommandClaim,
  { project, tree, manifests, manifestsOf }: Facts<CommandFacts>,
): Promise<Verdict<Manifest[]> | undefined> {
  const { scope, runner, script, call } = claim;
  // Yarn finds a script with a colon in any workspace.
  if (scope === undefined || (call.startsWith('yarn') && script.includes(':'))) return undefined;
  const isMeant = (manifest: Manifest): boolean =>
    MANIFESTS[runner].test(baseName(manifest.path)) && isInScope(scope, manifest);
  const own = manifestsOf(runner).filter(isMeant);
  const declaring = own.filter((manifest) => scriptIn(manifest, claim));
  if (declaring.length > 0) return { status: 'holds', evidence: declaring };
  if (own.some(hidesScripts) || tree.listing.absentFiles.length > 0) return UNKNOWN;
  const versions = (await formerManifests(project)).filter(({ manifest }) => isMeant(manifest));
  const former = versions.find(({ manifest }) => scriptIn(manifest, claim));
  const [manifest] = own;
  if (!manifest) {
    // A folder that is still there runs the scripts of the package around it.
    if (!former || (tree.endingIn(scope).length > 0 && !tree.hasFile(former.manifest.path))) return undefined;
    const why = message('The package {0} is gone: {1} no longer declares it.', scope, former.manifest.path);
    return { status: 'contradicted', evidence: [], why, wasThere: true };
  }
  if (worksAnyway(claim, manifests, tree)) return undefined;
  const why = former
    ? removedFromManifest(`"${script}"`, former)
    : message('{0} defines no "{1}".', manifest.path, script);
  return { status: 'contradicted', evidence: own, why, wasThere: former !== undefined };
}

/** The evidence is the manifests that define the script, or else those that could have. */
export const commandKind: ClaimKind<CommandClaim, Manifest[], CommandFacts> = {
  rule: 'stale-command',
  extract: commandsOf,
  // A usage example is there to be run.
  isMeantDespite: (stance, { block }) => stance === 'example' && isShell(block),

  async gather({ project }) {
    const manifests = await project.manifests();
    const manifestsOf = remembering((runner) =>
      manifests.filter(({ path }) => MANIFESTS[runner as Runner].test(baseName(path))),
    );
    return { manifests, manifestsOf };
  },

  async verify(claim, facts, page) {
    const inScope = await verdictInScope(claim, facts);
    if (inScope) return inScope;
    const { project, tree, manifests, manifestsOf } = facts;
    const { runner, script } = claim;
    const declaring = manifests.filter((manifest) => scriptIn(manifest, claim));
    const holds = { status: 'holds', evidence: declaring } as const;
    if (declaring.some((manifest) => isOwnPackage(page, manifest)) || worksAnyway(claim, manifests, tree))
      return holds;
    const own = manifestsOf(runner);
    const isOutOfSight =
      (own.length === 0 && runner === 'python') ||
      own.some(hidesScripts) ||
      tree.listing.absentFiles.length > 0 ||
      leavesProject(claim, tree);
    const former = (isOutOfSight ? [] : await formerManifests(project)).find(
      ({ manifest }) => scriptIn(manifest, claim) && isOwnPackage(page, manifest),
    );
    // A sibling package's script may be meant, unless this package has lost its own.
    if (declaring.length > 0 && !former) return holds;
    if (isOutOfSight) return UNKNOWN;
    const path = own[0]?.path ?? runner;
    const why = former
      ? removedFromManifest(`"${script}"`, former)
      : own.length === 1
        ? message('{0} defines no "{1}".', path, script)
        : message('No {0} in this project defines "{1}".', baseName(path), script);
    return { status: 'contradicted', evidence: own, why, wasThere: former !== undefined };
  },

  describe: (claim, verdict, { project }) =>
    Promise.all(
      (verdict.status === 'holds' ? verdict.evidence : []).slice(0, MOST_REMARKS).map(async (manifest) => {
        const [{ path }, { script }, body] = [manifest, claim, scriptIn(manifest, claim)?.body];
        const text = body
          ? message('{0} defines "{1}" as: {2}', path, script, quoted(body))
          : message('{0} defines "{1}".', path, script);
        return { text, at: await placeIn(project, path, script) };
      }),
    ),
};
