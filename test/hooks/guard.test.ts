// The calls are only described to the hook: none of them runs.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { agentProject, SECRET } from '../support/agentProject';
import { hook, mb } from '../support/cli';
import { indexedProject, MEMORY, memoryPage, USER_NOTE } from '../support/otherTools';
import { Repository, type Folder } from '../support/repository';

const PATTERNS = 'memory-bank/details/patterns.md';
const CONTRACT = '.claude/contracts/active-task.json';
const NO_GATES = { MEMORY_BANK_GUARD_MODE: 'off', MEMORY_BANK_DOC_FIRST_MODE: 'off' };

/** Each step gives the decision and what the model is told; '' when the hook is silent. */
function session(project: Folder, env = {}) {
  const send = async (event: string, fields = {}): Promise<string> => {
    const { hookSpecificOutput: said = {} } = await hook(
      project,
      ['claude', `guard-${event}`],
      { session_id: 'one', cwd: project.root, ...fields },
      env,
    );
    return said.permissionDecision
      ? `${said.permissionDecision}: ${said.permissionDecisionReason}`
      : (said.additionalContext ?? '');
  };
  const call = (tool_name: string, tool_input: object) => send('PreToolUse', { tool_name, tool_input });
  return {
    call,
    prompt: () => send('UserPromptSubmit'),
    compact: () => send('SessionStart', { source: 'compact' }),
    shell: (command: string) => call('Bash', { command }),
    read: (file: string) => call('Read', { file_path: project.path(file) }),
    write: (file: string, content = 'text') => call('Write', { file_path: project.path(file), content }),
    edit: (file: string, old_string: string, new_string: string) =>
      call('Edit', { file_path: project.path(file), old_string, new_string }),
  };
}

describe('the guard', () => {
  it('denies, asks, warns or keeps silent', async () => {
    const agent = session(agentProject());
    assert.match(await agent.shell('bash -c "rm -rf ~"'), /^deny: .*home folder/);
    assert.match(await agent.shell('git reset --hard'), /^ask: .*uncommitted work/);
    assert.match(await agent.read('.env.production'), /^\[Memory Bank Keeper\] Warning/);
    assert.equal(await agent.shell('rm -rf node_modules && npm test > out.log'), '');
  });

  it('judges a command in the folder that its tool names', async () => {
    const project = agentProject();
    const decisionIn = async (dir_path?: string) => {
      const call = { tool_name: 'run_shell_command', tool_input: { command: 'rm -rf *', dir_path } };
      return (await hook(project, ['gemini', 'guard-BeforeTool'], { cwd: project.root, ...call })).decision;
    };
    assert.deepEqual([await decisionIn('build'), await decisionIn()], [undefined, 'deny']);
  });

  it("speaks each agent's language, and denies where it cannot ask", async () => {
    const project = agentProject();
    const command = 'git reset --hard';
    const cursor = (event: string, fields: object) =>
      hook(project, ['cursor', `guard-${event}`], { conversation_id: 'c', ...fields });
    const denial = await cursor('preToolUse', { tool_name: 'Shell', tool_input: { command } });
    assert.equal(denial.permission, 'deny');
    assert.match(denial.agent_message, /ask the user to run it/);
    assert.deepEqual(
      await cursor('preToolUse', { tool_name: 'Shell', tool_input: { command: 'cat a.pem' } }),
      {},
    );
    assert.match((await cursor('postToolUse', {})).additional_context, /may hold a key/);
    assert.deepEqual(await cursor('postToolUse', {}), {});
    const preToolUse = {
      toolName: 'run_commands',
      parameters: { commands: JSON.stringify(['ls', command]) },
    };
    assert.equal(
      (await hook(project, ['cline', 'guard-PreToolUse'], { taskId: 't', preToolUse })).cancel,
      true,
    );
    assert.equal(
      (await hook(project, ['opencode', 'guard-tool'], { tool: 'bash', input: { command } })).decision,
      'deny',
    );
  });

  it('still judges a command when the configuration is broken, and lets a write through', async () => {
    const agent = session(agentProject({ '.memorybank.json': '{' }));
    assert.match(await agent.shell('git push --force > push.md'), /^deny/);
    assert.equal(await agent.write('src/a.ts'), '');
  });
});

describe('the write guard', () => {
  it('keeps other files, secrets and emptiness out of the bank', async () => {
    const project = indexedProject();
    fs.symlinkSync('memory-bank', project.path('notes'), 'junction');
    const agent = session(project, NO_GATES);
    for (const said of [
      await agent.write('memory-bank/a.json'),
      await agent.write('notes/a.json'),
      await agent.shell('echo {} > memory-bank/a.json'),
    ])
      assert.match(said, /^deny: .*only Markdown/);
    for (const said of [
      await agent.edit(PATTERNS, 'One', SECRET),
      await agent.shell(`echo ${SECRET} >> ${PATTERNS}`),
    ]) {
      assert.match(said, /^deny: .*holds a secret/);
      assert.ok(!said.includes(SECRET));
    }
    assert.match(await agent.write(PATTERNS, '\n'), /^deny: .*would empty/);
    assert.match(await agent.shell('rm -rf memory-bank'), /^deny: .*delete the memory bank/);
    assert.equal(await agent.write('memory-bank/details/new.md'), '');
    assert.equal(await agent.write('src/memory-bank/store.ts'), '');
  });

  it('blocks git clean only while it would take the bank', async () => {
    const project = indexedProject();
    const agent = session(project, NO_GATES);
    const isBlocked = async (flags: string) =>
      /^deny: .*delete the memory bank/.test(await agent.shell(`git clean ${flags}`));
    const blocked = async (...cases: string[]) => {
      const answers = [];
      for (const flags of cases) answers.push(await isBlocked(flags));
      return answers;
    };
    assert.equal(await isBlocked('-fdx'), false);
    project.git('rm', '-r', '--cached', 'memory-bank');
    assert.deepEqual(await blocked('-fd', '-fdX', '-fd -e memory-bank', '-fd src'), [
      true,
      false,
      false,
      false,
    ]);
    project.write({ '.gitignore': 'memory-bank/\n' });
    assert.deepEqual(await blocked('-fd', '-fdX', '-xdf', '-ndx'), [false, true, true, false]);
  });

  it("asks before an agent's own tool deletes a core page", async () => {
    const agent = session(agentProject(), NO_GATES);
    assert.match(await agent.call('Delete', { path: 'memory-bank/progress.md' }), /^ask: .*progress\.md/);
  });

  it('keeps the user block as it is, whatever the line endings', async () => {
    const agent = session(indexedProject({ [MEMORY]: memoryPage().replaceAll('\n', '\r\n') }), NO_GATES);
    const patchText = `*** Begin Patch\n*** Update File: ${MEMORY}\n-${USER_NOTE}\n*** End Patch`;
    for (const said of [
      await agent.write(MEMORY, ''),
      await agent.edit(MEMORY, 'Fridays', 'Mondays'),
      await agent.shell(`: > ${MEMORY}`),
      await agent.call('apply_patch', { patchText }),
    ])
      assert.match(said, /^deny: .*user block/);
    assert.equal(await agent.write(MEMORY, memoryPage(['- [ ] Descale it'])), '');
    assert.equal(await agent.edit(MEMORY, 'whistle', 'sing'), '');
  });
});

describe('read before write', () => {
  it('warns once a message, until the decisions are read', async () => {
    const agent = session(indexedProject(), { MEMORY_BANK_DOC_FIRST_MODE: 'off' });
    assert.equal(await agent.write('src/processor.ts'), '');
    assert.match(await agent.write('package.json'), /Warning.*patterns\.md/);
    assert.equal(await agent.write('Dockerfile'), '');
    await agent.prompt();
    assert.match(await agent.shell('sed -i s/a/b/ src/timer.ts'), /Warning/);
    await agent.prompt();
    await agent.read(PATTERNS);
    assert.equal(await agent.write('package.json'), '');
  });

  it('blocks high risk on request, until the reader is asked', async () => {
    const agent = session(indexedProject(), { ...NO_GATES, MEMORY_BANK_GUARD_MODE: 'block' });
    for (const attempt of [1, 2]) assert.match(await agent.write('src/auth/a.ts'), /^deny/, String(attempt));
    await agent.call('Agent', { subagent_type: 'memory-reader' });
    assert.equal(await agent.write('src/auth/a.ts'), '');
  });
});

describe('doc first', () => {
  it('warns in each message, for Java too, unless the bank came first', async () => {
    const agent = session(indexedProject());
    for (const file of ['src/a.ts', 'src/A.java']) {
      await agent.prompt();
      assert.match(await agent.write(file), /code before the memory bank/);
      assert.equal(await agent.write('src/b.ts'), '');
    }
    await agent.prompt();
    await agent.write('memory-bank/details/design/a.md');
    assert.equal(await agent.write('src/a.ts'), '');
  });

  it('obeys its variables', async () => {
    assert.match(
      await session(indexedProject(), { MEMORY_BANK_DOC_FIRST_MODE: 'block' }).write('a.py'),
      /^deny/,
    );
    assert.equal(await session(indexedProject(), { MEMORY_BANK_DISABLED: '1' }).write('a.py'), '');
  });

  it('suggests a bank once a session', async () => {
    const agent = session(new Repository({ 'a.py': '' }));
    assert.match(await agent.write('a.py'), /no memory bank/);
    await agent.prompt();
    assert.equal(await agent.write('a.py'), '');
  });
});

describe('the recovery gate', () => {
  it('names the anchors and the focus after a compaction, and holds risky writes until they are read', async () => {
    const requirement = 'memory-bank/details/requirements/REQ-1-whistle.md';
    const agent = session(
      indexedProject({ [MEMORY]: `\uFEFF${memoryPage().replaceAll('\n', '\r\n')}` }),
      NO_GATES,
    );
    await agent.read(requirement);
    const anchors = await agent.compact();
    for (const words of ['<memory-bank-anchors>', MEMORY, PATTERNS, requirement, '> Teach it to whistle'])
      assert.ok(anchors.includes(words), words);
    assert.equal(await agent.write('src/a.ts'), '');
    await agent.read(MEMORY);
    await agent.shell(`cat ${PATTERNS}`);
    assert.match(await agent.write('package.json'), /^deny: .*Read `[^`]+REQ-1-whistle\.md` again/);
    await agent.read(requirement);
    assert.equal(await agent.write('package.json'), '');
  });
});

describe('a task contract', () => {
  it('is written in the known format, ignored by git, and enforced on absolute paths', async () => {
    const project = agentProject();
    assert.equal((await mb(project.path('src'), 'contract', 'Add a retry', 'timer.ts', 'net/')).status, 0);
    const { created_at, expires_at, ...rest } = JSON.parse(project.read(CONTRACT));
    const scope = [
      { file: 'src/timer.ts', op: 'edit' },
      { file: 'src/net/', op: 'create' },
    ];
    assert.deepEqual(rest, { task: 'Add a retry', scope, approved_by: 'user', status: 'active' });
    assert.equal(Date.parse(expires_at) - Date.parse(created_at), 8 * 3_600_000);
    assert.equal(project.git('status', '--porcelain'), '?? .gitignore');
    assert.equal((await mb(project.root, 'contract', 'Another', 'a')).status, 1);

    const agent = session(project, NO_GATES);
    for (const file of ['src/timer.ts', 'src/net/a.ts', 'memory-bank/progress.md'])
      assert.equal(await agent.write(file), '');
    assert.match(await agent.write('src/b.ts'), /Warning.*outside the scope/);
    const strict = session(project, { ...NO_GATES, PMB_CONTRACT_HARD_BLOCK: '1' });
    assert.match(await strict.write('src/b.ts'), /^deny/);
    await mb(project.root, 'contract', '--complete');
    assert.equal(JSON.parse(project.read(CONTRACT)).status, 'complete');
    assert.equal(await strict.write('src/b.ts'), '');
  });

  it('warns and allows once it has expired, and is nothing when it is junk', async () => {
    const expired = {
      task: 'Old',
      status: 'active',
      scope: [{ file: 'a' }],
      expires_at: '2020-01-01T00:00:00Z',
    };
    const project = agentProject({ [CONTRACT]: JSON.stringify(expired) });
    const agent = session(project, { ...NO_GATES, PMB_CONTRACT_HARD_BLOCK: '1' });
    assert.match(await agent.write('b.ts'), /^\[.*has expired/);
    project.write({ [CONTRACT]: '{"junk": 1}' });
    assert.equal(await agent.write('c.ts'), '');
    assert.match((await mb(project.root, 'status')).stdout, /✗ .*not a valid contract/);
  });
});
