import { COPILOT_HOOKS } from '../../agents/stub';
import { message } from '../../base/message';
import { folderOf, joinPath, resolvePath, withoutExtension } from '../../base/paths';
import type { Files } from '../../base/ports';
import { withoutSecrets } from '../../base/secrets/mask';
import { textIn } from '../../base/textIn';
import { valueAt, withObject, type Json } from '../../changes/jsonEdits';
import type { Project } from '../../project/project';
import { GIT_HOOKS, hookFolderOf } from '../packs/gitHooks';
import { SHARED_SETTINGS } from '../packs/sharedSettings';
import { ailment, type Ailment, type Examination } from './examination';

const SETTINGS = [...SHARED_SETTINGS, ...Object.values(COPILOT_HOOKS)];
const PMB_LOG = '.pmb-hook-errors.log';
const PMB_LIBRARY = '_review-gate-lib';
const FAILURES_SHOWN = 3;

/** A script of the project's. One in a user's home or behind another variable cannot be checked. */
const SCRIPT =
  /(?<=^|[\s"'])(?:\$\{?CLAUDE_PROJECT_DIR\}?"?\/)?([\w.][\w./-]*\.(?:sh|ps1|py|[cm]?js|cmd)|\.memory-bank-keeper\/run)(?=$|[\s"';|&])/g;

function commandsIn(value: Json | undefined): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    ['command', 'bash'].includes(key) && typeof inner === 'string' ? [inner] : commandsIn(inner),
  );
}

/** A hook may name a script for each system, and needs only one of them. */
async function hasScript(files: Files, path: string): Promise<boolean> {
  const spellings = [path, `${withoutExtension(path)}.sh`, `${withoutExtension(path)}.ps1`];
  return (await Promise.all(spellings.map((each) => files.kindOf(each)))).includes('file');
}

async function* examineSettings(project: Project, file: string): AsyncIterable<Ailment> {
  const { files } = project.workspace;
  const text = await textIn(files, file);
  if (text === undefined) return;
  if (valueAt(withObject(text), []) === undefined) {
    yield ailment(
      'error',
      message('This is not valid JSON, so none of its hooks run.'),
      message('Correct the file, or restore it from git.'),
      file,
    );
    return;
  }
  const tree = await project.tree();
  const named = commandsIn(valueAt(text, ['hooks']))
    .filter((command) => !/\bcd\s/.test(command))
    .flatMap((command) =>
      [...command.matchAll(SCRIPT)].flatMap(([, path = '']) => resolvePath('', path) ?? []),
    );
  const remedy = message('Restore the script, or remove the hook.');
  for (const path of new Set(named.filter((path) => path.includes('/') && !tree.isIgnored(path)))) {
    const library = joinPath(folderOf(path), `${PMB_LIBRARY}.sh`);
    if (!(await hasScript(files, path)))
      yield ailment('warning', message('A hook runs {0}, which does not exist.', path), remedy, file);
    else if ((await textIn(files, path))?.includes(PMB_LIBRARY) && !(await hasScript(files, library)))
      yield ailment('error', message('It needs {0}, which does not exist.', library), remedy, path);
  }
}

export const hooks: Examination = {
  name: 'hooks',
  async *run({ project }) {
    for (const file of SETTINGS) yield* examineSettings(project, file);
  },
};

export const gitHooks: Examination = {
  name: 'git-hooks',
  async *run({ project }) {
    const { files } = project.workspace;
    const running = await hookFolderOf(project);
    if (running === undefined) return;
    for (const name of Object.keys(GIT_HOOKS)) {
      const [path, shipped] = [joinPath(running, name), `.githooks/${name}`];
      const isThere = await files.kindOf(path);
      if (isThere && files.isExecutable?.(path) === false)
        yield ailment(
          'warning',
          message('Git passes over this hook, since it is not executable.'),
          message('Run "chmod +x {0}".', path),
          path,
        );
      if (!isThere && (await files.kindOf(shipped)))
        yield ailment(
          'warning',
          message('Git does not run this hook, since it looks in {0}.', running),
          message('Call it from there, or run "git config core.hooksPath .githooks".'),
          shipped,
        );
    }
  },
};

export const hookLog: Examination = {
  name: 'hook-log',
  async *run({ project, machine }) {
    const theirs = (await textIn(project.workspace.files, PMB_LOG)) ?? '';
    const logs = [
      { file: machine.hookLog, lines: machine.hookFailures.map(({ hook, text }) => `${hook}: ${text}`) },
      { file: PMB_LOG, lines: theirs.split(/\r?\n/).filter((line) => line.trim()) },
    ];
    for (const { file, lines } of logs.filter(({ lines }) => lines.length > 0)) {
      const last = lines.slice(-FAILURES_SHOWN).map((line) => withoutSecrets(line).slice(0, 200));
      yield ailment(
        'warning',
        message('Hook failures: {0}. The last: {1}', lines.length, last.join(' | ')),
        message('Mend the cause, then delete {0}.', file),
      );
    }
  },
};
