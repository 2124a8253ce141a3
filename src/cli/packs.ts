import type { Command } from 'commander';
import { agentsNamed } from '../core/agents/agents';
import { inEnglish, message, UserError } from '../core/base/message';
import { packNamed, PACKS } from '../core/setup/packs/packs';
import { binOf, installedLauncher, removeLauncher, userLauncherHome } from '../node/install/launcher';
import { addLauncher, addPack, addUserPack, removePack } from '../workflows/packs';
import { acting } from './frontEnd';
import { say } from './output';
import { addWriteFlags, type WriteFlags } from './writeFlags';

const LAUNCHER = 'launcher';

interface PackFlags extends WriteFlags {
  agent?: string;
  global?: boolean;
  readOnly?: boolean;
}

export function register(program: Command): void {
  const rows = [
    ...PACKS.map(({ name, title, summary }) => [name, inEnglish(title), inEnglish(summary)]),
    [LAUNCHER, 'Run hooks and MCP without Node or PATH', 'A copy of this tool in your home folder'],
  ];
  const list = `\nPacks:\n${rows.map(([name = '', ...lines]) => `  ${name.padEnd(10)} ${lines.join('\n'.padEnd(14))}`).join('\n')}`;
  const packCommand = (name: string, description: string, agents: string): Command =>
    program
      .command(`${name} <pack>`)
      .description(description)
      .option('--agent <names>', `which agents (default: ${agents})`)
      .option('--global', 'for all your projects, in Cline or OpenCode')
      .addHelpText('after', list);
  const adding = packCommand('add', 'add a pack, or refresh it', 'those detected')
    .option('--read-only', 'for mcp: offer no tool that writes')
    .option('--no-read-only', 'offer it again');
  addWriteFlags(adding).action(add);
  addWriteFlags(packCommand('remove', 'take a pack out again', 'all')).action(remove);
}

function sayLauncherAdded(isWritten: boolean, { dryRun }: WriteFlags): void {
  const state = dryRun ? 'would be installed' : isWritten ? 'is now' : 'is already';
  say(`The launcher ${state} in ${binOf(userLauncherHome())}.`);
}

async function add(name: string, flags: PackFlags): Promise<void> {
  const front = acting(flags);
  if (name === LAUNCHER) return sayLauncherAdded(addLauncher(front), flags);
  const pack = packNamed(name);
  if (flags.readOnly !== undefined && pack.name !== 'mcp')
    throw new UserError(message('--read-only is for the mcp pack.'));
  const options = { agents: agentsNamed(flags.agent), readOnly: flags.readOnly };
  if (flags.global) sayLauncherAdded(await addUserPack(front, pack, options), flags);
  else await addPack(front, pack, options);
}

async function remove(name: string, flags: PackFlags): Promise<void> {
  if (name === LAUNCHER) {
    const home = userLauncherHome();
    if (!installedLauncher(home)) return say('There is no launcher.');
    if (!flags.dryRun) removeLauncher(home);
    return say(`The launcher ${flags.dryRun ? 'would be' : 'was'} removed from ${home}.`);
  }
  const pack = packNamed(name);
  const agents = agentsNamed(flags.agent);
  await removePack(acting(flags), pack, { agents, global: flags.global });
}
