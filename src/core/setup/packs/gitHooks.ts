// Where the project's git hooks are, and how ours join them.
import lefthook from '../../../../templates/packs/lefthook.yml.txt';
import preCommit from '../../../../templates/packs/pre-commit.sh.txt';
import prePush from '../../../../templates/packs/pre-push.sh.txt';
import { message, refusal } from '../../base/message';
import { joinPath, resolvePath } from '../../base/paths';
import { textIn } from '../../base/textIn';
import { findBlock } from '../../changes/managedBlock';
import type { Setup } from '../../changes/parts';
import type { Project } from '../../project/project';
import { refuseWithoutGit } from '../../project/withoutGit';

export const GIT_HOOKS = { 'pre-commit': preCommit, 'pre-push': prePush };

const HUSKY = '.husky';

/** The folder from which git runs hooks. Undefined where that is outside the project. */
export async function hookFolderOf(project: Project): Promise<string | undefined> {
  const output = await (
    await project.git()
  )?.run(['rev-parse', '--path-format=relative', '--show-toplevel', '--git-path', 'hooks']);
  const [top, folder] = output?.toString().split(/\r?\n/) ?? [];
  return top && folder && resolvePath('', top) === '' && !/^(?:\/|[a-z]:)/i.test(folder)
    ? resolvePath('', folder)
    : undefined;
}

async function forLefthook(project: Project, folder: string): Promise<Setup | undefined> {
  const { files } = project.workspace;
  const config = (await files.list('')).find(({ name }) =>
    /^\.?lefthook\.(?:ya?ml|toml|jsonc?)$/.test(name),
  )?.name;
  if (!config) return undefined;
  const path = config.replace(/\.\w+$/, (ending) => `-local${/ya?ml/.test(ending) ? ending : '.yml'}`);
  const text = (await textIn(files, path)) ?? '';
  if (findBlock(text).state === 'absent' && /^["']?pre-(?:commit|push)\b/m.test(text))
    throw refusal(
      message(
        '{0} has hooks of its own, so it is left alone. Add these commands to them:\n{1}',
        path,
        lefthook,
      ),
    );
  const installed = await Promise.all(
    Object.keys(GIT_HOOKS).map((name) => files.kindOf(joinPath(folder, name))),
  );
  return {
    parts: [{ kind: 'lines', path, text: lefthook }],
    notes: installed.includes(undefined)
      ? [message('Run "lefthook install", so that git calls both hooks.')]
      : [],
  };
}

export async function gitHooksSetup(project: Project): Promise<Setup> {
  await refuseWithoutGit(project);
  const running = await hookFolderOf(project);
  // Husky writes its own scripts anew on each install, and they call these.
  const isHusky =
    running === `${HUSKY}/_` ||
    (running === '.git/hooks' && (await project.workspace.files.kindOf(HUSKY)) === 'folder');
  const folder = isHusky ? HUSKY : running;
  if (folder === undefined)
    throw refusal(
      message(
        "Git runs this project's hooks from outside it, and nothing is written there. Install the add-on at the top of the main worktree.",
      ),
    );
  return (
    (await forLefthook(project, folder)) ?? {
      parts: Object.entries(GIT_HOOKS).map(([name, text]) => ({
        kind: 'script',
        path: joinPath(folder, name),
        text,
      })),
      notes:
        isHusky && running === '.git/hooks'
          ? [message('The hooks run once husky is installed in this clone.')]
          : [],
    }
  );
}
