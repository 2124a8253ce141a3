import { message } from '../../base/message';
import { folderOf, resolvePath } from '../../base/paths';
import { isSourceFile } from '../../project/fileKinds';
import type { Manifest } from '../../project/manifests/manifest';
import type { PathIndex } from '../../project/pathIndex';
import { formerPaths } from '../../project/removals';
import { UNKNOWN, type ClaimKind, type Facts } from '../claim';
import { pathsOfCommand } from '../reading/commandPaths';
import { commandsIn } from '../reading/shell';
import { commandsOf, type CommandClaim } from '../reading/commands';
import { scriptIn } from './command';

type ScriptFacts = { manifests: Manifest[]; former: PathIndex };

/** Only a script's first command counts, since it may make the files of the others, or change the folder. */
function lostFileOf(
  claim: CommandClaim,
  manifest: Manifest,
  { tree, former }: Facts<ScriptFacts>,
): string | undefined {
  const [first = []] = commandsIn({ text: scriptIn(manifest, claim)?.body ?? '', start: 0 });
  return pathsOfCommand(first, claim.block)
    .filter(({ source, path }) => source === 'command' && isSourceFile(path))
    .flatMap(({ path }) => resolvePath(folderOf(manifest.path), path) ?? [])
    .find(
      (path) =>
        former.hasFile(path) && !tree.isIgnored(path) && !/(?:^|\/)(?:dist|build|out|lib)\//.test(path),
    );
}

/** A package's script still has the file that it runs. The evidence is that file. */
export const brokenScriptKind: ClaimKind<CommandClaim, string, ScriptFacts> = {
  rule: 'stale-command',
  extract: (block) => commandsOf(block).filter(({ runner }) => runner === 'npm'),
  gather: async ({ project }) => ({
    manifests: await project.manifests(),
    former: await formerPaths(project),
  }),

  verify(claim, facts) {
    const declaring = facts.manifests.filter((manifest) => scriptIn(manifest, claim));
    const lost = declaring.map((manifest) => lostFileOf(claim, manifest, facts));
    const [evidence] = lost;
    if (evidence === undefined || lost.includes(undefined)) return UNKNOWN;
    const why = message('"{0}" runs {1}, which is gone.', claim.script, evidence);
    return { status: 'contradicted', evidence, why, wasThere: true };
  },

  describe: () => [],
};
