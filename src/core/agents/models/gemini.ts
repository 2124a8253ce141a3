import { foldersAbove, joinPath } from '../../base/paths';
import type { Files } from '../../base/ports';
import type { Agent, IgnoreFile } from '../agent';
import { AGENTS_MD, mcpEntry, SHARED_SKILLS } from '../conventions';
import { settingIn } from '../settings';
import { STUB } from '../stub';
import { geminiHooks } from './geminiHooks';

const SETTINGS = '.gemini/settings.json';
const OWN_IGNORE = '.geminiignore';

/** Its tools refuse what git's patterns match, tracked or not, unless its own file makes an exception. */
async function ignoreFiles(files: Files, pages: string[]): Promise<IgnoreFile[]> {
  const obeys = async (key: string): Promise<boolean> =>
    (await settingIn(files, [SETTINGS, `~/${SETTINGS}`], ['context', 'fileFiltering', key])) !== false;
  const own = (await obeys('respectGeminiIgnore')) ? [OWN_IGNORE] : [];
  const folders = new Set(['', ...pages.flatMap((page) => foldersAbove(page).reverse())]);
  const ofGit =
    (await files.kindOf('.git')) && (await obeys('respectGitIgnore'))
      ? ['.git/info/exclude', ...[...folders].map((folder) => joinPath(folder, '.gitignore'))]
      : [];
  return [...ofGit.map((path) => ({ path, exceptionsIn: own[0] })), ...own.map((path) => ({ path }))];
}

export const gemini: Agent = {
  name: 'gemini',
  title: 'Gemini CLI',
  ...geminiHooks,
  signs: ['.gemini/settings.json', '.gemini/agents', '.gemini/commands', '.gemini/skills', 'GEMINI.md'],
  sources: [{ path: 'GEMINI.md', nested: true }],
  // The names in its settings add to GEMINI.md.
  async configuredSources(files) {
    const named = await settingIn(files, [SETTINGS], ['context', 'fileName']);
    return [named].flat().flatMap((path) => (typeof path === 'string' ? [{ path, nested: true }] : []));
  },
  expandsImports: true,
  ignoreFiles,
  places: ['GEMINI.md', AGENTS_MD.path].map((path) => ({ path, header: '' })),
  skillFolders: [SHARED_SKILLS, '.gemini/skills'],
  reader: {
    path: '.gemini/agents/memory-reader.md',
    header: ['name: memory-reader', 'tools: [read_file, grep_search, glob, list_directory]'],
  },
  mcp: (args) => mcpEntry(SETTINGS, 'mcpServers', { command: `./${STUB}`, args }),
};
