import { Option, type Command } from 'commander';
import { AGENTS, agentsNamed } from '../core/agents/agents';
import { globalInstructions, type Modes } from '../core/agents/instructions';
import { READING_MODES, WRITING_MODES } from '../core/bank/config';
import { message, UserError } from '../core/base/message';
import { customInstructions } from '../core/setup/agentRules';
import { projectOf } from '../workflows/frontEnd';
import { changeRules, changeUserRules } from '../workflows/rules';
import { acting } from './frontEnd';
import { complain, say } from './output';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface RulesFlags extends WriteFlags, Modes {
  agent?: string;
  print?: boolean;
  global?: boolean;
  remove?: boolean;
  only?: boolean;
  skills: boolean;
  model?: string;
}

export function register(program: Command): void {
  const known = AGENTS.map(({ name }) => name).join(',');
  const option = (flags: string, description: string): Option =>
    new Option(flags, description).conflicts('remove');
  const command = program
    .command('rules')
    .description('write the rules that make an agent read the bank, and its skills')
    .option('--agent <names>', `which agents, of ${known} (default: those detected)`)
    .addOption(
      option('--reading <mode>', 'read everything before each task, or the essentials first').choices(
        READING_MODES,
      ),
    )
    .addOption(
      option('--writing <mode>', 'write to the bank directly, or ask each time').choices(WRITING_MODES),
    )
    .addOption(option('--model <id>', "the memory-reader subagent's model, or inherit").conflicts('skills'))
    .option('--no-skills', 'write no skills and no subagent')
    .addOption(
      option(
        '--only',
        "take out the other agents' rules and skills, and with --no-skills all skills",
      ).conflicts(['global', 'print']),
    )
    .addOption(
      option('--print', "print this project's instructions, or with --global those for all projects"),
    )
    .option('--global', 'for all your projects, in Cline (the default) or OpenCode')
    .option('--remove', 'take back what this command added, for all agents or those of --agent');
  addWriteFlags(command).action(run);
}

async function run({ agent, print, global, ...rest }: RulesFlags): Promise<void> {
  const options = { ...rest, agents: agentsNamed(agent) };
  const front = acting(rest);
  if (rest.only && !agent)
    throw new UserError(message('--only needs --agent, to name the agents that stay.'));
  if (print && global) say(globalInstructions(options));
  else if (print) {
    say(await customInstructions(projectOf(front), options));
    if (process.stderr.isTTY)
      complain('\nThis text is for this project alone. For a rule in all your projects, add --global.');
  } else if (global) await changeUserRules(front, options, projectOf(front));
  else await changeRules(front, options);
}
