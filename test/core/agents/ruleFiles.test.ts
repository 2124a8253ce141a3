import assert from 'node:assert/strict';
import fs from 'node:fs';
import { AGENTS, detectAgents } from '../../../src/core/agents/agents';
import { ruleFilesOf } from '../../../src/core/agents/ruleFiles';
import { isCode } from '../../../src/core/project/fileKinds';
import { openProject } from '../../../src/node/project';
import { Folder, Repository, type FileSet } from '../../support/repository';

const filesAt = (paths: string[]) => Object.fromEntries(paths.map((path) => [path, `Text of ${path}\n`]));

describe('rule files', () => {
  it('lists those of every agent, ignored ones too, and nothing else', async () => {
    const rules = [
      '.claude/rules/style.md',
      '.cline/rules/a.md',
      '.clinerules/a.md',
      '.cursor/rules/web/a.mdc',
      '.cursorrules',
      '.github/copilot-instructions.md',
      '.github/instructions/a.instructions.md',
      '.kilocode/rules/a.md',
      '.roo/rules-code/a.md',
      '.windsurf/rules/a.md',
      'AGENTS.md',
      'CLAUDE.local.md',
      'GEMINI.md',
      'packages/api/AGENTS.md',
    ];
    const others = [
      'README.md',
      '.clinerules/workflows/release.md',
      '.cursor/rules/ignored-by-cursor.md',
      '.kilocode/rules/memory-bank/brief.md',
      '.clinerules/bank/activeContext.md',
      '.clinerules/bank/progress.md',
    ];
    const repository = new Repository({
      ...filesAt([...rules, ...others]),
      '.gitignore': '.cursor/\nCLAUDE.local.md\n',
    });
    assert.deepEqual(await ruleFilesOf(openProject(repository.root)), rules);
  });

  it('lists a file once when another rule file links to it', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder({ 'CLAUDE.md': 'Rules\n', '.clinerules': 'Others\n' });
    fs.symlinkSync('CLAUDE.md', folder.path('AGENTS.md'));
    assert.deepEqual(await ruleFilesOf(openProject(folder.root)), ['.clinerules', 'CLAUDE.md']);
  });

  // The project's layer lies below the agents', so it has a list of its own.
  it("takes nothing in an agent's own files and folders for code", () => {
    const folders = AGENTS.flatMap(({ sources, skillFolders }) => [
      ...sources.flatMap(({ path, extensions }) => (extensions || path.startsWith('.') ? [path] : [])),
      ...skillFolders,
    ]);
    const missed = folders.filter((path) => !path.startsWith('.github/') && isCode(`${path}/settings.json`));
    assert.deepEqual(missed, [], 'Add these to AGENT_ENTRIES.');
  });

  it('detects agents by their traces, and assumes Cline without any', async () => {
    const detect = (files: FileSet) => detectAgents(openProject(new Folder(files).root));
    assert.deepEqual(await detect({}), ['cline']);
    assert.deepEqual(await detect({ '.cursorrules': '' }), ['cursor']);
    assert.deepEqual(await detect({ '.cursor/mcp.json': '{}', '.clinerules': '' }), ['cline', 'cursor']);
  });
});
