import { message } from '../../base/message';
import { baseName } from '../../base/paths';
import { remembering, rememberingFor } from '../../base/remembering';
import type { FileTree } from '../../project/fileTree';
import { formerManifests, removalAmong } from '../../project/formerManifests';
import type { Manifest, Runner } from '../../project/manifests/manifest';
import { MOST_REMARKS, quoted, UNKNOWN, type ClaimKind, type Facts, type Verdict } from '../claim';
import { isOwnPackage, placeIn, removedFromManifest } from '../evidence/manifests';
import { commandsOf, type CommandClaim } from '../reading/commands';
import { isShell } from '../reading/shell';
import { isInScope } from '../reading/workspaceScope';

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
  const former = removalAmong(versions, (manifest) => scriptIn(manifest, claim));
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
    const former = removalAmong(
      isOutOfSight ? [] : await formerManifests(project),
      (manifest) => scriptIn(manifest, claim) && isOwnPackage(page, manifest),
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
