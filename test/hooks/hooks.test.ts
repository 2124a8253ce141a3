import assert from 'node:assert/strict';
import fs from 'node:fs';
import { hookFailures, hookLogOf } from '../../src/node/session/log';
import { agentProject, FOCUS, SECRET, STALE_LINE, TRUE_LINE } from '../support/agentProject';
import { hook, mb } from '../support/cli';
import { ACTIVE, PROGRESS, TECH } from '../support/expectations';
import { Folder, Repository } from '../support/repository';
import { session, started } from './session';

describe('the hook at the start', () => {
  it('gives what mb context prints, also after compaction, and changes nothing', async () => {
    const project = agentProject();
    for (const source of ['startup', 'compact'])
      assert.equal(await session(project).start(source), (await mb(project.root, 'context')).stdout);
    assert.equal(await session(project).start('resume'), '');
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it("stays within the agent's limit and MEMORY_BANK_MAX_CHARS", async () => {
    const sections = Array.from(
      { length: 300 },
      (_, at) => `## Part ${at}\n\nPart ${at} is described at some length here.\n`,
    );
    const project = agentProject({ 'memory-bank/systemPatterns.md': sections.join('\n') });
    const sizeFor = async (MEMORY_BANK_MAX_CHARS?: string) =>
      (await hook(project, ['opencode', 'context'], {}, { MEMORY_BANK_MAX_CHARS })).text.length;
    for (const size of [await sizeFor(), await sizeFor('nonsense')])
      assert.ok(size > 10_000 && size <= 12_000, `${size}`);
    assert.ok((await sizeFor('2000')) <= 2000);
    assert.ok((await session(project, { env: { MEMORY_BANK_MAX_CHARS: '50000' } }).start()).length <= 10_000);
  });
});

describe('the hook after a tool', () => {
  it('tells of a new stale line once, and not of one that was there', async () => {
    const { project, agent } = await started(agentProject({ [ACTIVE]: `# Active\n\n${STALE_LINE}\n` }));
    const told = await agent.write(TECH, `${project.read(TECH)}${STALE_LINE}\n`);
    assert.match(told, /techContext\.md:9 \[stale-path\] src\/guard\.ts/);
    assert.doesNotMatch(told, /activeContext/);
    assert.equal(
      await agent.write(TECH, project.read(TECH).replace(TRUE_LINE, `- A new line.\n${TRUE_LINE}`)),
      '',
    );
  });

  it('does the same when it did not see the session start', async () => {
    const project = agentProject({ [ACTIVE]: `# Active\n\n${STALE_LINE}\n` });
    const told = await session(project).write(TECH, `${project.read(TECH)}${STALE_LINE}\n`);
    assert.deepEqual(told.match(/\w+\.md/g), ['techContext.md']);
  });

  it('tells of a secret without repeating it, also when a shell wrote it', async () => {
    const { project, agent } = await started();
    const told = (project.write({ 'memory-bank/keys.md': `Token: ${SECRET}\n` }), await agent.shell());
    assert.match(told, /keys\.md:1 \[secret\]/);
    assert.ok(!told.includes(SECRET));
  });

  it('tells of lost text, which the snapshot holds though no commit does', async () => {
    const project = agentProject();
    const whole = `${project.read(PROGRESS)}- Never committed.\n`;
    const { agent } = await started(project.write({ [PROGRESS]: whole }));
    assert.match(
      await agent.write(PROGRESS, '# Progress\n\n... rest unchanged ...\n'),
      /\[content-lost\][^]*restore FILE/,
    );
    await mb(project.root, 'restore', PROGRESS);
    assert.equal(project.read(PROGRESS), whole);
  });

  it('tells of an overwrite that the same command committed, also in the next session', async () => {
    const project = agentProject();
    const whole = project.read(PROGRESS);
    const { agent } = await started(project);
    project.commit({ [PROGRESS]: '# Progress\n\n... rest unchanged ...\n' });
    assert.match(await agent.shell(), /\[content-lost\]/);
    await session(project, { id: 'two' }).start();
    assert.match((await mb(project.root, 'check')).stdout, /content-lost/);
    await mb(project.root, 'restore', PROGRESS);
    assert.equal(project.read(PROGRESS), whole);
  });

  it('tells of a bank that is gone', async () => {
    const { project, agent } = await started();
    project.write({ 'memory-bank': null });
    assert.match(await agent.shell(), /\[content-lost\]/);
  });

  it('leaves last-reviewed alone in a page that git tracks, since two branches would conflict on it', async () => {
    const { project, agent } = await started();
    await agent.write(TECH, `${project.read(TECH)}- The timer rings twice.\n`);
    assert.match(project.read(TECH), /2020-01-01/);
  });

  it('refreshes last-reviewed in an ignored page, only where it exists and the agent wrote something', async () => {
    const { project, agent } = await started();
    (project as Repository).git('rm', '-rq', '--cached', 'memory-bank');
    (project as Repository).commit({ '.git/info/exclude': 'memory-bank/\n' });
    project.write({ [TECH]: project.read(TECH).replaceAll('\n', '\r\n') });
    await agent.shell();
    assert.match(project.read(TECH), /2020-01-01/);
    await agent.write(TECH, `${project.read(TECH)}- More.\r\n`);
    assert.match(
      project.read(TECH),
      new RegExp(`^---\r\nlast-reviewed: ${new Date().toLocaleDateString('sv')}\r\n`),
    );
    await agent.write(ACTIVE, `${project.read(ACTIVE)}More.\n`);
    assert.doesNotMatch(project.read(ACTIVE), /last-reviewed/);
  });
});

describe('the hook at the stop', () => {
  it('reminds once when the code changed and the bank did not', async () => {
    const { agent } = await started();
    assert.equal(await agent.stop(), '');
    await agent.write('src/timer.ts', 'changed');
    assert.equal(await agent.stop({ stop_hook_active: true }), '');
    assert.match(
      await agent.stop(),
      /code changed \(`src\/timer\.ts`\).*record it briefly in `memory-bank\/`/,
    );
    await agent.write('src/other.ts', 'changed');
    assert.equal(await agent.stop(), '');
  });

  it('sees work that was committed, deleted or done without git', async () => {
    const changes = [
      (project: Repository) => project.commit({ 'src/new.ts': '' }),
      (project: Repository) => project.write({ 'src/timer.ts': null }),
    ];
    for (const change of changes) {
      const { project, agent } = await started();
      change(project as Repository);
      assert.match(await agent.stop(), /code changed/);
    }
    const { agent } = await started(new Folder({ [ACTIVE]: '# Active\n' }));
    await agent.write('a.py', '');
    assert.match(await agent.stop(), /`a\.py`/);
  });

  it('sees an edit, a staged one and a commit in a repository that has long been quiet', async () => {
    for (const steps of [[], [['add', '.']], [['commit', '-am', 'Work']]]) {
      const project = agentProject();
      fs.utimesSync(project.path('.git/index'), 1e9, 1e9);
      const { agent } = await started(project);
      project.write({ 'src/timer.ts': 'changed' });
      for (const step of steps) project.git(...step);
      assert.match(await agent.stop(), /code changed \(`src\/timer\.ts`\)/, steps.join());
    }
  });

  it('is silent about earlier changes, about prose, and once the bank was updated', async () => {
    const { project, agent } = await started(agentProject().write({ 'src/timer.ts': 'from yesterday' }));
    await agent.write('README.md', 'Words');
    assert.equal(await agent.stop(), '');
    await agent.write(ACTIVE, `${project.read(ACTIVE)}More.\n`);
    await agent.write('src/other.ts', 'today');
    assert.equal(await agent.stop(), '');
    assert.equal(await agent.stop(), '');
  });

  const stated = {
    'We decided to use Postgres.': 'a decision',
    'From now on uploads are limited to 5 MB': 'a requirement',
    'I found a bug: dates are off by one.': 'a bug',
    我们决定用Redis: 'a decision',
    'Have we decided on a database?': '',
    'Fix the error in this:\n```\n// known issue\n```': '',
  };
  for (const [prompt, what] of Object.entries(stated)) {
    it(`hears ${what || 'nothing'} in ${JSON.stringify(prompt)}`, async () => {
      const { agent } = await started();
      await agent.prompt(prompt);
      assert.equal(/stated (.*?),/.exec(await agent.stop())?.[1] ?? '', what);
      await agent.prompt(prompt);
      assert.equal(await agent.stop(), '');
    });
  }

  it('asks for a proposal where the agent must ask before writing', async () => {
    const { agent } = await started(agentProject({ '.memorybank.json': '{ "writing": "ask" }' }));
    await agent.write('src/timer.ts', 'changed');
    assert.match(await agent.stop(), /propose an entry/);
  });

  it('is silenced by each escape phrase and by MEMORY_BANK_DISABLED', async () => {
    const project = agentProject();
    const ways = [
      ...['无需更新', '不需要更新', '已检查', 'Memory bank reviewed.'].map((words) => ({ words, env: {} })),
      { words: '', env: { MEMORY_BANK_DISABLED: 'true' } },
    ];
    for (const [at, { words, env }] of ways.entries()) {
      const agent = session(project, { id: `s${at}`, env });
      await agent.prompt(`We decided on tea. ${words}`);
      await agent.write('src/timer.ts', `change ${at}`);
      assert.equal(await agent.stop(), '', words);
    }
  });

  it('suggests a bank once where there is none, unless told to skip that', async () => {
    const project = new Repository({ 'a.ts': '' });
    const answers = [];
    for (const [at, words] of ['skip init', '跳过初始化', 'Go', 'Go'].entries()) {
      const agent = session(project, { id: `s${at}` });
      assert.equal(await agent.start(), '');
      await agent.prompt(words);
      await agent.write('a.ts', `change ${at}`);
      answers.push(/no memory bank/.test(await agent.stop()));
    }
    assert.deepEqual(answers, [false, false, true, false]);
  });
});

describe("Cursor's hooks", () => {
  const cursor = (project: Folder, event: string, fields = {}) =>
    hook(
      project,
      ['cursor', event],
      `\uFEFF${JSON.stringify({ conversation_id: 'c', workspace_roots: [project.root], ...fields })}`,
    );

  it('speak in its format, and bring the bank back after compaction', async () => {
    const project = agentProject();
    assert.ok((await cursor(project, 'sessionStart')).additional_context.includes(FOCUS));
    assert.deepEqual(await cursor(project, 'beforeSubmitPrompt', { prompt: 'We decided on tea.' }), {
      continue: true,
    });
    assert.deepEqual(await cursor(project, 'postToolUse'), {});
    await cursor(project, 'preCompact');
    assert.ok((await cursor(project, 'postToolUse')).additional_context.includes(FOCUS));
    assert.deepEqual(await cursor(project, 'postToolUse'), {});
    assert.deepEqual(await cursor(project, 'stop', { status: 'aborted' }), {});
    assert.match(
      (await cursor(project, 'stop', { status: 'completed', loop_count: 0 })).followup_message,
      /a decision/,
    );
  });

  it("silence Claude Code's only when Cursor runs both", async () => {
    const project = agentProject();
    const speaks = async (fields: object) =>
      'hookSpecificOutput' in (await hook(project, ['claude', 'SessionStart'], fields));
    await mb(project.root, 'add', 'hooks', '--agent', 'claude');
    assert.ok(await speaks({ cursor_version: '3.0' }));
    await mb(project.root, 'add', 'hooks', '--agent', 'cursor');
    assert.deepEqual([await speaks({ cursor_version: '3.0' }), await speaks({})], [false, true]);
  });
});

describe("Copilot's hooks", () => {
  it("silence Claude Code's only when Copilot runs both", async () => {
    const project = agentProject();
    const speaks = async (fields: object) =>
      'hookSpecificOutput' in (await hook(project, ['claude', 'SessionStart'], fields));
    const fromCopilot = { timestamp: '2026-01-01T00:00:00Z' };
    assert.ok(await speaks(fromCopilot));
    await mb(project.root, 'add', 'hooks', '--agent', 'copilot');
    assert.deepEqual([await speaks(fromCopilot), await speaks({})], [false, true]);
  });

  it("silence Claude Code's guard only with a guard of their own", async () => {
    const project = agentProject();
    const call = {
      timestamp: '2026-01-01T00:00:00Z',
      tool_name: 'Bash',
      tool_input: { command: 'git reset --hard' },
    };
    const speaksWith = async (pack: string) => {
      await mb(project.root, 'add', pack, '--agent', 'copilot');
      return 'hookSpecificOutput' in (await hook(project, ['claude', 'guard-PreToolUse'], call));
    };
    assert.deepEqual([await speaksWith('hooks'), await speaksWith('guard')], [true, false]);
  });

  it('answer where its CLI reads and where VS Code does', async () => {
    const call = { tool_name: 'run_in_terminal', tool_input: { command: 'git reset --hard' } };
    const answer = await hook(agentProject(), ['copilot', 'guard-PreToolUse'], call);
    assert.deepEqual(
      [answer.permissionDecision, answer.hookSpecificOutput.permissionDecision],
      ['ask', 'ask'],
    );
  });
});

describe("Gemini's hooks", () => {
  it("do not take what was said at the start for the user's words", async () => {
    const project = agentProject();
    const reminderAfter = async (session_id: string, prompt: string) => {
      await hook(project, ['gemini', 'BeforeAgent'], { session_id, prompt });
      return (await hook(project, ['gemini', 'AfterAgent'], { session_id })).reason;
    };
    assert.equal(
      await reminderAfter('a', '<hook_context>\nWe decided on tea.\n</hook_context>\n\nHello'),
      undefined,
    );
    assert.match(
      await reminderAfter('b', '<hook_context>Hello</hook_context>\n\nWe decided on tea.'),
      /a decision/,
    );
  });
});

describe("the hooks of Cline's extension", () => {
  it('give the bank at the start, and feedback after an edit', async () => {
    const project = agentProject();
    const cline = (hookName: string, fields = {}) =>
      hook(project, ['cline', hookName], { hookName, taskId: 't', ...fields });
    const taskStart = { taskMetadata: { ulid: '01J' } };
    assert.ok((await cline('TaskStart', { taskStart })).contextModification.includes(FOCUS));
    project.write({ [TECH]: `${project.read(TECH)}${STALE_LINE}\n` });
    const answer = await cline('PostToolUse', {
      postToolUse: { toolName: 'replace_in_file', parameters: { path: TECH } },
    });
    assert.equal(answer.cancel, false);
    assert.match(answer.contextModification, /stale-path/);
  });
});

describe('a hook that fails', () => {
  it('exits with 0, says nothing, and leaves a line for mb status and mb doctor', async () => {
    const project = agentProject();
    const calls: [string[], string][] = [
      [[], ''],
      [['--help'], '{}'],
      [['claude', 'constructor'], '{}'],
      [['claude', 'Stop'], `not JSON ${SECRET}`],
    ];
    for (const [args, input] of calls) assert.deepEqual(await hook(project, args, input), {});
    project.write({ '.memorybank.json': '{' });
    assert.equal(await session(project).start(), '');
    project.write({ '.memorybank.json': null });
    assert.equal(hookFailures(project.root).length, 5);
    assert.ok(!fs.readFileSync(hookLogOf(project.root), 'utf8').includes(SECRET.slice(0, 8)));
    assert.match((await mb(project.root, 'status')).stdout, /Hook failures this week: 5/);
    assert.match((await mb(project.root, 'doctor')).stdout, /claude SessionStart: \.memorybank\.json/);
  });

  it('logs every call with MEMORY_BANK_DEBUG, and none without', async () => {
    const project = agentProject();
    await session(project).start();
    assert.ok(!fs.existsSync(hookLogOf(project.root)));
    await session(project, { env: { MEMORY_BANK_DEBUG: '1' } }).start();
    assert.match(fs.readFileSync(hookLogOf(project.root), 'utf8'), /"debug".*start: \d+ characters/);
    assert.deepEqual(hookFailures(project.root), []);
  });
});
