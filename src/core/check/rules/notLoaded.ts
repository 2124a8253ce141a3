import { explainHiding } from '../../agents/ignoreFiles';
import { headerEdit, headerLine } from '../../agents/ruleHeader';
import { agentStatuses, type AgentStatus } from '../../agents/status';
import { message, withRemedy } from '../../base/message';
import type { Project } from '../../project/project';
import { titleOf, type Problem, type Rule, type TextFile } from '../rule';

function idleRuleOf(project: Project, { agent, through: [rule] }: AgentStatus): Problem[] {
  if (!rule?.idle) return [];
  const { path, text, idle } = rule;
  const file = { path, document: project.parsed(path, text).document };
  const range = idle.remedy && headerLine(text, idle.remedy.key);
  return [
    {
      ...(range ? { file, range } : titleOf(file)),
      level: idle.broken ? 'warning' : 'likely',
      message: message(
        '{0} does not load this rule for every task, so it may never read the bank. {1}',
        agent.title,
        idle.reason,
      ),
      fixes: idle.remedy && [
        {
          title: message('Load this rule for every task'),
          safe: false,
          edits: [headerEdit(text, idle.remedy)],
        },
      ],
    },
  ];
}

function hiddenPageOf(pages: TextFile[], { agent, hiding }: AgentStatus): Problem[] {
  const page = pages.find(({ path }) => path === hiding?.page) ?? pages[0];
  if (!hiding || !page) return [];
  return [
    {
      ...titleOf(page),
      level: hiding.by.unsure ? 'likely' : 'warning',
      message: explainHiding(agent, hiding),
    },
  ];
}

export const notLoaded: Rule = {
  name: 'not-loaded',
  async check({ project, bank, pages }) {
    const [first] = pages;
    if (!first) return [];
    const statuses = await agentStatuses(project, bank);
    const inUse = statuses.filter((status) => status.inUse);
    const idle = inUse.flatMap((status) =>
      status.state === 'idle' ? idleRuleOf(project, status) : hiddenPageOf(pages, status),
    );
    const isUnread = statuses.every(({ state }) => state === 'missing');
    // A package's bank is often meant for one agent only.
    const left = inUse.filter(({ state }) => state === 'missing' && bank.home === '');
    if (!isUnread && left.length === 0) return idle;
    const text = isUnread
      ? withRemedy(message('No rule file in the project leads an agent to this bank.'), {
          job: 'writeRules',
          advice: '"mb rules" adds one.',
        })
      : withRemedy(
          message(
            'No rule file in the project leads {0} to this bank.',
            left.map(({ agent }) => agent.title).join(', '),
          ),
          { job: 'writeRules', advice: '"mb rules" adds one.' },
        );
    // A global rule may well exist.
    return [...idle, { ...titleOf(first), level: 'info', message: text }];
  },
};
