import type { Command } from 'commander';
import { agentsNamed } from '../core/agents/agents';
import { STUB } from '../core/agents/stub';
import { inEnglish, message, UserError } from '../core/base/message';
import { packNamed, PACKS, planAddPack, planRemovePack } from '../core/setup/packs/packs';
import {
  binOf,
  installedLauncher,
  installLauncher,
  isReachable,
  removeLauncher,
  userLauncherHome,
} from '../node/install/launcher';
import { packTargetOf } from '../node/install/packTarget';
import { findProjectRoot, openProject } from '../node/project';
import { say } from './output';
import { carryOut, carryOutForUser } from './plans';
import { addWriteFlags, type WriteFlags } from './writeFlags';

const LAUNCHER = 'launcher';

interface PackFlags extends WriteFlags {
  agent?: string;
  global?: boolean;
  readOnly?: boolean;
}

export function register(program: Command): void {
  const rows = [
    ...PACKS.map(({ name, summary }) => [name, inEnglish(summary)]),
    [LAUNCHER, 'A copy of this tool in your home folder, which hooks and MCP find without Node or PATH'],
  ];
  const list = `\nPacks:\n${rows.map(([name = '', summary]) => `  ${name.padEnd(10)} ${summary}`).join('\n')}`;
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

function addLauncher({ dryRun }: WriteFlags): void {
  const home = userLauncherHome();
  if (dryRun) say(`The launcher would be installed in ${binOf(home)}.`);
  else say(`The launcher ${installLauncher(home) ? 'is now' : 'is already'} in ${binOf(home)}.`);
}

async function add(name: string, flags: PackFlags): Promise<void> {
  if (name === LAUNCHER) return addLauncher(flags);
  const pack = packNamed(name);
  if (flags.readOnly !== undefined && pack.name !== 'mcp')
    throw new UserError(message('--read-only is for the mcp pack.'));
  const options = {
    agents: flags.agent === undefined ? undefined : agentsNamed(flags.agent),
    readOnly: flags.readOnly,
  };
  if (flags.global) {
    await carryOutForUser((site) => planAddPack(site, pack, options), flags);
    return addLauncher(flags);
  }
  const root = findProjectRoot(process.cwd());
  const plan = await planAddPack(packTargetOf(openProject(root)), pack, options);
  if (pack.callsTool && !isReachable())
    plan.notes.push(
      message(
        'The pack will not find this tool, since memory-bank-keeper is not on PATH. "mb add launcher" mends that.',
      ),
    );
  if (process.platform === 'win32' && plan.changes.some(({ path }) => path === STUB))
    plan.notes.push(
      message('For teammates on macOS and Linux, commit the scripts with "git add --chmod=+x".'),
    );
  await carryOut(root, plan, flags);
}

async function remove(name: string, flags: PackFlags): Promise<void> {
  if (name === LAUNCHER) {
    const home = userLauncherHome();
    if (!installedLauncher(home)) return say('There is no launcher.');
    if (!flags.dryRun) removeLauncher(home);
    return say(`The launcher ${flags.dryRun ? 'would be' : 'was'} removed from ${home}.`);
  }
  const pack = packNamed(name);
  const agents = flags.agent === undefined ? undefined : agentsNamed(flags.agent);
  if (flags.global) return carryOutForUser((site) => planRemovePack(site, pack, agents), flags);
  const root = findProjectRoot(process.cwd());
  await carryOut(root, await planRemovePack(packTargetOf(openProject(root)), pack, agents), flags);
}
