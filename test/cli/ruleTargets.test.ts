import assert from 'node:assert/strict';
import type { AgentName } from '../../src/core/agents/agent';
import { AGENTS } from '../../src/core/agents/agents';
import { agentProject } from '../support/agentProject';
import { mb } from '../support/cli';

/** What each agent's loader takes for every task. docs/agents.md says which were run and which were read. */
const TARGETS: Record<AgentName, [path: string, header?: string]> = {
  cline: ['.clinerules/memory-bank.md'],
  cursor: [
    '.cursor/rules/memory-bank.mdc',
    '---\ndescription: Read and update the memory bank\nalwaysApply: true\n---',
  ],
  claude: ['.claude/rules/memory-bank.md'],
  opencode: ['AGENTS.md'],
  copilot: ['.github/copilot-instructions.md'],
  windsurf: ['.windsurf/rules/memory-bank.md', '---\ntrigger: always_on\n---'],
  roo: ['.roo/rules/memory-bank.md'],
  kilo: ['.kilocode/rules/memory-bank.md'],
  codex: ['AGENTS.md'],
  gemini: ['GEMINI.md'],
};

describe('the rule for one agent alone', () => {
  for (const { name } of AGENTS) {
    it(`is where ${name} looks, with the header that it needs`, async () => {
      const [path, header = ''] = TARGETS[name];
      const project = agentProject();
      assert.equal((await mb(project.root, 'rules', '--agent', name, '--no-skills')).status, 0);
      assert.equal(project.git('ls-files', '--others'), path);
      assert.equal(project.read(path).split('<!-- memory-bank:begin')[0].trim(), header);
    });
  }
});
