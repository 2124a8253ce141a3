import { coverageOf } from '../../bank/coverage';
import { describesCode } from '../../bank/roles';
import { wordSet } from '../../base/grouping';
import { message } from '../../base/message';
import { baseName, folderOf, isInside } from '../../base/paths';
import { remembering, rememberingFor } from '../../base/remembering';
import type { Claim, CommandMention } from '../../claims/claim';
import { isShell } from '../../claims/shell';
import type { FileTree } from '../../project/fileTree';
import { formerManifests } from '../../project/formerManifests';
import type { Manifest, Runner } from '../../project/manifests/manifest';
import type { Fix } from '../finding';
import { removeLine } from '../fixes/removeLine';
import type { Problem, Rule } from '../rule';
import { removedFromManifest } from './removedFromManifest';

const MANIFESTS: Record<Runner, RegExp> = {
  npm: /^package\.json$/,
  deno: /^deno\.jsonc?$/,
  composer: /^composer\.json$/,
  make: /makefile$|\.mk$/i,
  just: /justfile$|\.just$/i,
  task: /^taskfile/i,
  python: /^(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile)$/,
};

/** No package installs a program by one of these names. */
const USUAL_SCRIPTS = wordSet(
  'dev start build test lint format check typecheck type-check preview watch clean coverage seed release e2e',
);

/** A usage example is there to be run. */
const isMeantToRun = (claim: Claim<CommandMention>): boolean =>
  claim.stance === 'current' || (claim.stance === 'example' && isShell(claim.block));

/** `deno task` also runs the scripts of a package.json. */
const runs = (claim: CommandMention, runner: Runner): boolean =>
  runner === claim.runner || (claim.runner === 'deno' && runner === 'npm');

const declares = (manifest: Manifest, claim: CommandMention): boolean =>
  manifest.scripts.some(({ runner, name }) => runs(claim, runner) && name === claim.script);

const programsOf = rememberingFor(
  (manifests: Manifest[]) =>
    new Set(manifests.flatMap(({ dependencies }) => dependencies.map(({ name }) => baseName(name)))),
);

function worksAnyway(
  { runner, script, mayBeProgram }: CommandMention,
  manifests: Manifest[],
  tree: FileTree,
): boolean {
  if (runner === 'npm' && script === 'start' && tree.hasFile('server.js')) return true;
  // Make has built-in rules for a target beside its source.
  if (runner === 'make' && tree.withStem(script).some((path) => /\.(?:c|cc|cpp|sh)$/.test(path))) return true;
  return mayBeProgram && programsOf(manifests).has(script);
}

/** `cd ../website && npm run deploy` */
function leavesProject({ block, range }: CommandMention, tree: FileTree): boolean {
  const [, folder] =
    [...block.text.slice(0, range.start - block.range.start).matchAll(/\bcd +(\S+)/g)].at(-1) ?? [];
  return (
    folder !== undefined &&
    /^(?:\.\.\/\w|[~/])/.test(folder) &&
    tree.named(baseName(folder.replace(/\/$/, ''))).length === 0
  );
}

/** Offers the scripts whose names have a part in common with the dead one. */
function otherScripts(claim: CommandMention, manifests: Manifest[]): Fix[] {
  const parts = claim.script.split(/[:_-]/);
  const names = manifests.flatMap(({ scripts }) =>
    scripts.filter(({ runner }) => runner === claim.runner).map(({ name }) => name),
  );
  const near = [...new Set(names)].filter(
    (name) => /^[\w:-]+$/.test(name) && name.split(/[:_-]/).some((part) => parts.includes(part)),
  );
  const { end } = claim.range;
  return near.slice(0, 3).map((name) => {
    const text = claim.call === 'npm' ? `run ${name}` : name;
    return {
      title: message('Change to {0} (a guess)', name),
      safe: false,
      isGuess: true,
      edits: [{ start: end - claim.script.length, end, text }],
    };
  });
}

export const staleCommand: Rule = {
  name: 'stale-command',
  readsWording: true,
  async check({ project, bank, pages }) {
    const [manifests, tree, { whole }] = await Promise.all([
      project.manifests(),
      project.tree(),
      coverageOf(project),
    ]);
    const isOwnPackage = ({ path }: Manifest): boolean =>
      isInside(bank.home, path) || isInside(folderOf(path), bank.home);
    const manifestsOf = remembering((runner) =>
      manifests.filter(({ path }) => MANIFESTS[runner as Runner].test(baseName(path))),
    );
    const problems: Problem[] = [];
    for (const page of pages) {
      for (const claim of page.claims.commands.filter(isMeantToRun)) {
        const own = manifestsOf(claim.runner);
        if (own.length === 0 && claim.runner === 'python') continue;
        if (own.some(({ broken }) => broken) || tree.listing.absentFiles.length > 0) continue;
        const declaring = manifests.filter((manifest) => declares(manifest, claim));
        if (declaring.some(isOwnPackage) || worksAnyway(claim, manifests, tree) || leavesProject(claim, tree))
          continue;
        if (own.some(({ hasUnlistedScripts }) => hasUnlistedScripts)) continue;

        const former = (await formerManifests(project)).find(
          ({ manifest }) => declares(manifest, claim) && isOwnPackage(manifest),
        );
        // A sibling package's script may be meant, unless this package has lost its own.
        if (declaring.length > 0 && !former) continue;
        const isScript =
          !claim.mayBeProgram ||
          (claim.runner !== 'python' && (claim.script.includes(':') || USUAL_SCRIPTS.has(claim.script)));
        // With no manifest of its kind, the command may be for another repository.
        if (!former && !(isScript && whole && own.length > 0)) continue;
        problems.push({
          file: page,
          range: claim.range,
          level: former || describesCode(page.role) ? 'warning' : 'likely',
          message: former
            ? removedFromManifest(`"${claim.script}"`, former)
            : own.length === 1
              ? message('{0} defines no "{1}".', own[0]?.path ?? '', claim.script)
              : message('No {0} in this project defines "{1}".', baseName(own[0]?.path ?? ''), claim.script),
          fixes: [...removeLine(page, claim), ...otherScripts(claim, manifests.filter(isOwnPackage))],
        });
      }
    }
    return problems;
  },
};
