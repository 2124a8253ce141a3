import { message } from '../../base/message';
import { folderOf, joinPath, resolvePath, withoutExtension } from '../../base/paths';
import type { Files } from '../../base/ports';
import { withoutSecrets } from '../../base/secrets/mask';
import { textIn } from '../../base/textIn';
import { valueAt, withObject, type Json } from '../../changes/jsonEdits';
import type { Project } from '../../project/project';
import { GIT_HOOKS, hookFolderOf } from '../packs/gitHooks';
import { ailment, gathered, type Ailment, type Examination } from './examination';

const SETTINGS = ['.claude/settings.json', '.cursor/hooks.json'];
const PMB_LOG = '.pmb-hook-errors.log';
const PMB_LIBRARY = '_review-gate-lib';
const FAILURES_SHOWN = 3;

/** A script of the project's. One in a user's home or behind another variable cannot be checked. */
const SCRIPT =
  /(?<=^|[\s"'])(?:\$\{?CLAUDE_PROJECT_DIR\}?"?\/)?([\w.][\w./-]*\.(?:sh|ps1|py|[cm]?js|cmd)|\.memory-bank-keeper\/run)(?=$|[\s"';|&])/g;

function commandsIn(value: Json | undefined): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === 'command' && typeof inner === 'string' ? [inner] : commandsIn(inner),
  );
}

/** A hook may name a script for each system, and needs only one of them. */
async function hasScript(files: Files, path: string): Promise<boolean> {
  const spellings = [path, `${withoutExtension(path)}.sh`, `${withoutExtension(path)}.ps1`];
  return (await Promise.all(spellings.map((each) => files.kindOf(each)))).includes('file');
}

async function examineSettings(project: Project, file: string): Promise<Ailment[]> {
  const { files } = project.workspace;
  const text = await textIn(files, file);
  if (text === undefined) return [];
  if (valueAt(withObject(text), []) === undefined)
    return [
      ailment(
        'error',
        message('This is not valid JSON, so none of its hooks run.'),
        message('Correct the file, or restore it from git.'),
        file,
      ),
    ];
  const tree = await project.tree();
  const named = commandsIn(valueAt(text, ['hooks']))
    .filter((command) => !/\bcd\s/.test(command))
    .flatMap((command) =>
      [...command.matchAll(SCRIPT)].flatMap(([, path = '']) => resolvePath('', path) ?? []),
    );
  return gathered(
    [...new Set(named.filter((path) => path.includes('/') && !tree.isIgnored(path)))],
    async (path) => {
      const library = joinPath(folderOf(path), `${PMB_LIBRARY}.sh`);
      if (!(await hasScript(files, path)))
        return [
          ailment(
            'warning',
            message('A hook runs {0}, which does not exist.', path),
            message('Restore the script, or remove the hook.'),
            file,
          ),
        ];
      return (await textIn(files, path))?.includes(PMB_LIBRARY) && !(await hasScript(files, library))
        ? [
            ailment(
              'error',
              message('It needs {0}, which does not exist.', library),
              message('Restore the script, or remove the hook.'),
              path,
            ),
          ]
        : [];
    },
  );
}

export const hooks: Examination = {
  name: 'hooks',
  run: ({ project }) => gathered(SETTINGS, (file) => examineSettings(project, file)),
};

export const gitHooks: Examination = {
  name: 'git-hooks',
  async run({ project }) {
    const { files } = project.workspace;
    const running = await hookFolderOf(project);
    if (running === undefined) return [];
    return gathered(Object.keys(GIT_HOOKS), async (name) => {
      const [path, shipped] = [joinPath(running, name), `.githooks/${name}`];
      const isThere = await files.kindOf(path);
      if (isThere && files.isExecutable?.(path) === false)
        return [
          ailment(
            'warning',
            message('Git passes over this hook, since it is not executable.'),
            message('Run "chmod +x {0}".', path),
            path,
          ),
        ];
      return !isThere && (await files.kindOf(shipped))
        ? [
            ailment(
              'warning',
              message('Git does not run this hook, since it looks in {0}.', running),
              message('Call it from there, or run "git config core.hooksPath .githooks".'),
              shipped,
            ),
          ]
        : [];
    });
  },
};

export const hookLog: Examination = {
  name: 'hook-log',
  async run({ project, machine }) {
    const theirs = ((await textIn(project.workspace.files, PMB_LOG)) ?? '')
      .split(/\r?\n/)
      .filter((line) => line.trim());
    const logs = [
      { file: machine.hookLog, lines: machine.hookFailures.map(({ hook, text }) => `${hook}: ${text}`) },
      { file: PMB_LOG, lines: theirs },
    ];
    return logs
      .filter(({ lines }) => lines.length > 0)
      .map(({ file, lines }) => {
        const last = lines.slice(-FAILURES_SHOWN).map((line) => withoutSecrets(line).slice(0, 200));
        return ailment(
          'warning',
          message('Hook failures: {0}. The last: {1}', lines.length, last.join(' | ')),
          message('Mend the cause, then delete {0}.', file),
        );
      });
  },
};
