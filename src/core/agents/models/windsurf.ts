import { message } from '../../base/message';
import { folderOf } from '../../base/paths';
import type { Agent } from '../agent';
import { AGENTS_MD, cutOff, obeying, placesIn, ruleFolder } from '../conventions';
import { headerValue } from '../ruleHeader';

const HEADER = '---\ntrigger: always_on\n---\n';
const CHARACTERS_A_RULE = 12_000;

export const windsurf: Agent = {
  name: 'windsurf',
  title: 'Windsurf',
  signs: ['.windsurf', '.windsurfrules', '.devin'],
  editor: { schemes: ['windsurf', 'devin'] },
  sources: [
    ruleFolder('.devin/rules'),
    { ...ruleFolder('.windsurf/rules'), unless: ['.devin/rules'] },
    { path: '.windsurfrules' },
    AGENTS_MD,
  ],
  idleBecause(path, text) {
    if (folderOf(path) === '') return undefined;
    const trigger = headerValue(text, 'trigger')?.replace(/["']/g, '');
    if (trigger === 'always_on') return cutOff(text, CHARACTERS_A_RULE);
    const remedy = { key: 'trigger', value: 'always_on' };
    return { reason: message('"trigger" is not always_on.'), broken: trigger === 'manual', remedy };
  },
  // Its documentation promises only that such files are not indexed.
  ignoreFiles: obeying({ path: '.codeiumignore', unsure: true }, { path: '.devinignore', unsure: true }),
  scopeOf: (_path, text) =>
    /^["']?glob\b/.test(headerValue(text, 'trigger') ?? '') ? { key: 'globs' } : undefined,
  headerToScope: (path, globs) =>
    folderOf(path) === ''
      ? undefined
      : [
          { key: 'trigger', value: 'glob' },
          { key: 'globs', value: globs.join(',') },
        ],
  // Every version reads the older folder, until the newer one has a rule.
  places: [...placesIn('.windsurf/rules', 'md', HEADER), ...placesIn('.devin/rules', 'md', HEADER)],
  skillFolders: ['.windsurf/skills', '.devin/skills'],
  commandFolders: ['.windsurf/workflows', '.devin/workflows'],
};
