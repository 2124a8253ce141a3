import { folderOf, joinPath, resolvePath } from '../../../base/paths';
import { at, entriesAt, isTable, listAt, parseYaml, stringAt, stringsAt, type Table } from '../formats/data';
import type { Script } from '../manifest';
import { readOther, type Reader, type Source } from '../reader';

const FILE_NAMES = ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml', 'Taskfile.dist.yml'];
const MOST_INCLUDES = 50;
const MOST_TASKS = 5000;

interface Taskfile {
  path: string;
  data: Table;
  /** What its tasks' names may start with: `docs:`, and one more for each alias of that namespace. */
  prefixes: string[];
}

function bodyOf(task: unknown): string | undefined {
  const steps = isTable(task) ? [...listAt(task, 'cmd'), ...listAt(task, 'cmds')] : listAt(task);
  return steps.flatMap((step) => stringAt(step) ?? stringAt(step, 'cmd') ?? []).join('\n') || undefined;
}

function tasksIn({ data, prefixes }: Taskfile): Script[] {
  return entriesAt(data, 'tasks').flatMap(([own, task]) => {
    const names = prefixes.flatMap((prefix) => [
      ...[own, ...stringsAt(task, 'aliases')].map((name) => prefix + name),
      // A namespace alone runs its default task.
      ...(own === 'default' && prefix ? [prefix.slice(0, -1)] : []),
    ]);
    const body = bodyOf(task);
    return names.map((name): Script => ({ runner: 'task', name, body }));
  });
}

async function included(
  source: Source,
  parent: Taskfile,
  namespace: string,
  entry: unknown,
): Promise<Taskfile | undefined> {
  const written = stringAt(entry) ?? stringAt(entry, 'taskfile') ?? '';
  const target = /^$|^[/~]|[{$:]/.test(written) ? undefined : resolvePath(folderOf(parent.path), written);
  if (target === undefined) return undefined;
  const own =
    at(entry, 'flatten') === 'true'
      ? ['']
      : [namespace, ...stringsAt(entry, 'aliases')].map((name) => `${name}:`);
  const prefixes = parent.prefixes.flatMap((outer) => own.map((inner) => outer + inner));
  if (prefixes.length > MOST_INCLUDES) return undefined;
  for (const path of [target, ...FILE_NAMES.map((name) => joinPath(target, name))]) {
    const data = await readOther(source, path, parseYaml);
    if (data) return { path, data, prefixes };
  }
  return undefined;
}

export const taskfile: Reader = {
  file: /^[Tt]askfile(?:\.dist)?\.ya?ml$/,
  async read(source) {
    const files: Taskfile[] = [{ path: source.path, data: parseYaml(source.text), prefixes: [''] }];
    let scripts: Script[] = [];
    let incomplete = false;
    for (const file of files) {
      if (scripts.length > MOST_TASKS) return { scripts, hasUnlistedScripts: true };
      scripts = scripts.concat(tasksIn(file));
      for (const [namespace, entry] of entriesAt(file.data, 'includes')) {
        const child =
          files.length < MOST_INCLUDES ? await included(source, file, namespace, entry) : undefined;
        if (child) files.push(child);
        else incomplete = true;
      }
    }
    const isPattern = ({ name }: Script): boolean => name.includes('*');
    return {
      scripts: scripts.filter((script) => !isPattern(script)),
      hasUnlistedScripts: incomplete || scripts.some(isPattern),
    };
  },
};
