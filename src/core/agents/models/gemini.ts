import { textIn } from '../../base/textIn';
import { valueAt } from '../../changes/jsonEdits';
import type { Agent } from '../agent';
import { AGENTS_MD, mcpEntry, SHARED_SKILLS } from '../conventions';
import { STUB } from '../stub';

const SETTINGS = '.gemini/settings.json';

export const gemini: Agent = {
  name: 'gemini',
  title: 'Gemini CLI',
  signs: ['.gemini/settings.json', '.gemini/agents', '.gemini/commands', '.gemini/skills', 'GEMINI.md'],
  // Its settings can name other files, and GEMINI.md is then read only if it is among them.
  sources: [{ path: 'GEMINI.md', nested: true, unsure: true }],
  async configuredSources(files) {
    const named = valueAt((await textIn(files, SETTINGS)) ?? '', ['context', 'fileName']) ?? 'GEMINI.md';
    return [named].flat().flatMap((path) => (typeof path === 'string' ? [{ path, nested: true }] : []));
  },
  expandsImports: true,
  places: ['GEMINI.md', AGENTS_MD.path].map((path) => ({ path, header: '' })),
  skillFolders: [SHARED_SKILLS, '.gemini/skills'],
  reader: {
    path: '.gemini/agents/memory-reader.md',
    header: ['name: memory-reader', 'tools: [read_file, grep_search, glob, list_directory]'],
  },
  mcp: (args) => mcpEntry(SETTINGS, 'mcpServers', { command: `./${STUB}`, args }),
};
