import { baseName, folderOf, resolvePath } from '../../../base/paths';
import type { Script } from '../manifest';
import type { Reader } from '../reader';

const MOST_INCLUDES = 30;
const INCLUDE = /^(?:-|s)?include\s(.*)/;
const CONDITION = /^(?:ifn?eq|ifn?def|else|endif|export|unexport|vpath)(?:[\s(]|$)(?!\s*:)/;

interface Rules {
  scripts: Script[];
  includes: string[];
  /** Some targets are patterns or come from variables. */
  computed: boolean;
}

/** What stands before the colon of a rule; undefined for an assignment or anything else. */
function targetsOf(row: string): string | undefined {
  let depth = 0;
  for (let index = 0; index < row.length; index++) {
    const character = row.charAt(index);
    if ('({'.includes(character)) depth++;
    else if (')}'.includes(character)) depth--;
    else if (depth === 0 && character === '=') return undefined;
    else if (depth === 0 && character === ':' && row[index - 1] !== '\\') {
      return /^:{1,3}=/.test(row.slice(index)) ? undefined : row.slice(0, index).replace(/&$/, '');
    }
  }
  return undefined;
}

function rulesIn(text: string): Rules {
  const rules: Rules = { scripts: [], includes: [], computed: false };
  let current: Script[] = [];
  let inDefinition = false;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    const row = (line.split('#')[0] ?? '').trim();
    if (inDefinition || /^(?:override |export )?define\s/.test(row)) {
      inDefinition = row !== 'endef';
    } else if (line.startsWith('\t')) {
      const [first] = current;
      const command = line.trim().replace(/^[@+-]+/, '');
      if (first && row) first.body = first.body ? `${first.body}\n${command}` : command;
    } else if (INCLUDE.test(row) && targetsOf(row) === undefined) {
      rules.includes.push(...row.split(/\s+/).slice(1, MOST_INCLUDES));
    } else if (!CONDITION.test(row)) {
      const names = targetsOf(row)?.match(/\S+/g);
      rules.computed ||= /^\$[({](?:eval|foreach|call)\s/.test(row);
      if (!names) continue;
      rules.computed ||= names.some((name) => /[%$*]/.test(name) || name === '.DEFAULT');
      current = names
        .filter((name) => !/[%$*()]|^\.[A-Z_]+$/.test(name))
        .map((name) => ({ runner: 'make', name: name.replaceAll('\\:', ':') }));
      for (const script of current) rules.scripts.push(script);
    }
  }
  return rules;
}

export const makefile: Reader = {
  file: /^(?:GNUm|[Mm])akefile$/,
  async read(source) {
    const scripts = new Map<string, Script>();
    let hasUnlistedScripts = false;
    const paths = new Set([source.path]);
    for (const path of paths) {
      const text = await source.read(path);
      const rules = rulesIn(text ?? '');
      hasUnlistedScripts ||= text === undefined || rules.computed;
      for (const script of rules.scripts)
        if (!scripts.get(script.name)?.body) scripts.set(script.name, script);
      // An environment file holds no rules, and is seldom committed.
      for (const include of rules.includes.filter((name) => !/^\.env\b|\.env$/.test(baseName(name)))) {
        const included = /^\/|[$*]/.test(include) ? undefined : resolvePath(folderOf(source.path), include);
        if (included && paths.size < MOST_INCLUDES) paths.add(included);
        else hasUnlistedScripts = true;
      }
    }
    return { scripts: [...scripts.values()], hasUnlistedScripts };
  },
};
