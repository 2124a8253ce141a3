import { message } from '../../base/message';
import { folderOf } from '../../base/paths';
import type { Agent } from '../agent';
import { AGENTS_MD, cutOff, obeying, placesIn, ruleFolder } from '../conventions';
import { headerValue } from '../ruleHeader';

const HEADER = '---\ntrigger: always_on\n---\n';
const CHARACTERS_A_RULE = 12_000;

/** Every version reads the first, and Devin Desktop reads both. */
const RULE_FOLDERS = ['.windsurf/rules', '.devin/rules'];

export const windsurf: Agent = {
  name: 'windsurf',
  title: 'Windsurf',
  signs: ['.windsurf', '.windsurfrules', '.devin'],
  editor: { schemes: ['windsurf', 'devin'] },
  sources: [
    ...RULE_FOLDERS.map((path) => ({ path, extensions: ['md'] })),
    { path: '.windsurfrules' },
    AGENTS_MD,
    // Its documentation does not say whether subfolders are read.
    ...RULE_FOLDERS.map((path) => ({ ...ruleFolder(path), unsure: true })),
  ],
  idleBecause(path, text) {
    if (folderOf(path) === '') return undefined;
    const trigger = headerValue(text, 'trigger')?.replace(/["']/g, '');
    if (trigger === 'always_on') return cutOff(text, CHARACTERS_A_RULE);
    const remedy = { key: 'trigger', value: 'always_on' };
    return { reason: message('"trigger" is not always_on.'), broken: trigger === 'manual', remedy };
  },
  // Some versions only leave such files out of their index.
  ignoreFiles: obeying(
    ...['.codeiumignore', '.windsurfignore', '.devinignore'].map((path) => ({ path, unsure: true })),
  ),
  scopeOf: (_path, text) =>
    /^["']?glob\b/.test(headerValue(text, 'trigger') ?? '') ? { key: 'globs' } : undefined,
  headerToScope: (path, globs) =>
    folderOf(path) === ''
      ? undefined
      : [
          { key: 'trigger', value: 'glob' },
          { key: 'globs', value: globs.join(',') },
        ],
  places: RULE_FOLDERS.flatMap((folder) => placesIn(folder, 'md', HEADER)),
  skillFolders: ['.windsurf/skills', '.devin/skills'],
  commandFolders: ['.windsurf/workflows', '.devin/workflows'],
};
